package laws

import (
	"reflect"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

// checkNewOffers takes up each offer of help that has just been made, and compares what the helper pays with what they are told.
func (p *player) checkNewOffers(r result) {
	c := r.after
	if !reflect.DeepEqual(r.before.Characters, c.Characters) {
		return // an offer that comes back with a character has the figures of when it was made
	}
	for _, offer := range c.OpenConversation().Help {
		was, _ := r.before.FindHelp(offer.Kind, offer.By, offer.For)
		if reflect.DeepEqual(was, offer) || offer.Kind != tracker.AssistHelp && offer.Kind != tracker.ProtectHelp {
			continue
		}
		costsAsTold := func(move tracker.Move) bool {
			all := p.futuresOfMove(c, move)
			cost := all.mean(func(f future) float64 { return float64(f.costTo(offer.By)) })
			trauma := all.chanceThat(func(f future) bool { return f.traumatizes(offer.By) })
			return isFigure(words.Decimal(offer.Share.Cost), cost) && isFigure(words.Percent(offer.Share.Trauma), trauma)
		}
		if !slices.ContainsFunc(waysToTakeUp(c, offer), costsAsTold) {
			p.Fatalf("%v for %v, but it costs something else", words.HelpText(offer), words.ShareText(c.Game.Words, offer.Share))
		}
	}
}

// waysToTakeUp has a move for each attribute that a protector could resist with.
func waysToTakeUp(c tracker.Campaign, offer tracker.Help) (moves []tracker.Move) {
	if offer.Kind == tracker.AssistHelp {
		action := tracker.Action{Who: offer.For, Boosts: tracker.Boosts{Helper: offer.By}}
		action.Stakes = tracker.Stakes{Position: tracker.Risky, Effect: tracker.Standard}
		return []tracker.Move{c.Game.MainRoll(action)}
	}
	against := tracker.Consequence{For: offer.For, Dealt: min(len(must(c.Character(offer.For)).Dealt), 1)}
	for _, attribute := range c.Game.AttributeNames() {
		moves = append(moves, tracker.Resist{Who: offer.By, Base: tracker.Base{Trait: attribute}, Against: &against})
	}
	return moves
}
