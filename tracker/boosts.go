package tracker

import (
	"errors"
	"slices"
)

const assistCost Stress = 1

// ErrNeedsHelp refuses an action under level 3 harm with no way to act.
var ErrNeedsHelp = errors.New("level 3 harm needs an assist, or a push to act")

// Boosts are what a player buys, or is given, for a roll.
type Boosts struct {
	Push       bool `json:"push,omitzero"`
	PushEffect bool `json:"push_effect,omitzero"`
	// PushToAct overcomes level 3 harm, and gives nothing else.
	PushToAct bool `json:"push_to_act,omitzero"`
	Bargain   bool `json:"bargain,omitzero"`
	Assist    bool `json:"assist,omitzero"`
	// Helper assists and pays for it. Without one, an assist comes from
	// outside the campaign.
	Helper Name `json:"helper,omitzero"`
}

func (b Boosts) assisted() bool { return b.Assist || b.Helper != "" }

// pushes returns how many pushes are to be paid for.
func (b Boosts) pushes() int {
	count := 0
	for _, pushed := range []bool{b.Push, b.PushEffect, b.PushToAct} {
		if pushed {
			count++
		}
	}
	return count
}

func (b Boosts) modifiers() []namedModifier {
	var all []namedModifier
	if b.Push {
		all = append(all, namedModifier{Modifier{Dice: 1}, "push"})
	}
	if b.PushEffect {
		all = append(all, namedModifier{Modifier{Effect: 1}, "push for effect"})
	}
	if b.Bargain {
		all = append(all, namedModifier{Modifier{Dice: 1}, "bargain"})
	}
	if b.assisted() {
		all = append(all, namedModifier{Modifier{Dice: 1}, "assist"})
	}
	return all
}

// check refuses boosts that do not go together, or with the rows of harm that
// bear on the roll.
func (b Boosts) check(harm []HarmLevel, relief int) error {
	needsHelp := relief == 0 && slices.Contains(harm, Severe)
	switch {
	case b.Push && b.Bargain:
		return errors.New("the extra die comes from a push or a bargain, not both: drop one, or push for effect")
	case needsHelp && !b.assisted() && !b.PushToAct:
		return ErrNeedsHelp
	case !needsHelp && b.PushToAct:
		return errors.New("a push to act is only for a roll that level 3 harm stops")
	}
	return nil
}
