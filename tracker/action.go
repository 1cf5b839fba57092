package tracker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
)

const (
	assistCost Stress = 1
	// bareResist resists for a roll that has no attribute of its own.
	bareResist roller.Pool = 2
)

// ErrNeedsHelp refuses an action under level 3 harm with no way to act.
var ErrNeedsHelp = errors.New("level 3 harm needs an assist, or a push to act")

// Boosts are what a player buys, or is given, for an action.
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

// Action is an action roll.
type Action struct {
	Who Name
	Base
	Stakes
	Boosts
	Bonus int
	// Harm lists the rows of harm that bear on this roll.
	Harm []HarmLevel
	// ResistWith is nil for the action's own attribute.
	ResistWith *Base
	// Clock, if named, is ticked by the effect.
	Clock Name
}

func (a Action) plan(c Campaign) (plan, error) {
	p, err := c.planAction(ActionRoll, a.Who, a.Base, a.Stakes)
	if err != nil {
		return plan{}, err
	}
	p.Boosts, a.Trait = a.Boosts, p.Trait
	p.Harm = slices.Compact(slices.Sorted(slices.Values(a.Harm)))
	p.Assist = a.Assist || a.Helper != ""
	if err := p.checkAction(); err != nil {
		return plan{}, err
	}

	p.from("push", oneIf(a.Push))
	p.from("bargain", oneIf(a.Bargain))
	p.from("assist", oneIf(p.Assist))
	p.from("harm", -oneIf(slices.Contains(a.Harm, Moderate)))
	p.Effect = p.Effect.shift(oneIf(a.PushEffect) - oneIf(slices.Contains(a.Harm, Lesser)))

	cost := c.Game.PushCost * Stress(oneIf(a.Push)+oneIf(a.PushEffect)+oneIf(a.PushToAct))
	p.upFront = []Mark{c.Game.charge(p.sheet, cost)}
	p.resolve = func(Stress, result) resolution { return resolution{cost: cost} }
	err = first(p.count(a.Bonus), p.addHelper(c), p.addResist(c, c.Game.ResistWith(a)), p.addClock(c, a.Clock, p.progress))
	return p, err
}

func (p plan) checkAction() error {
	for _, level := range p.Harm {
		if err := within("harm level", level, Lesser, Severe); err != nil {
			return err
		}
		if len(p.sheet.HarmAt(level)) == 0 {
			return fmt.Errorf("%s has no level %d harm: mark it first", p.sheet.Name, level)
		}
	}
	return p.checkBoosts()
}

func (s Setup) checkBoosts() error {
	switch severe := slices.Contains(s.Harm, Severe); {
	case s.Push && s.Bargain:
		return errors.New("the extra die comes from a push or a bargain, not both: drop one, or push for effect")
	case severe && !s.Assist && !s.PushToAct:
		return ErrNeedsHelp
	case !severe && s.PushToAct:
		return errors.New("a push to act is only for a roll that level 3 harm bears on")
	}
	return nil
}

// planAction does what an action and a group action have in common.
func (c Campaign) planAction(kind Kind, who Name, base Base, stakes Stakes) (plan, error) {
	sheet, err := c.player(who)
	if err != nil {
		return plan{}, err
	}
	if base.Trait != "" {
		if base.Trait, err = Match("action", base.Trait, c.Game.Actions()); err != nil {
			return plan{}, err
		}
		base.Pool = roller.Pool(sheet.Ratings[base.Trait])
	}
	p := newPlan(kind, sheet, base)
	p.Attribute = c.Game.attributeOf(base.Trait)
	p.Stakes, err = stakes.spelt()
	return p, err
}

func (p *plan) addHelper(c Campaign) error {
	if p.Helper == "" {
		return nil
	}
	helper, err := c.player(p.Helper)
	if err != nil {
		return err
	}
	if helper.Name == p.sheet.Name {
		return fmt.Errorf("%s cannot assist their own roll: name a teammate", helper.Name)
	}
	p.Helper, p.upFront = helper.Name, append(p.upFront, c.Game.charge(helper, assistCost))
	return nil
}

// ResistWith returns what an action, its trait spelt in full, is resisted with.
func (g Game) ResistWith(a Action) Base {
	if a.ResistWith != nil {
		return *a.ResistWith
	}
	return Base{g.attributeOf(a.Trait), bareResist}
}

func (p *plan) addResist(c Campaign, with Base) error {
	resist, err := Resist{Who: p.sheet.Name, Base: with}.plan(c)
	if err != nil {
		return err
	}
	p.resist, p.ResistWith = &resist, Base{resist.Trait, resist.Pool()}
	return nil
}

func (p *plan) addClock(c Campaign, name Name, ticks func(roller.Outcome) int) error {
	if name == "" {
		return nil
	}
	clock, err := c.Clock(name)
	p.tick = func(c *Campaign, outcome roller.Outcome) Tick { return c.advance(clock, ticks(outcome)) }
	return err
}

func oneIf(on bool) int {
	if on {
		return 1
	}
	return 0
}
