package words

import (
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// PlanQuestion is what the plan is asked.
type PlanQuestion struct {
	tracker.Contest
	// Clock and DangerClock are "" for a bare number of segments.
	Clock, DangerClock tracker.Name
	// Facing is the ticks of a consequence that is on the table, or 0 for none.
	Facing int
}

// Plan is every figure of best play against a danger clock.
type Plan struct {
	PlanQuestion
	// Options are the ways to make the next roll, the plain one first.
	Options []PlanOption
	// Best is the one of the options with only pushes that wins most often.
	Best          PlanOption
	WithoutStress float64
	Words         tracker.Words
	// CanResist is false in a game with no resistance roll.
	CanResist bool
	// ResistPool would resist the consequence that is faced, or else the next roll's.
	ResistPool roller.Pool
	// Take and Resist are the chances after each answer to the consequence, if one is faced.
	Take, Resist float64
}

// PlanOption is one way to make the next roll, with its chance of a clean win.
type PlanOption struct {
	tracker.Option
	Win float64
	// Asked is set if the question has boosts, and they are this option's.
	Asked bool
}

// Over reports whether the clocks have settled the race already.
func (p Plan) Over() bool { return p.Danger == 0 || p.Progress == 0 && p.Facing == 0 }

// ShouldResist reports whether resisting beats taking the consequence. A tie spends no stress.
func (p Plan) ShouldResist() bool { return p.Resist > p.Take && !sameChance(p.Resist, p.Take) }

// sameChance reports whether two chances differ only by rounding.
func sameChance(a, b float64) bool { return max(a, b) <= min(a, b)*(1+1e-11) }
