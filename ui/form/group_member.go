package form

import (
	"errors"
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/ui/words"
)

// joinedGroup returns a guest's part in a group that a teammate leads, if they have joined it or are being asked to.
func joinedGroup(s State) (part tracker.Help, found bool) {
	for _, help := range s.Campaign.OpenConversation().Help {
		isTheirs := s.IsGuest && help.Kind == tracker.JoinHelp && help.By == s.Character.Name
		if isTheirs && (help.State == tracker.HelpOffered || s.isBeingAsked(help)) {
			return help, true
		}
	}
	return tracker.Help{}, false
}

// joinOffer returns the player's offer to join a group with the pushes that a part has, and what those cost.
func joinOffer(s State, part tracker.Help) (tracker.Help, error) {
	member := tracker.Member{Who: s.Character.Name, Boosts: tracker.Boosts{Push: part.Push, PushEffect: part.PushEffect}}
	group := tracker.Group{Who: part.For, Stakes: usualStakes, With: []tracker.Member{member}}
	offer, err := table.OfferIn(s.Campaign, group, member.Who, part.For)
	offer.Push, offer.PushEffect = part.Push, part.PushEffect
	return offer, err
}

// fillMember is the form of someone who follows in a group. Each box changes their offer to the leader, who rolls.
func fillMember(d *Draft, s State) {
	part, isMember := joinedGroup(s)
	if !isMember {
		d.refuse(ErrNotOffered)
		return
	}
	roll, _ := s.weighingOf(part.For)
	d.Title = words.Join(" in ", fmt.Sprint(s.Character.Name, " follows ", part.For), string(roll.Setup.Trait))
	hasJoined := part.State == tracker.HelpOffered
	add := func(id FieldID, label string, isOn bool, changed tracker.Help) {
		offer, err := joinOffer(s, changed)
		field := box(id, label, isOn, func(bool) (Step, error) { return offering(offer), err })
		if !isOn && err == nil {
			field.Text = words.JoinText(": ", field.Text, words.ShareText(s.Words(), offer.Share))
		}
		d.add(field)
	}
	if hasJoined {
		d.add(box(Join, "Join", true, func(bool) (Step, error) {
			part.State = tracker.HelpDeclined
			return converse("leaving a group", func(c *tracker.Campaign) error { return c.PutHelp(part) }), nil
		}))
	} else {
		add(Join, "Join", false, part)
	}
	if !s.Campaign.Game.NoPush {
		forADie, forEffect := part, part
		forADie.Push, forEffect.PushEffect = !part.Push, !part.PushEffect
		add(Push, "Push +1d", part.Push, forADie)
		add(PushEffect, "Push for effect", part.PushEffect, forEffect)
	}

	d.note(words.Vital, words.JoinText(" ", plain("Your share:"), words.ShareText(s.Words(), part.Share)))
	for _, throw := range roll.Setup.Throws {
		if throw.Who == s.Character.Name {
			d.Forecast.Pool = throw.Pool.String()
		}
	}
	d.commit.refusal = errors.New(string(part.For) + " leads, and rolls for the group")
}
