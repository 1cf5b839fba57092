package tracker

import (
	"slices"

	"github.com/fitd-cli/fitd/roller"
)

// Quality returns the quality of an asset, or of something crafted, for a crew of some Tier.
func Quality(tier int, outcome roller.Outcome) int {
	const aboveTierOnACritical = 2
	return tier + aboveTierOnACritical - slices.Index(roller.Outcomes(), outcome)
}

// Entanglement returns what an outcome of an entanglement roll brings, and "" for any other roll.
func (s Setup) Entanglement(outcome roller.Outcome) Name {
	switch {
	case checkEntanglements(s.Entanglements) != nil:
		return ""
	case outcome == roller.Bad:
		return s.Entanglements[0]
	case outcome == roller.Partial:
		return s.Entanglements[1]
	default:
		return s.Entanglements[2]
	}
}
