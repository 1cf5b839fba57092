package ui

import (
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
)

func viceForm() tab {
	return tab{
		name: "Vice", verb: "indulges",
		rule: func(tracker.Game) string {
			return "Roll your lowest attribute and clear stress equal to the die read. A die above the stress that you have " +
				"marked is overindulgence. Skipping vice in downtime costs 1 stress for each trauma."
		},
		fields:  (*model).viceFields,
		setPool: func(m *model, pool roller.Pool) { m.vice.Pool, m.vice.Bonus = &pool, 0 },
		move:    func(m *model) tracker.Move { return m.vice },
		instead: func(m *model) (string, store.Change) {
			if !m.skipVice {
				return "", nil
			}
			return "skip vice", func(c *tracker.Campaign) (tracker.Event, error) { return c.SkipVice(m.vice.Who) }
		},
	}
}

func (m *model) viceFields() []field {
	dice := field{label: "Dice", value: "Lowest attr.", change: does(func(int) { m.vice.Pool = new(roller.Pool(1)) })}
	if m.vice.Pool != nil {
		dice.value, dice.change = m.vice.Pool.String(), does(func(int) { m.vice.Pool = nil })
	}
	return []field{dice, otherDice(&m.vice.Bonus), toggle("!", "Skip vice", "no roll", &m.skipVice)}
}
