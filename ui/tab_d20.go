package ui

import (
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/report"
)

func d20Form() tab {
	return tab{
		name: "d20", title: "If I keep trying",
		rule: func(tracker.Game) string {
			return "The target is the DC less your bonus, and a die at or above it succeeds. \"Fail by\" ends the attempts when you " +
				"miss by that much, and \"fail on\" when the die is that low. An attempt takes 6 seconds, and enter rolls one."
		},
		fields: func(m *model) []field {
			c := &m.check
			const highest = 30
			target := counter("+", "Target", &c.Target, 1, highest)
			// A digit follows the one before it while that makes a target, so 1 5 is 15.
			target.set = does(func(n int) {
				if c.Target = 10*c.Target + n; c.Target > highest {
					c.Target = max(n, 1)
				}
			})
			return []field{
				target,
				counter("", "Attempts", &m.attempts, 1, d20.MaxAttempts),
				noneAtZero(counter("", "Fail by", &c.FailBy, 0, 20)),
				noneAtZero(counter("", "Fail on", &c.FailOn, 0, 20)),
				toggle("!", "Advantage", "", &c.Advantage),
				toggle("@", "Disadvantage", "", &c.Disadvantage),
			}
		},
		answer: func(m *model, width, height int) (report.Panel, error) {
			o, err := m.check.Odds(m.attempts)
			if err != nil {
				return report.Panel{}, err
			}
			return m.theme.D20(m.check, o, width, height), nil
		},
	}
}
