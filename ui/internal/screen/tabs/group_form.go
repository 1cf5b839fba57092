package tabs

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

func (t *groupTab) fields(players, helpers []tracker.Character, setup tracker.Setup) []widget.Field {
	table, approach := t.table(), &t.set.approach
	c := table.Campaign
	ch, _ := live.Find(c, t.editing)
	share, bonus := t.shareOf(ch.ID), &approach.bonus
	if ch.ID != players[0].ID {
		bonus = &share.bonus
	}

	fields := approach.fields(t.screen, c.Game.Actions())
	if len(players) > 1 {
		text := canvas.Say(canvas.Faint, "boxes: ").Then(canvas.Say(canvas.Bold, string(ch.Name)).Clip(8))
		whose := widget.Choice("m", "Whose push and harm", text, &t.editing, characterIDs(players))
		fields = append(fields, pinnedInLine(whose))
	}
	// Another player's own abilities show when the boxes are that player's.
	isTheirs := func(offer tracker.Offer) bool {
		isOwner := func(player tracker.Character) bool { return player.Name == offer.Who }
		return offer.Who == ch.Name || !slices.ContainsFunc(players, isOwner) || offer.Name == tracker.SetUpBox
	}
	fields = slices.Concat(fields,
		share.boostFields(t.screen),
		[]widget.Field{t.assistField(helpers)},
		t.memberFields(setup),
		t.guestFields(),
		share.harmFields(c, ch),
		share.pushToActField(c, ch),
		t.boxes.fields(t.screen, ch.Name, isTheirs, share.addPush),
		[]widget.Field{otherDice(bonus)},
	)
	// A crew that has the ability needs no box for it.
	if t.synchronized || !setup.Synchronized {
		fields = append(fields, widget.Toggle("", "Synchronized", &t.synchronized))
	}
	return withBoxKeys(fields)
}

// assistField gives the one assist to the player whose boxes are showing.
func (t *groupTab) assistField(helpers []tracker.Character) widget.Field {
	field := t.assist.field(&t.panel, helpers)
	field.On = t.assist.on && t.assisted == t.editing
	press, change := field.Press, field.Change
	field.Press = func() error {
		t.assist.on, t.assisted = field.On, t.editing
		return press()
	}
	field.Change = func(by int) error {
		t.assist.on, t.assisted = field.On, t.editing
		return change(by)
	}
	return field
}

func (t *groupTab) memberFields(setup tracker.Setup) []widget.Field {
	var fields []widget.Field
	for _, ch := range t.table().Teammates() {
		field := widget.Tick("", string(ch.Name)+" follows", t.follows(ch.ID), pane.Always(func() {
			t.joins[ch.ID] = !t.follows(ch.ID)
		}))
		field.Text = canvas.Say(canvas.Plain, string(ch.Name)).Clip(10)
		for _, throw := range setup.Throws {
			if throw.Who == ch.Name {
				field.Text = field.Text.Add(canvas.Faint, " "+throw.Pool.String())
			}
		}
		share, rating := t.shareOf(ch.ID), int(ch.Ratings[t.set.approach.base.Trait])
		field.Focus = func() { t.editing = ch.ID }
		field.Add = func(by int) error { return otherDice(&share.bonus).Change(by) }
		field.Digit = func(dice int) error {
			share.bonus = dice - rating
			return nil
		}
		fields = append(fields, field.At(widget.InLine))
	}
	return fields
}

// guestFields returns a pool for each member who has no sheet, and the way to add one.
func (t *groupTab) guestFields() []widget.Field {
	var fields []widget.Field
	for i := range t.guests {
		guest := widget.Number("", fmt.Sprint("Guest ", i+1), &t.guests[i], 0, roller.MaxPool)
		guest.Text, guest.Add = widget.Labelled("Guest", t.guests[i]), guest.Change
		guest.Digit = func(dice int) error {
			t.guests[i] = roller.Pool(dice)
			return nil
		}
		guest.Remove = pane.Always(func() { t.guests = slices.Delete(t.guests, i, i+1) })
		fields = append(fields, guest.At(widget.InLine))
	}
	add := widget.Button("g", "Add a guest", pane.Always(func() {
		t.guests = append(t.guests, 1)
		t.form.Focus(fmt.Sprint("Guest ", len(t.guests)))
		t.screen.Say("A digit sets the guest's dice, and x removes them.")
	}))
	add.Text = canvas.Say(canvas.Plain, "Guest")
	return append(fields, add.At(widget.InLine))
}
