package tracker

import (
	"errors"
	"slices"
)

// Option is one way to find extra dice for an action.
type Option struct {
	// Name is plain, push, bargain, assist, push+assist or bargain+assist.
	Name string
	Preview
}

// Options previews an action with each choice of push, bargain and assist,
// and all else as it is. One that the rules refuse is left out.
func (c Campaign) Options(a Action) []Option { return c.Compare(a) }

// Compare is [Campaign.Options] for any move, with its boxes ticked wherever
// they still apply. A move that is not an action has no options.
func (c Campaign) Compare(move Move) []Option {
	action, ticked, isAction := actionMoveIn(move)
	if !isAction {
		return nil
	}
	var options []Option
	for _, way := range []struct {
		name   string
		boosts Boosts
	}{
		{"plain", Boosts{}},
		{"push", Boosts{Push: true}},
		{"bargain", Boosts{Bargain: true}},
		{"assist", Boosts{Assist: true}},
		{"push+assist", Boosts{Push: true, Assist: true}},
		{"bargain+assist", Boosts{Bargain: true, Assist: true}},
	} {
		way.boosts.PushEffect = action.action().PushEffect
		if p, err := c.planBoosted(action, ticked, way.boosts); err == nil {
			options = append(options, Option{way.name, p.preview()})
		}
	}
	return options
}

// actionMove is an [Action], or a roll in its place that is made up in the same way.
type actionMove interface {
	Move
	action() Action
	// withAction returns the same move with another action inside it.
	withAction(Action) Move
}

// actionMoveIn finds the action in a move, and the boxes ticked on it.
func actionMoveIn(move Move) (action actionMove, ticked []Box, found bool) {
	switch move := move.(type) {
	case actionMove:
		return move, nil, true
	case *Using:
		return actionMoveIn(*move)
	case Using:
		action, ticked, found = actionMoveIn(move.Move)
		return action, slices.Concat(ticked, move.Boxes), found
	default:
		return nil, nil, false
	}
}

// actionIn is actionMoveIn for the action roll itself.
func actionIn(move Move) (action Action, ticked []Box, found bool) {
	inside, ticked, found := actionMoveIn(move)
	if !found || inside.kind() != ActionRoll {
		return Action{}, nil, false
	}
	return inside.action(), ticked, true
}

// Boosted returns an action with other boosts than its own, as an option of
// [Campaign.Compare] has it. It keeps the chosen helper and the boxes that
// still apply, and pushes to act where harm leaves no other way.
func (c Campaign) Boosted(move Move, boosts Boosts) (Using, error) {
	boosted, _, err := c.boost(move, boosts)
	return boosted, err
}

// PreviewBoosted is [Campaign.Boosted] and that move's preview, for the price of planning it once.
func (c Campaign) PreviewBoosted(move Move, boosts Boosts) (Using, Preview, error) {
	boosted, p, err := c.boost(move, boosts)
	if err != nil {
		return Using{}, Preview{}, err
	}
	return boosted, p.preview(), nil
}

func (c Campaign) boost(move Move, boosts Boosts) (Using, *plan, error) {
	action, ticked, isAction := actionMoveIn(move)
	if !isAction {
		return Using{}, nil, errors.New("only an action has other ways of being pushed")
	}
	p, err := c.planBoosted(action, ticked, boosts)
	if err != nil {
		return Using{}, nil, err
	}
	inside := action.action()
	inside.Boosts = p.Boosts
	boosted := Using{Move: action.withAction(inside)}
	for _, offer := range p.boxes.offers {
		if offer.Ticked {
			boosted.Boxes = append(boosted.Boxes, offer.Box)
		}
	}
	return boosted, p, nil
}

// planBoosted plans the move that [Campaign.Boosted] describes.
func (c Campaign) planBoosted(move actionMove, ticked []Box, boosts Boosts) (*plan, error) {
	a := move.action()
	if boosts.Assist {
		boosts.Helper = a.Helper
		// Help makes a push to act needless, unless the player has chosen both.
		boosts.PushToAct = a.PushToAct && a.assisted()
	}
	a.Boosts = boosts
	p, err := c.plan(move.withAction(a), boxes{ticked: ticked, lenient: true})
	if errors.Is(err, ErrNeedsHelp) {
		a.PushToAct = true
		return c.plan(move.withAction(a), boxes{ticked: ticked, lenient: true})
	}
	return p, err
}
