package view

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// Prospect is every figure that is known before a roll.
type Prospect struct {
	tracker.Preview
	// Ways are the ways to push an action.
	Ways []tracker.Option
	// Skip is the price of skipping vice instead. It is nil for any other roll.
	Skip *tracker.Mark
	// NextResists is the chance of trauma within each of the next few resistance rolls.
	NextResists []odds.Fraction
	// Run answers a question over several rolls, if one was asked.
	Run tracker.Run
}

// Forecast is a [Prospect] in words. A part that does not apply to the roll is empty.
type Forecast struct {
	Prospect
	// Who is "" for a roll that is nobody's.
	Who string
	// Dice is the pool, "3d", or a group's pools, "2d 1d 0d".
	Dice string
	// From is where the dice come from: "Prowl 2, push 1".
	From     string
	Warnings []Warning
	// Outcomes has the four outcomes, best first, where they matter.
	Outcomes []Row
	// Headline is the chance of a 4 or better and of a 6, where no Options give it.
	Headline Text
	// Costs has each cost in stress that the dice could bring.
	Costs []Row
	Facts []Fact
	// Options answer "should I push?".
	Options []Option
	// Several is the odds over several rolls, if they were asked for.
	Several Series
}

// Warning is something grave that rolling is sure to do. It reads as Who, a space, and Fate.
type Warning struct{ Who, Fate string }

// Row is one labelled chance.
type Row struct {
	Label string
	// Aside follows the label where there is room: the faces, or the peril of a cost.
	Aside  Text
	Chance odds.Fraction
	Tone   Tone
}

// Fact is one line of a forecast. Its figure, if it has one, goes at the far end.
type Fact struct {
	Label, Figure Text
	Weight        Weight
}

// Weight says which facts to keep when room is short.
type Weight int

// The weights, least first.
const (
	Minor Weight = iota
	Useful
	Major
	Vital
)

// Option is one way to find extra dice for an action.
type Option struct {
	tracker.Option
	// ShortLabel takes at most 8 columns.
	Label, ShortLabel string
	// Chosen is set on the option that the move has.
	Chosen bool
	// Essential is set on the few to show when there is no room for all.
	Essential bool
}

// Series is a table with a row for each further roll.
type Series struct {
	Columns []string
	Rows    [][]Text
	// Assumes says what the figures take for granted.
	Assumes string
}

// Foresee works out a move's forecast, over several rolls if rolls is not 0.
func Foresee(c tracker.Campaign, move tracker.Move, rolls int) (Forecast, error) {
	preview, err := c.Preview(move)
	if err != nil {
		return Forecast{}, err
	}
	p := Prospect{Preview: preview}
	if rolls != 0 {
		if p.Run, err = c.Repeat(move, rolls); err != nil {
			return Forecast{}, err
		}
	}
	if lookAhead := wordingOf(p.Kind).lookAhead; lookAhead != nil {
		if err := lookAhead(&p, c, move); err != nil {
			return Forecast{}, err
		}
	}
	return Describe(p), nil
}

// Describe puts figures that are already worked out into words.
func Describe(p Prospect) Forecast {
	f := Forecast{
		Prospect: p,
		Who:      string(p.Sheet.Name),
		Dice:     p.Pool().String(),
		From:     Sources(p.Setup),
		Warnings: traumaWarnings(p.Preview),
	}
	if describe := wordingOf(p.Kind).describe; describe != nil {
		describe(&f)
	}
	return f
}

// Sources lists where the dice come from. A bare pool has nothing to list.
func Sources(s tracker.Setup) string {
	if len(s.Sources) == 1 && s.Trait == "" {
		return ""
	}
	var parts []string
	for _, source := range s.Sources {
		parts = append(parts, fmt.Sprint(source.From, " ", source.Dice))
	}
	return Join(", ", parts...)
}

// traumaWarnings has a warning for each character who is sure to take trauma.
func traumaWarnings(p tracker.Preview) []Warning {
	marks := p.UpFront
	if len(marks) == 0 {
		marks = []tracker.Mark{{Who: p.Sheet.Name, Trauma: p.Odds.Trauma.IsOne(), Retires: p.Sheet.OneTraumaLeft()}}
	}
	var warnings []Warning
	for _, mark := range marks {
		switch {
		case mark.Trauma && mark.Retires:
			warnings = append(warnings, Warning{string(mark.Who), "takes TRAUMA and retires"})
		case mark.Trauma:
			warnings = append(warnings, Warning{string(mark.Who), "takes TRAUMA if you roll"})
		}
	}
	return warnings
}

// outcomeRows has a row for each outcome, under its own name and with its faces.
func outcomeRows(o tracker.Odds) []Row {
	faces := map[roller.Outcome]string{roller.Success: "6", roller.Partial: "4/5", roller.Bad: "1-3"}
	var rows []Row
	for _, outcome := range roller.Outcomes() {
		rows = append(rows, Row{Title(outcome), Say(Faint, faces[outcome]), o.Of(outcome), OutcomeTone(outcome)})
	}
	return rows
}

func headline(o tracker.Odds) Text {
	return plain("4+ ").Add(Strong, Percent(o.FourPlus())).Add(Plain, "   6+ ").Add(Strong, Percent(o.SixPlus()))
}

// costRows has a row for each cost, lowest first, and names the peril of those that have one.
func costRows(p tracker.Preview, peril string) []Row {
	var rows []Row
	for _, cost := range slices.Sorted(maps.Keys(p.Odds.Cost)) {
		row := Row{Label: Price(cost), Chance: p.Odds.Cost[cost], Tone: Stress}
		if slices.Contains(p.Perils, cost) {
			row.Aside, row.Tone = Say(Danger, peril), Danger
		} else if cost <= 0 {
			row.Tone = Good
		}
		rows = append(rows, row)
	}
	return rows
}

// perilFigure names a bad thing and gives its chance.
func perilFigure(name string, chance odds.Fraction) Text {
	return JoinText(" ", plain(name), Peril(chance))
}

// traumaSeries is the chance of trauma over several rolls.
func traumaSeries(run tracker.Run) Series {
	var s Series
	for i, trauma := range run.Trauma {
		s.Columns = []string{"Within", "trauma by then"}
		s.Rows = append(s.Rows, []Text{plain(fmt.Sprint(i + 1)), Peril(trauma)})
	}
	return s
}

// successSeries is the chance of a success, and of trauma, over several rolls.
func successSeries(run tracker.Run) Series {
	var s Series
	for i, trauma := range run.Trauma {
		s.Columns = []string{"Within", "a 4+ by then", "trauma by then"}
		s.Rows = append(s.Rows, []Text{plain(fmt.Sprint(i + 1)), plain(Percent(run.Success[i])), Peril(trauma)})
	}
	return s
}
