package view

import (
	"slices"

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

// Advise works out best play, and the chance of each choice that the player has now.
func Advise(c tracker.Campaign, q PlanQuestion) (Plan, error) {
	action, boxes := splitAction(q.Move)
	var resist tracker.Move
	if q.Facing > 0 {
		if resist = resistUsing(c, action, boxes); resist != nil {
			q.Move, boxes = action, nil
		}
	}
	strategy, err := c.Solve(q.Contest)
	if err != nil {
		return Plan{}, err
	}
	asked := action.Boosts
	asked.Assist = asked.Assist || asked.Helper != ""
	if err := checkBoxes(c, q.Move, asked, boxes); err != nil {
		return Plan{}, err
	}
	p := Plan{
		PlanQuestion: q, WithoutStress: strategy.WithoutStress(),
		Words: c.Game.Words, CanResist: c.Game.Has(tracker.ResistRoll),
	}
	if err := p.addOptions(c, strategy, asked); err != nil {
		return Plan{}, err
	}
	plain := p.Options[0]
	p.ResistPool = plain.ResistWith.Pool
	if q.Facing == 0 {
		return p, nil
	}
	if resist == nil && plain.Sheet.ResistModifiers != nil {
		// The roll that was really made has changed the pool.
		resist = tracker.Resist{Who: action.Who, Base: resistBase(c, action)}
	}
	if p.Take, p.Resist, err = strategy.Facing(q.Facing, resist); err == nil && resist != nil {
		p.ResistPool, err = c.Pool(resist)
	}
	return p, err
}

// splitAction returns the action in a move, which is empty if there is none, and the boxes ticked on it.
func splitAction(move tracker.Move) (tracker.Action, []tracker.Box) {
	if using, hasBoxes := move.(tracker.Using); hasBoxes {
		action, inner := splitAction(using.Move)
		return action, slices.Concat(inner, using.Boxes)
	}
	action, _ := move.(tracker.Action)
	return action, nil
}

// resistBase returns what an action is resisted with, before any ability adds to it.
func resistBase(c tracker.Campaign, action tracker.Action) tracker.Base {
	// A trait that matches nothing is refused when the contest is solved.
	if trait, err := tracker.Match("action", action.Trait, c.Game.Actions()); err == nil && action.Trait != "" {
		action.Trait = trait
	}
	return c.Game.ResistWith(action)
}

// resistUsing returns the action's resistance roll with the boxes ticked, or nil if they are not for that roll.
func resistUsing(c tracker.Campaign, action tracker.Action, boxes []tracker.Box) tracker.Move {
	resist := tracker.Resist{Who: action.Who, Base: resistBase(c, action)}
	for _, box := range boxes {
		if _, err := c.Pool(tracker.Using{Move: resist, Boxes: []tracker.Box{box}}); err == nil {
			return tracker.Using{Move: resist, Boxes: boxes}
		}
	}
	return nil
}

// checkBoxes refuses a box that no option can use, which the options would pass
// over in silence. It adds a push, because some boxes only pay for one.
func checkBoxes(c tracker.Campaign, move tracker.Move, asked tracker.Boosts, boxes []tracker.Box) error {
	asked.PushEffect = true
	pushed, err := c.Boosted(move, asked)
	if err != nil {
		return err
	}
	_, err = c.Pool(tracker.Using{Move: pushed.Move, Boxes: boxes})
	return err
}

// addOptions adds the usual six, and the one that was asked for if it is another.
func (p *Plan) addOptions(c tracker.Campaign, strategy *tracker.Strategy, asked tracker.Boosts) error {
	ways := []tracker.Boosts{
		{}, {Push: true}, {PushEffect: true}, {Push: true, PushEffect: true}, {Bargain: true}, {Assist: true},
	}
	askedName, bestName := optionName(asked), optionName(strategy.Best())
	if !slices.ContainsFunc(ways, func(way tracker.Boosts) bool { return optionName(way) == askedName }) {
		ways = append(ways, asked)
	}
	for _, way := range ways {
		move, err := c.Boosted(p.Move, way)
		if err != nil {
			continue // the pool has no room for another die
		}
		option := PlanOption{Option: tracker.Option{Name: optionName(way)}}
		option.Asked = option.Name == askedName && way != tracker.Boosts{}
		if option.Preview, err = c.Preview(move); err != nil {
			return err
		}
		if option.Win, err = strategy.Win(move); err != nil {
			return err
		}
		if option.Name == bestName {
			p.Best = option
		}
		p.Options = append(p.Options, option)
	}
	return nil
}

// optionName joins the flags of the boosts that a player chooses: "push+push-effect".
func optionName(b tracker.Boosts) string {
	name := ""
	for _, boost := range []struct {
		chosen bool
		flag   string
	}{{b.Push, "push"}, {b.PushEffect, "push-effect"}, {b.Bargain, "bargain"}, {b.Assist, "assist"}} {
		if boost.chosen {
			name = Join("+", name, boost.flag)
		}
	}
	if name == "" {
		return "plain"
	}
	return name
}

// Over reports whether the clocks have settled the race already.
func (p Plan) Over() bool { return p.Danger == 0 || p.Progress == 0 && p.Facing == 0 }

// ShouldResist reports whether resisting beats taking the consequence. A tie spends no stress.
func (p Plan) ShouldResist() bool { return p.Resist > p.Take && !sameChance(p.Resist, p.Take) }

// sameChance reports whether two chances differ only by rounding.
func sameChance(a, b float64) bool { return max(a, b) <= min(a, b)*(1+1e-11) }
