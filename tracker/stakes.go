package tracker

import (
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

func (e Effect) shift(levels int) Effect {
	effects := Effects()
	return effects[min(max(slices.Index(effects, e)+levels, 0), len(effects)-1)]
}

// Stakes say what a result will mean. They never change the odds. Left empty,
// they are risky and standard.
type Stakes struct {
	Position Position `json:"position,omitzero"`
	Effect   Effect   `json:"effect,omitzero"`
}

func (s Stakes) spelt() (Stakes, error) {
	position, badPosition := matchOr("position", s.Position, Risky, Positions())
	effect, badEffect := matchOr("effect", s.Effect, Standard, Effects())
	return Stakes{position, effect}, first(badPosition, badEffect)
}

// EffectOf returns the effect of an outcome: a critical raises it one level.
func (s Stakes) EffectOf(outcome roller.Outcome) Effect {
	if outcome == roller.Critical {
		return s.Effect.shift(1)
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

// danger returns the ticks that an outcome adds to a danger clock.
func (s Stakes) danger(outcome roller.Outcome) int {
	if !HasConsequence(outcome) {
		return 0
	}
	return 1 + slices.Index(Positions(), s.Position)
}

// HasConsequence reports whether an action's outcome leaves something to resist.
func HasConsequence(outcome roller.Outcome) bool {
	return outcome == roller.Partial || outcome == roller.Bad
}
