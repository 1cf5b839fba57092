package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/blocks"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Panel is an answer that can be told at any height.
//
// Deprecated: Use an [Answer].
type Panel struct {
	Title string
	// Alarm is set when rolling is sure to cause trauma.
	Alarm bool
	body  []string
}

// panel splits an answer's title from the rest.
func panel(lines []string) Panel { return Panel{Title: ansi.Strip(lines[0]), body: lines[1:]} }

// Lines returns as much of the panel as fits; everything if height is negative.
func (p Panel) Lines(height int) []string {
	lines := slices.Clone(p.body)
	if !fits(lines, height) {
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	}
	return firstLines(lines, height)
}

// Forecast is everything to be said before a roll.
//
// Deprecated: Use [MoveOdds], or [tracker.Campaign.Preview] for the figures.
type Forecast struct {
	tracker.Preview
	rest view.Prospect
}

// prospect honours any change that the caller has made to the preview.
func (f Forecast) prospect() view.Prospect {
	p := f.rest
	p.Preview = f.Preview
	return p
}

func (f Forecast) skip() tracker.Mark {
	if f.rest.Skip == nil {
		return tracker.Mark{Who: f.Sheet.Name}
	}
	return *f.rest.Skip
}

// Foresee works out a move's forecast, over several rolls if rolls is not 0.
//
// Deprecated: Use [MoveOdds].
func Foresee(c tracker.Campaign, move tracker.Move, rolls int) (f Forecast, err error) {
	forecast, err := view.Foresee(c, move, rolls)
	return Forecast{forecast.Preview, forecast.Prospect}, err
}

// Forecast draws the odds of a roll and what it may cost.
//
// Deprecated: Use [MoveOdds].
func (t Theme) Forecast(f Forecast, width int) Panel {
	described := view.Describe(f.prospect())
	p := panel(t.term().Forecast(described, false, width))
	p.Alarm = len(described.Alarms) > 0
	return p
}

// JSON returns the odds of a roll.
func (f Forecast) JSON() JSON { return jsonout.Odds(f.prospect()) }

// RollJSON returns a roll together with all of its forecast.
//
// Deprecated: Use [MoveOdds] and [Answer.WithEntry].
func RollJSON(e tracker.Entry, f Forecast) JSON { return jsonout.Roll(e, f.prospect()) }

// Skip tells what skipping the forecast vice would cost.
//
// Deprecated: Use [SkipOdds].
func (t Theme) Skip(f Forecast) string { return t.term().Paint(view.Skipping(f.Words, f.skip())) }

// SkipJSON returns the odds of skipping the forecast vice: no dice, and a sure cost.
func (f Forecast) SkipJSON() JSON { return jsonout.Skip(f.skip()) }

// D20 draws a check attempt by attempt, in at most so many rows; all if negative.
//
// Deprecated: Use [CheckOdds].
func (t Theme) D20(check d20.Check, o d20.Odds, width, rows int) Panel {
	described := view.DescribeD20(check, o)
	if rows >= 0 {
		described.Attempts = view.Sample(described.Attempts, rows)
	}
	return panel(t.term().D20(described, width))
}

// D20JSON returns the odds of a d20 check.
//
// Deprecated: Use [CheckOdds].
func D20JSON(check d20.Check, o d20.Odds) JSON { return jsonout.D20Odds(check, o) }

// D20RollJSON returns d20 attempts together with all of their odds.
//
// Deprecated: Use [CheckOdds] and [Answer.WithEntry].
func D20RollJSON(e tracker.Entry, o d20.Odds) JSON { return jsonout.D20Roll(e, o) }

// Race draws how a clock fills, and who wins against a danger clock. Given a
// limit of rows, it spends them on the rolls where the chance moves.
//
// Deprecated: Use [ClockOdds].
func (t Theme) Race(o tracker.RaceOdds, width, rows int) Panel {
	described := view.DescribeRace(o)
	if rows >= 0 {
		described = described.Within(rows)
	}
	return panel(t.term().Race(described, width))
}

// RaceJSON returns the odds of a clock.
//
// Deprecated: Use [ClockOdds].
func RaceJSON(o tracker.RaceOdds) JSON { return jsonout.Race(o) }

// Crew lists the characters and their stress in at most so many lines, in more
// columns and less detail as it must; a negative height is no limit. Pending
// marks show as boxes about to be spent.
//
// Deprecated: Use [Status].
func (t Theme) Crew(c tracker.Campaign, pending []tracker.Mark, width, height int) []string {
	if lines := t.term().Crew(c, width, pending...); fits(lines, height) {
		return lines
	}
	var items []string
	for _, ch := range c.Characters {
		items = append(items, t.term().Pointer(ch.Name == c.Active, fmt.Sprint(ch.Name, " ", ch.Stress, "/", ch.StressBoxes)))
	}
	return pack(items, width, height)
}

// pack puts items side by side in at most so many lines, and counts those that do not fit.
func pack(items []string, width, height int) []string {
	lines := strings.Split(blocks.Flow(width, "  ", items...), "\n")
	for shown := len(items) - 1; shown >= 0 && !fits(lines, height); shown-- {
		more := fmt.Sprintf("+%d more", len(items)-shown)
		lines = strings.Split(blocks.Flow(width, "  ", append(items[:shown:shown], more)...), "\n")
	}
	return firstLines(lines, height)
}

// Clock draws a clock's segments and its count.
//
// Deprecated: Use [Status].
func (t Theme) Clock(k tracker.Clock) string { return t.term().Clock(k) }

// Clocks lists the clocks, and the active character's healing, in at most so
// many lines; a negative height is no limit.
//
// Deprecated: Use [Status].
func (t Theme) Clocks(c tracker.Campaign, width, height int) []string {
	if lines := t.term().Clocks(c, width); fits(lines, height) {
		return lines
	}
	var items []string
	for _, k := range view.ShownClocks(c) {
		items = append(items, string(k.Name)+" "+t.Clock(k))
	}
	return pack(items, width, height)
}

// Rating draws an action's dots: four, or five for those who have them.
//
// Deprecated: Use [Status].
func (t Theme) Rating(rating tracker.Rating) string { return t.term().Palette.Rating(rating) }

// Sheet draws a whole character, with the attributes side by side if they fit.
//
// Deprecated: Use [Status].
func (t Theme) Sheet(g tracker.Game, ch tracker.Character, width int) []string {
	return t.term().Sheet(tracker.Campaign{Game: g}, ch, width)
}

// Standing is where a character is on the [Reference] page.
//
// Deprecated: It serves only [Theme.Tables].
type Standing struct {
	Stress               tracker.Stress
	Action, Resist, Vice roller.Pool
}

// Tables draws each table of a [Reference] page with a character's cell
// marked. Where the width is short, it keeps the columns around that cell.
//
// Deprecated: Use [Theme.Page].
func (t Theme) Tables(p Page, at Standing, width int) [][]string {
	tables := make([][]string, len(p.page.Tables))
	for i := range tables {
		tables[i] = strings.Split(t.term().Palette.Reference(p.page, i, view.Standing(at), width), "\n")
	}
	return tables
}

// Count writes "1 roll" or "3 rolls".
//
// Deprecated: It is a detail of fitd's own wording.
func Count(n int, noun string) string { return view.Count(n, noun) }

// Title capitalises one of the game's words.
//
// Deprecated: It is a detail of fitd's own wording.
func Title[T ~string](word T) string { return view.Title(word) }

// HarmPenalty says what a row of harm does.
//
// Deprecated: It knows nothing of the abilities that change the penalty.
func HarmPenalty(level tracker.HarmLevel) string { return view.HarmPenalty(level) }

// ArmorName names an armor box.
//
// Deprecated: It is a detail of fitd's own wording.
func ArmorName(box tracker.Armor) string { return view.ArmorName(box) }

// SettingName names the number that a setting changes.
//
// Deprecated: It is a detail of fitd's own wording.
func SettingName(s tracker.Setting) string { return view.SettingName(tracker.Words{}, s) }
