package tracker

import (
	"errors"
	"slices"
	"strings"
)

// Way is a choice of the boosts that a player weighs against each other. Trying
// another way leaves the rest of an action as it is, its other [Boosts] included.
type Way struct{ Push, PushEffect, Bargain, Assist bool }

// Ways lists the usual ways to push an action, the plain one first.
func Ways() []Way {
	return []Way{
		{}, {Push: true}, {PushEffect: true}, {Push: true, PushEffect: true},
		{Bargain: true}, {Assist: true}, {Push: true, Assist: true}, {Bargain: true, Assist: true},
	}
}

// Way returns the way that the boosts amount to.
func (b Boosts) Way() Way { return Way{b.Push, b.PushEffect, b.Bargain, b.assisted()} }

// HasHelp reports whether the way takes something that a player cannot count on having.
func (w Way) HasHelp() bool { return w.Bargain || w.Assist }

// HasTwoExtraDice reports whether the way has an assist on top of a push or a bargain.
func (w Way) HasTwoExtraDice() bool { return w.Assist && (w.Push || w.Bargain) }

// With adds the boosts of another way. A push or a bargain that is added takes the other's place.
func (w Way) With(added Way) Way {
	return Way{
		Push:       added.Push || w.Push && !added.Bargain,
		PushEffect: added.PushEffect || w.PushEffect,
		Bargain:    added.Bargain || w.Bargain && !added.Push,
		Assist:     added.Assist || w.Assist,
	}
}

// String names the way by its flags: "plain", "push+push-effect".
func (w Way) String() string {
	var flags []string
	for _, boost := range []struct {
		isChosen bool
		flag     string
	}{{w.Push, "push"}, {w.PushEffect, "push-effect"}, {w.Bargain, "bargain"}, {w.Assist, "assist"}} {
		if boost.isChosen {
			flags = append(flags, boost.flag)
		}
	}
	if flags == nil {
		return "plain"
	}
	return strings.Join(flags, "+")
}

// Option is one way to make an action, with its odds.
type Option struct {
	// Name is that of a [Way].
	Name string
	Preview
}

// Compare previews an action with each choice of push, bargain and assist, and all else as it
// is. One that the rules refuse is left out. A move that is not an action has no options.
func (c Campaign) Compare(move Move) []Option {
	action, ticked, isAction := actionMoveIn(move)
	if !isAction {
		return nil
	}
	var options []Option
	for _, way := range Ways() {
		if way.PushEffect {
			continue // every option keeps the action's own
		}
		name := way.String()
		way.PushEffect = action.action().PushEffect
		if p, err := c.prepareBoosted(action, ticked, way); err == nil {
			options = append(options, Option{name, p.preview()})
		}
	}
	return options
}

// actionMove is an [Action], or a roll that takes its place and has the same boosts.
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
	case Using:
		action, ticked, found = actionMoveIn(move.Move)
		return action, slices.Concat(ticked, move.Boxes), found
	default:
		return nil, nil, false
	}
}

// ActionIn finds the action roll in a move, and the boxes ticked on it.
func ActionIn(move Move) (action Action, ticked []Box, found bool) {
	inside, ticked, found := actionMoveIn(move)
	if !found || inside.kind() != ActionRoll {
		return Action{}, nil, false
	}
	return inside.action(), ticked, true
}

// Boosted returns an action as it would be made in another way. It keeps the chosen helper
// and the boxes that still apply, and pushes to act where harm leaves no other way.
func (c Campaign) Boosted(move Move, way Way) (Using, error) {
	boosted, _, err := c.boost(move, way)
	return boosted, err
}

// PreviewBoosted is [Campaign.Boosted] and that move's preview, in one call.
func (c Campaign) PreviewBoosted(move Move, way Way) (Using, Preview, error) {
	boosted, p, err := c.boost(move, way)
	if err != nil {
		return Using{}, Preview{}, err
	}
	return boosted, p.preview(), nil
}

func (c Campaign) boost(move Move, way Way) (Using, *preparedMove, error) {
	action, ticked, isAction := actionMoveIn(move)
	if !isAction {
		return Using{}, nil, errors.New("only an action has other ways of being pushed")
	}
	p, err := c.prepareBoosted(action, ticked, way)
	if err != nil {
		return Using{}, nil, err
	}
	inside := action.action()
	inside.Boosts, inside.PushGoesOnActing = p.Boosts, false
	boosted := Using{Move: action.withAction(inside)}
	for _, offer := range p.boxes.offers {
		if offer.Ticked {
			boosted.Boxes = append(boosted.Boxes, offer.Box)
		}
	}
	return boosted, p, nil
}

// prepareBoosted prepares the move that [Campaign.Boosted] describes.
func (c Campaign) prepareBoosted(move actionMove, ticked []Box, way Way) (*preparedMove, error) {
	a := move.action()
	// Help makes a push to act needless, unless the player has chosen both.
	a.PushToAct = a.PushToAct && a.assisted() && way.Assist
	a.Push, a.PushEffect, a.Bargain, a.Assist = way.Push, way.PushEffect, way.Bargain, way.Assist
	a.PushGoesOnActing = false
	if !way.Assist {
		a.Helper = ""
	}
	p, err := c.prepare(move.withAction(a), boxSet{ticked: ticked, lenient: true})
	if errors.Is(err, ErrNeedsHelp) {
		a.PushToAct = true
		return c.prepare(move.withAction(a), boxSet{ticked: ticked, lenient: true})
	}
	return p, err
}
