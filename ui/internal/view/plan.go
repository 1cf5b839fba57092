package view

import (
	"fmt"
	"math"
)

// PlanAssumes says what the plan's figures take for granted.
const PlanAssumes = "A clean win fills the clock, with the danger clock not full and no trauma. " +
	"Each figure assumes the same roll every time, and the best pushes and resistance afterwards."

// Chance is [Percent] for the plan's chances, which are floats.
func Chance(p float64) string {
	// The nudge rounds a half up even if the float fell just short of it.
	switch tenths := int(math.Round(p*1000 + 1e-9)); {
	case p <= 0:
		return "0%"
	case p >= 1:
		return "100%"
	case tenths == 0:
		return "<0.1%"
	case tenths == 1000:
		return ">99.9%"
	default:
		return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
	}
}
