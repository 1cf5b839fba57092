package tabs

import (
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// boxes are the abilities, counters and set-ups that are ticked for a roll.
type boxes struct {
	ticked  []tracker.Box
	offered []tracker.Offer
}

// apply returns the move with its boxes. A box that no longer applies clears.
func (b *boxes) apply(c tracker.Campaign, move tracker.Move) (tracker.Move, error) {
	offers, err := c.Offers(move)
	b.offered = slices.DeleteFunc(offers, func(o tracker.Offer) bool { return o.Unaffordable != nil })
	if err != nil || len(b.ticked) == 0 {
		return move, err
	}
	offers, err = c.Offers(tracker.Using{Move: move, Boxes: b.ticked})
	b.ticked = nil
	for _, offer := range offers {
		if offer.Ticked {
			b.ticked = append(b.ticked, offer.Box)
		}
	}
	return tracker.Using{Move: move, Boxes: slices.Clone(b.ticked)}, err
}

// offerTest picks out the offers to show. A nil one shows them all.
type offerTest func(tracker.Offer) bool

// fields returns a box for each offer that passes the test. addPush is called
// for a box that pays for a push, so that ticking it is enough.
func (b *boxes) fields(screen pane.Screen, roller tracker.Name, test offerTest, addPush func()) []widget.Field {
	var fields []widget.Field
	for _, box := range view.Boxes(screen.Table().Words(), roller, b.offered) {
		if test == nil || test(box.Offer) {
			fields = append(fields, b.field(screen, box, addPush))
		}
	}
	return fields
}

func (b *boxes) field(screen pane.Screen, box view.Box, addPush func()) widget.Field {
	flip := func() {
		if slices.Contains(b.ticked, box.Box) {
			b.untick(box.Box)
			return
		}
		b.tick(box.Offer, addPush)
		screen.Say(view.Join(", ", box.Label+": "+box.Gives, box.When, box.Price) + ".")
	}
	field := widget.Tick("", box.Label, slices.Contains(b.ticked, box.Box), pane.Always(flip))
	if counter := box.Ability.Spends; counter != "" && strings.HasPrefix(box.Label, string(counter)) {
		field.Text = canvas.Say(canvas.Plain, view.CounterName(counter)) // what it gives tells two such apart
	}
	gives := box.Gives
	if box.Ability.FreePush {
		gives = "free push"
	}
	field.Text = field.Text.Add(canvas.Faint, " "+gives)
	if box.Name == tracker.SetUpBox {
		field.Remove = func() error { return dismissSetUp(screen, box.Who) }
	}
	return field
}

func (b *boxes) tick(offer tracker.Offer, addPush func()) {
	// Special armor or a counter pays only once on a roll, so the newer tick takes the older one's place.
	for _, other := range b.offered {
		sameArmor := offer.Ability.SpecialArmor && other.Ability.SpecialArmor
		sameCounter := offer.Ability.Spends != "" && offer.Ability.Spends == other.Ability.Spends
		if (sameArmor || sameCounter) && other.Who == offer.Who {
			b.untick(other.Box)
		}
	}
	b.ticked = append(slices.Clip(b.ticked), offer.Box)
	if offer.Ability.FreePush && addPush != nil {
		addPush()
	}
}

// untick works on a copy, since a move that is being solved in the background may share the list.
func (b *boxes) untick(box tracker.Box) {
	b.ticked = slices.DeleteFunc(slices.Clone(b.ticked), func(other tracker.Box) bool { return other == box })
}

func dismissSetUp(screen pane.Screen, setter tracker.Name) error {
	ch, err := screen.Table().Campaign.Character(setter)
	if err != nil {
		return err
	}
	return screen.Save(pane.Save{
		What: "dismissing a set-up", Change: pane.OnCharacter(ch.ID, (*tracker.Campaign).DismissSetUp),
	})
}
