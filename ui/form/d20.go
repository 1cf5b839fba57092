package form

import (
	"fmt"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

// d20Draft asks how a d20 check goes over several attempts. Committing it makes one.
type d20Draft struct {
	check    d20.Check
	attempts int
}

func newD20Draft() d20Draft { return d20Draft{check: d20.Check{Target: 13}, attempts: 6} }

func (t *d20Draft) fill(d *Draft, s State) {
	// A check takes any target, but a low limit lets the screen tell a new number from a further digit.
	const highestTarget, highestFace = 30, int(roller.D20)
	d.Title, d.WhatIf = "If I keep trying a d20", ""
	check := t.check
	d.add(
		number(Target, "Target", check.Target, 1, highestTarget, assign(&t.check.Target)),
		number(Attempts, "Attempts", t.attempts, 1, d20.MaxAttempts, assign(&t.attempts)),
		number(FailBy, "Fail by", check.FailBy, 0, highestFace, assign(&t.check.FailBy)),
		number(FailOn, "Fail on", check.FailOn, 0, highestFace, assign(&t.check.FailOn)),
		toggle(Advantage, "Advantage", &t.check.Advantage),
		toggle(Disadvantage, "Disadvantage", &t.check.Disadvantage),
	)
	o, err := check.Odds(t.attempts)
	if err != nil {
		d.refuse(err)
		return
	}
	forecast := words.DescribeD20(check, o)
	d.Forecast.Comparison, d.Forecast.Facts = attemptRows(forecast), forecast.Facts

	// No sheet bears on a d20, so its terms are always the same.
	d.offerChange(s, "roll", commit{
		what:  "a roll",
		weigh: func(tracker.Campaign) (terms, error) { return terms{}, nil },
		apply: func(_ *tracker.Campaign, dice tracker.Dice) (tracker.Event, error) {
			return tracker.RollD20(check, 1, dice)
		},
	})
	d.RealDice = fmt.Sprintf("Throw %dd20 and type what shows.", check.Dice())
}

func attemptRows(f words.D20Forecast) (c Comparison) {
	const mostRows = 6
	f.Attempts = words.Sample(f.Attempts, mostRows)
	series := f.Series()
	for _, column := range series.Columns[1:] {
		c.Headings = append(c.Headings, heading(column))
	}
	for i, cells := range series.Rows {
		row := Row{Label: series.Columns[0] + " " + cells[0].String(), Figures: cells[1:], Weight: words.Useful}
		if i == 0 || i == len(series.Rows)-1 {
			row.Weight = words.Vital
		}
		c.Rows = append(c.Rows, row)
	}
	return c
}
