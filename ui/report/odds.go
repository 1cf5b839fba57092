package report

import (
	"strings"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/term"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// MoveOdds answers what any move may bring, over several rolls if rolls is not 0.
func MoveOdds(c tracker.Campaign, move tracker.Move, rolls int) (Answer, error) {
	f, err := view.Foresee(c, move, rolls)
	if err != nil {
		return Answer{}, err
	}
	return Answer{
		lines: func(t term.Theme) []string {
			panel := t.Forecast(f, oddsWidth)
			if f.Who != "" && !c.Blank() {
				panel.Title = f.Who + ": " + strings.TrimPrefix(panel.Title, term.ForecastLead)
			}
			return t.Whole(panel)
		},
		json:   func() jsonout.Value { return jsonout.Odds(f.Prospect) },
		rolled: func(e tracker.Entry) jsonout.Value { return jsonout.Roll(e, f.Prospect) },
	}, nil
}

// SkipOdds answers what going without vice would cost a character.
func SkipOdds(c tracker.Campaign, who tracker.Name) (Answer, error) {
	skipped, err := c.SkipVice(who) // on our own copy of the campaign
	if err != nil {
		return Answer{}, err
	}
	return Answer{
		lines: func(t term.Theme) []string { return []string{t.Paint(view.Skipping(skipped.Words, skipped.Marks[0]))} },
		json:  func() jsonout.Value { return jsonout.Skip(skipped.Marks[0]) },
	}, nil
}

// CheckOdds answers how a d20 check goes over so many attempts.
func CheckOdds(check d20.Check, attempts int) (Answer, error) {
	o, err := check.Odds(attempts)
	if err != nil {
		return Answer{}, err
	}
	return Answer{
		lines:  func(t term.Theme) []string { return t.Whole(t.D20(view.DescribeD20(check, o), oddsWidth, -1)) },
		json:   func() jsonout.Value { return jsonout.D20Odds(check, o) },
		rolled: func(e tracker.Entry) jsonout.Value { return jsonout.D20Roll(e, o) },
	}, nil
}

// ClockOdds answers how a clock fills over so many rolls, and whether it beats a danger clock.
func ClockOdds(words tracker.Words, race tracker.Race, rolls int) (Answer, error) {
	o, err := race.Odds(rolls)
	if err != nil {
		return Answer{}, err
	}
	described := view.DescribeRace(o)
	described.Assumes = words.Say(described.Assumes)
	return Answer{
		lines: func(t term.Theme) []string { return t.Whole(t.Race(described, oddsWidth, -1)) },
		json:  func() jsonout.Value { return jsonout.Race(o) },
	}, nil
}
