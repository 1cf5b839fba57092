package tabs

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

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
	helper := a.choose(helpers) // first, since it may turn the assist off
	if a.on {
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
