package report

import (
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/term"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Panel is an answer that can be told at any height.
//
// Deprecated: Use an [Answer].
type Panel struct {
	Title string
	// Alarm is set when rolling is sure to cause trauma.
	Alarm bool
	body  term.Panel
}

func panel(p term.Panel) Panel { return Panel{p.Title, p.Alarm, p} }

// Lines returns as much of the panel as fits; everything if height is negative.
func (p Panel) Lines(height int) []string { return p.body.Lines(height) }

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
	return panel(t.term().Forecast(view.Describe(f.prospect()), width))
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
	return panel(t.term().D20(view.DescribeD20(check, o), width, rows))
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
	return panel(t.term().Race(view.DescribeRace(o), width, rows))
}

// RaceJSON returns the odds of a clock.
//
// Deprecated: Use [ClockOdds].
func RaceJSON(o tracker.RaceOdds) JSON { return jsonout.Race(o) }
