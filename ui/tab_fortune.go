package ui

import (
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

func fortuneForm() tab {
	return tab{
		name: "Fortune", title: "Fortune roll",
		rule: func(tracker.Game) string {
			return "Any number of dice, and no stress. The reading says what the result means: a starting position, ticks on a " +
				"project, heat removed, or an asset's quality. A recovery ticks the active character's healing clock, and " +
				"filling that lowers every harm a level."
		},
		fields:  (*model).fortuneFields,
		setPool: func(m *model, pool roller.Pool) { m.fortune.Pool, m.fortune.Bonus = pool, 0 },
		move: func(m *model) tracker.Move {
			f := m.fortune
			if f.Who = m.campaign.Active; f.Reading != tracker.Project {
				f.Clock = ""
			}
			return f
		},
	}
}

func (m *model) fortuneFields() []field {
	f := &m.fortune
	fields := []field{
		choice("/", "Reading", &f.Reading, tracker.FortuneReadings()),
		counter("", "Dice", &f.Pool, 0, roller.MaxPool),
		otherDice(&f.Bonus),
	}
	if f.Reading == tracker.Project {
		fields = append(fields, m.clockField("w", "Ticks", &f.Clock)...)
	}
	return fields
}
