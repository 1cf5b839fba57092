package tabs

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

// extras are what one player buys or suffers on one action. They are dropped
// after the roll, so that nobody pays twice.
type extras struct {
	push, pushEffect, pushToAct, bargain bool
	// harm says which rows bear on the roll.
	harm [tracker.Fatal]bool
}

func (e *extras) boosts() tracker.Boosts {
	return tracker.Boosts{Push: e.push, PushEffect: e.pushEffect, PushToAct: e.pushToAct, Bargain: e.bargain}
}

// addPush gives a box that pays for a push something to pay for.
func (e *extras) addPush() {
	if e.push || e.pushEffect || e.pushToAct {
		return
	}
	if e.bargain {
		e.pushEffect = true // the bargain already gives the die
	} else {
		e.push = true
	}
}

// boostFields returns the pushes and the bargain.
func (e *extras) boostFields(screen pane.Screen) []widget.Field {
	// The extra die comes from one of these two.
	either := func(this, other *bool) func() error {
		return pane.Always(func() {
			*this = !*this
			if *this && *other {
				*other = false
				screen.Say("The extra die comes from a push or a bargain, not both.")
			}
		})
	}
	push := pushField(screen.Table(), e.push, either(&e.push, &e.bargain))
	bargain := widget.Tick("b", "Devil's bargain", e.bargain, either(&e.bargain, &e.push))
	effect := widget.Toggle("e", "Push for effect", &e.pushEffect)
	push.Pinned, bargain.Pinned, effect.Pinned = true, true, true
	if screen.Table().Campaign.Game.NoPush {
		return []widget.Field{bargain}
	}
	return []widget.Field{push, bargain, effect}
}
