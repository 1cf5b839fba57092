package tracker

import (
	"errors"

	"github.com/fitd-cli/fitd/roller"
)

// FortuneReading is the question that a fortune roll answers.
type FortuneReading string

// The readings of a fortune roll.
const (
	Plain      FortuneReading = "plain"
	Engagement FortuneReading = "engagement"
	Project    FortuneReading = "project"
	Recovery   FortuneReading = "recovery"
	Heat       FortuneReading = "heat"
	Asset      FortuneReading = "asset"
)

// FortuneReadings lists the readings.
func FortuneReadings() []FortuneReading {
	return []FortuneReading{Plain, Engagement, Project, Recovery, Heat, Asset}
}

// DowntimeTicks returns the ticks of a project or recovery, or the heat removed.
func DowntimeTicks(outcome roller.Outcome) int {
	return map[roller.Outcome]int{roller.Bad: 1, roller.Partial: 2, roller.Success: 3, roller.Critical: 5}[outcome]
}

// Fortune is a fortune roll. It costs nothing, and only a recovery touches a sheet.
type Fortune struct {
	Who     Name
	Pool    roller.Pool
	Bonus   int
	Reading FortuneReading
	// Clock, if named, is ticked by a project.
	Clock Name
}

func (f Fortune) plan(c Campaign) (plan, error) {
	reading, err := matchOr("reading", f.Reading, Plain, FortuneReadings())
	if err != nil {
		return plan{}, err
	}
	if f.Clock != "" && reading != Project {
		return plan{}, errors.New("only the project reading ticks a named clock")
	}
	find := c.Character
	if reading == Recovery {
		find = c.player
	}
	sheet, err := find(f.Who)
	if err != nil {
		return plan{}, err
	}
	p := newPlan(FortuneRoll, sheet, Base{Pool: f.Pool})
	p.Reading = reading
	p.resolve = func(Stress, result) resolution { return resolution{} }
	if reading == Recovery && len(sheet.Harm) > 0 {
		p.tick = func(c *Campaign, outcome roller.Outcome) Tick { return c.heal(sheet, DowntimeTicks(outcome)) }
	}
	err = first(p.count(f.Bonus), p.addClock(c, f.Clock, DowntimeTicks))
	return p, err
}
