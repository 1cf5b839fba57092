package tabs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// extras are what one player buys or suffers on one action. They are dropped
// after the roll, so that nobody pays twice.
type extras struct {
	push, pushEffect, pushToAct, bargain bool
	// harm says which rows bear on the roll.
	harm [tracker.Fatal]bool
}

// follow unticks what the sheet no longer has.
func (e *extras) follow(c tracker.Campaign, ch tracker.Character) {
	for level := tracker.Lesser; level <= tracker.Severe; level++ {
		e.harm[level] = e.harm[level] && len(ch.HarmAt(level)) > 0
	}
	e.pushToAct = e.pushToAct && e.isStopped(c, ch)
}

// isStopped reports whether the ticked harm needs help or a push to act.
func (e *extras) isStopped(c tracker.Campaign, ch tracker.Character) bool {
	return e.harm[tracker.Severe] && c.HarmFelt(ch, tracker.Severe) == tracker.Severe
}

func (e *extras) boosts() tracker.Boosts {
	return tracker.Boosts{Push: e.push, PushEffect: e.pushEffect, PushToAct: e.pushToAct, Bargain: e.bargain}
}

func (e *extras) harmRows() []tracker.HarmLevel {
	var rows []tracker.HarmLevel
	for level, on := range e.harm {
		if on {
			rows = append(rows, tracker.HarmLevel(level))
		}
	}
	return rows
}

// addPush gives a box that pays for a push something to pay for.
func (e *extras) addPush() {
	switch {
	case e.push || e.pushEffect || e.pushToAct:
	case e.bargain:
		e.pushEffect = true
	default:
		e.push = true
	}
}

// boostFields returns the pushes and the bargain.
func (e *extras) boostFields(screen pane.Screen) []widget.Field {
	// The extra die comes from one of these two.
	either := func(this, other *bool) func() error {
		return pane.Always(func() {
			if *this = !*this; *this && *other {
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

func pushField(table *pane.Table, on bool, flip func() error) widget.Field {
	field := widget.Tick("p", "Push +1d", on, flip)
	field.Text = field.Text.Add(canvas.Stress, " "+view.Price(table.Words(), table.Campaign.Game.PushCost))
	return field
}

// harmFields returns a box for each row of harm that has a penalty, worst first.
func (e *extras) harmFields(c tracker.Campaign, ch tracker.Character) []widget.Field {
	var fields []widget.Field
	for _, level := range penalizedRows(c, ch) {
		field := widget.Toggle("", fmt.Sprint("Level ", level, " harm applies"), &e.harm[level])
		field.Text = canvas.Say(canvas.Bad, view.Join(", ", ch.HarmAt(level)...)).Clip(12)
		field.Text = field.Text.Add(canvas.Faint, " "+view.HarmPenalty(c.HarmFelt(ch, level)))
		fields = append(fields, field)
	}
	return fields
}

func penalizedRows(c tracker.Campaign, ch tracker.Character) []tracker.HarmLevel {
	var rows []tracker.HarmLevel
	for level := tracker.Severe; level >= tracker.Lesser; level-- {
		if len(ch.HarmAt(level)) > 0 && c.HarmFelt(ch, level) > 0 {
			rows = append(rows, level)
		}
	}
	return rows
}

// pushToActField is offered once level 3 harm is ticked.
func (e *extras) pushToActField(c tracker.Campaign, ch tracker.Character) []widget.Field {
	if !e.isStopped(c, ch) {
		return nil
	}
	field := widget.Toggle("P", "Push to act", &e.pushToAct)
	field.Pinned = true
	return []widget.Field{field}
}

// unticked names the harm that the odds leave out, or returns "".
func (e *extras) unticked(c tracker.Campaign, ch tracker.Character) string {
	var harms []string
	for _, level := range penalizedRows(c, ch) {
		if !e.harm[level] {
			harms = append(harms, fmt.Sprint(level, " ", view.Join(" and ", ch.HarmAt(level)...)))
		}
	}
	return view.Join(", ", harms...)
}

// harmNote reminds the player of harm that is not ticked.
func harmNote(stack *widget.Stack, unticked string, width int) {
	if unticked != "" {
		note := canvas.Say(canvas.Bad, " Not counted: harm "+unticked).Clip(width)
		stack.Add(widget.Major, note)
	}
}

// askAboutSevereHarm asks whether level 3 harm that is not ticked bears on the
// roll. It reports whether there was any to ask about.
func (e *extras) askAboutSevereHarm(screen pane.Screen, ch tracker.Character, ifNot func() error) (asked bool) {
	harms := ch.HarmAt(tracker.Severe)
	if len(harms) == 0 || e.harm[tracker.Severe] || screen.Table().Campaign.HarmFelt(ch, tracker.Severe) == 0 {
		return false
	}
	tick := pane.Always(func() { e.harm[tracker.Severe] = true })
	screen.Ask(pane.Prompt{
		Alarm: fmt.Sprintf("%s has level 3 harm: %s", ch.Name, harms[0]),
		Label: "Does it bear on this roll?",
		Answers: []pane.Binding{
			pane.Bind("", forSameRoller(screen, tick), "y").WithHint("yes"),
			pane.Bind("", forSameRoller(screen, ifNot), "n").WithHint("no, roll"),
		},
	})
	return true
}

// assist is who helps with a roll.
type assist struct {
	on bool
	// helper is nil for the first who could help, and 0 for someone outside the campaign.
	helper *tracker.ID
}

// choose returns the helper among those who could: the zero value for an outsider.
func (a *assist) choose(helpers []tracker.Character) tracker.Character {
	if a.helper == nil && len(helpers) > 0 {
		return helpers[0]
	}
	for _, helper := range helpers {
		if helper.ID == *a.helper {
			return helper
		}
	}
	// An assist must never move to someone else's stress unseen.
	if a.helper != nil && *a.helper != 0 {
		*a = assist{}
		return a.choose(helpers)
	}
	return tracker.Character{}
}

func (a *assist) addTo(boosts *tracker.Boosts, helpers []tracker.Character) {
	if helper := a.choose(helpers); a.on {
		boosts.Assist, boosts.Helper = true, helper.Name
	}
}

func (a *assist) field(p *panel, helpers []tracker.Character) widget.Field {
	helper := a.choose(helpers)
	field := widget.Field{Key: "a", Name: "Assist", Box: true, On: a.on, Pinned: true}
	switch {
	case helper.ID != 0:
		field.Text = canvas.Say(canvas.Plain, "Assist by "+string(helper.Name)).Clip(19)
	case len(helpers) > 0:
		field.Text = canvas.Say(canvas.Plain, "Assist, outsider")
	default:
		field.Text = canvas.Say(canvas.Plain, "Assist +1d")
	}
	field.Press = pane.Always(func() {
		a.on, a.helper = !a.on, &helper.ID
		if a.on && len(helpers) > 0 {
			p.form.Focus(field.Name)
			p.screen.Say("Left and right choose who helps.")
		}
	})
	field.Change = func(by int) error {
		if !a.on || len(helpers) == 0 {
			a.on, a.helper = !a.on, &helper.ID
			return nil
		}
		a.helper = new(widget.Cycle(append(characterIDs(helpers), 0), helper.ID, by))
		return nil
	}
	return field
}

func characterIDs(characters []tracker.Character) []tracker.ID {
	ids := make([]tracker.ID, len(characters))
	for i, ch := range characters {
		ids[i] = ch.ID
	}
	return ids
}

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

// fields returns a box for each offer that passes the test. addPush is called
// for a box that pays for a push, so that ticking it is enough.
func (b *boxes) fields(screen pane.Screen, roller tracker.Name, test func(tracker.Offer) bool, addPush func()) []widget.Field {
	var fields []widget.Field
	for _, box := range view.Boxes(screen.Table().Words(), roller, b.offered) {
		if test != nil && !test(box.Offer) {
			continue
		}
		field := widget.Tick("", box.Label, slices.Contains(b.ticked, box.Box), pane.Always(func() {
			if i := slices.Index(b.ticked, box.Box); i >= 0 {
				b.ticked = slices.Delete(slices.Clone(b.ticked), i, i+1)
				return
			}
			b.tick(box.Offer, addPush)
			screen.Say(view.Join(", ", box.Label+": "+box.Gives, box.When, box.Price) + ".")
		}))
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
		fields = append(fields, field)
	}
	return fields
}

func (b *boxes) tick(offer tracker.Offer, addPush func()) {
	// Special armor or a counter pays only once on a roll, so the newer tick takes the older one's place.
	for _, other := range b.offered {
		sameArmor := offer.Ability.SpecialArmor && other.Ability.SpecialArmor
		sameCounter := offer.Ability.Spends != "" && offer.Ability.Spends == other.Ability.Spends
		if (sameArmor || sameCounter) && other.Who == offer.Who {
			b.ticked = slices.DeleteFunc(slices.Clone(b.ticked), func(box tracker.Box) bool { return box == other.Box })
		}
	}
	b.ticked = append(slices.Clip(b.ticked), offer.Box)
	if offer.Ability.FreePush && addPush != nil {
		addPush()
	}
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

// withBoxKeys gives the boxes that have no key of their own !, @, # and so on, in order.
func withBoxKeys(fields []widget.Field) []widget.Field {
	n := 0
	for i, field := range fields {
		if field.Box && field.Key == "" {
			fields[i].Key = widget.BoxKey(n)
			n++
		}
	}
	return fields
}
