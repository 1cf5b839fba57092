package ui

import (
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/report"
)

func clockForm() tab {
	return tab{
		name: "Clock", title: "Will it fill?",
		rule: func(tracker.Game) string {
			return "A 4 or better ticks progress by its effect: 1 limited, 2 standard, 3 great, 5 extreme. A partial or bad result " +
				"ticks danger by position: 1 controlled, 2 risky, 3 desperate. These odds suppose the same roll each time, " +
				"and no consequence resisted."
		},
		fields:  (*model).clockFields,
		setPool: func(m *model, pool roller.Pool) { m.race.Pool = pool },
		answer: func(m *model, width, height int) (report.Panel, error) {
			race := m.currentRace()
			o, err := race.Odds(max(20, 2*race.Segments))
			if err != nil {
				return report.Panel{}, err
			}
			return m.theme.Race(o, width, height), nil
		},
	}
}

// currentRace takes the sizes from the real clocks, where those are chosen.
func (m *model) currentRace() tracker.Race {
	race := m.race
	for _, clock := range m.campaign.Clocks {
		if clock.Name == m.progress {
			race.Segments = clock.Left()
		}
		if clock.Name == m.danger {
			race.Danger = clock.Left()
		}
	}
	return race
}

func (m *model) clockFields() []field {
	now := m.currentRace()
	// Changing a size by hand lets go of the real clock that it came from.
	size := func(label string, shown int, draft *int, clock *tracker.Name, least int) field {
		f := counter("", label, &shown, least, tracker.MaxSegments)
		step := f.change
		f.change = func(by int) error {
			err := step(by)
			*draft, *clock = shown, ""
			return err
		}
		return noneAtZero(f)
	}
	return slices.Concat(
		[]field{size("Segments", now.Segments, &m.race.Segments, &m.progress, 1)},
		m.clockField("w", "  left on", &m.progress),
		[]field{size("Danger", now.Danger, &m.race.Danger, &m.danger, 0)},
		m.clockField("!", "  left on", &m.danger),
		[]field{counter("+", "Dice", &m.race.Pool, 0, roller.MaxPool)},
		stakesFields(&m.race.Stakes),
		[]field{{key: "K", label: "Add or tick real clocks", press: m.openClockList}},
	)
}
