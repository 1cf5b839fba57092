package tracker

import (
	"cmp"
	"slices"

	"github.com/fitd-cli/fitd/roller"
)

// Position is how bad a consequence would be.
type Position string

// The positions.
const (
	Controlled Position = "controlled"
	Risky      Position = "risky"
	Desperate  Position = "desperate"
)

// Positions lists the positions, safest first.
func Positions() []Position { return []Position{Controlled, Risky, Desperate} }

// Effect is how much a success would achieve.
type Effect string

// Standard is the effect of a roll that names no other.
const Standard Effect = "standard"

// Effects lists the effects, least first.
func Effects() []Effect { return []Effect{"zero", "limited", Standard, "great", "extreme"} }

// shifted moves a value along its scale, and stops at either end.
func shifted[T comparable](scale []T, value T, steps int) T {
	at := slices.Index(scale, value) + steps
	return scale[min(max(at, 0), len(scale)-1)]
}

// raised returns an outcome so many result levels better.
func raised(outcome roller.Outcome, levels int) roller.Outcome {
	if levels == 0 {
		return outcome
	}
	return shifted(roller.Outcomes(), outcome, -levels)
}

// Stakes say what a result will mean. Left empty, they are risky and standard.
type Stakes struct {
	Position Position `json:"position,omitzero"`
	Effect   Effect   `json:"effect,omitzero"`
}

// inFull spells the stakes out, with the defaults for what was left empty.
func (s Stakes) inFull() (Stakes, error) {
	position, badPosition := matchOr("position", s.Position, Risky, Positions())
	effect, badEffect := matchOr("effect", s.Effect, Standard, Effects())
	return Stakes{position, effect}, firstError(badPosition, badEffect)
}

// EffectOf returns the effect of an outcome: a critical raises it one level.
func (s Stakes) EffectOf(outcome roller.Outcome) Effect {
	if outcome == roller.Critical {
		return shifted(Effects(), s.Effect, 1)
	}
	return s.Effect
}

// progress returns the ticks that an outcome adds to a progress clock.
func (s Stakes) progress(outcome roller.Outcome) int {
	if outcome == roller.Bad {
		return 0
	}
	// The SRD stops at great. Extreme gets 5, as a project's critical does.
	return []int{0, 1, 2, 3, 5}[slices.Index(Effects(), s.EffectOf(outcome))]
}

// Severity returns the usual size of the consequence of an outcome, as ticks on
// a danger clock or as a level of harm. It is 0 if there is no consequence.
func (s Stakes) Severity(outcome roller.Outcome) int {
	// A bad controlled roll only makes you withdraw, or press on from a risky position.
	if !HasConsequence(outcome) || outcome == roller.Bad && s.Position == Controlled {
		return 0
	}
	return 1 + slices.Index(Positions(), cmp.Or(s.Position, Risky))
}

// HasConsequence reports whether a risky or desperate action's outcome leaves
// something to resist. [Stakes.Severity] answers for any position.
func HasConsequence(outcome roller.Outcome) bool {
	return outcome == roller.Partial || outcome == roller.Bad
}
