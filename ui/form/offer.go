package form

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/ui/words"
)

// trialDice are for trying a roll on a copy of the campaign. What it asks of teammates is the same for any dice.
var trialDice = tracker.Dice{Seed: "trial", Number: 1}

// offerIn tries a move for one character, and returns the part that a teammate has in it as their offer.
func offerIn(c tracker.Campaign, move tracker.Move, by, who tracker.Name) (tracker.Help, error) {
	tried := c
	event, err := tried.Roll(move, trialDice)
	if err != nil {
		return tracker.Help{}, err
	}
	needs := table.Needs(c, who, event)
	offer := needs[slices.IndexFunc(needs, func(need tracker.Help) bool { return need.By == by })]
	offer.State = tracker.HelpOffered
	return offer, nil
}

// AssistOffer returns one character's offer to assist another, with what that would cost. The names must be exact.
func AssistOffer(c tracker.Campaign, by, who tracker.Name) (tracker.Help, error) {
	action := tracker.Action{Who: who, Stakes: usualStakes, Boosts: tracker.Boosts{Helper: by}}
	return offerIn(c, c.Game.MainRoll(action), by, who)
}

// ProtectOffer is [AssistOffer] for resisting a teammate's next consequence, with whichever of some attributes costs most.
func ProtectOffer(c tracker.Campaign, by, who tracker.Name, attributes []tracker.Trait) (worst tracker.Help, err error) {
	for i, attribute := range attributes {
		against := FirstDealt(c, by, tracker.Consequence{For: who})
		offer, err := offerIn(c, tracker.Resist{Who: by, Base: tracker.Base{Trait: attribute}, Against: &against}, by, who)
		if err != nil {
			return offer, err
		}
		if i == 0 || offer.Share.Cost.Cmp(worst.Share.Cost) > 0 {
			worst = offer
		}
	}
	return worst, nil
}

// Withdraw ends whatever has been said of one character's help of some kind for another.
func Withdraw(c *tracker.Campaign, help tracker.Help) error {
	if _, found := c.FindHelp(help.Kind, help.By, help.For); !found {
		return fmt.Errorf("%s has no offer to %s", help.By, words.HelpDeed(help))
	}
	c.EndHelp(func(h tracker.Help) bool { return h.Kind == help.Kind && h.By == help.By && h.For == help.For })
	return nil
}

// Assistants lists the teammates whose offer to assist a character still stands, the first to offer first.
// One lapses if the assist would now cost more than it did then.
func Assistants(c tracker.Campaign, who tracker.Name) []tracker.Name {
	var names []tracker.Name
	for _, help := range offersTo(c, who, tracker.AssistHelp) {
		if now, err := AssistOffer(c, help.By, who); err == nil && table.IsOffered(c, now) {
			names = append(names, help.By)
		}
	}
	return names
}

func offersTo(c tracker.Campaign, who tracker.Name, kind tracker.HelpKind) []tracker.Help {
	return slices.DeleteFunc(c.OpenConversation().Help, func(help tracker.Help) bool {
		return help.For != who || help.Kind != kind || help.State != tracker.HelpOffered
	})
}

// FirstDealt makes a consequence that names nothing the first that is dealt, if any is: to
// whoever faces it, or to the teammate whom they protect.
func FirstDealt(c tracker.Campaign, facer tracker.Name, q tracker.Consequence) tracker.Consequence {
	whose := facer
	if q.For != "" {
		whose = q.For
	}
	if ch, err := c.Character(whose); err == nil && len(ch.Dealt) > 0 && !q.IsNamed() && q.Dealt == 0 {
		q.Dealt = 1
	}
	return q
}

// Protected returns the teammate whose first dealt consequence a character has offered to face, or "".
func Protected(c tracker.Campaign, by tracker.Name) tracker.Name {
	protector, err := c.Character(by)
	if err != nil {
		return "" // facing anything will refuse the name
	}
	for _, ch := range c.Characters {
		offer, _ := c.FindHelp(tracker.ProtectHelp, protector.Name, ch.Name)
		if offer.State == tracker.HelpOffered && len(ch.Dealt) > 0 && table.Faces(ch.Dealt[0]) == offer.Share.Faces {
			return ch.Name
		}
	}
	return ""
}

// HasNewOffer reports whether a teammate has made the player an offer, or changed one, between two states.
func HasNewOffer(before, after State) bool {
	return slices.ContainsFunc(after.Campaign.OpenConversation().Help, func(help tracker.Help) bool {
		was, _ := before.Campaign.FindHelp(help.Kind, help.By, help.For)
		return help.For == after.Character.Name && help.State == tracker.HelpOffered && !reflect.DeepEqual(was, help)
	})
}
