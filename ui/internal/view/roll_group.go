package view

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

func tellGroup(s *Story, e tracker.Event) {
	tellRoll(s, e)
	r := e.Roll
	s.Subject = Join(" ", "Group", string(r.Trait))
	s.Deed = inPosition(Join(" ", "leads a group", string(r.Trait)), r.Position)
	s.Meaning = actionMeaning(r.Stakes, r.Outcome)
	s.tellOdds(successChances(r.Odds), fourPlus(r.Odds))
	s.tellRisk("leader's trauma", r.Odds.Trauma)
}

func paidForGroup(e tracker.Event) string { return Join(" ", "leading a group", string(e.Roll.Trait)) }

func describeGroup(f *Forecast) {
	var pools []string
	for _, thrown := range f.Throws {
		pools = append(pools, thrown.Pool.String())
	}
	f.Dice, f.From = Join(" ", pools...), string(f.Trait)
	f.Outcomes, f.Headline = outcomeRows(f.Preview), headline(f.Odds)
	f.Costs = costRows(f.Preview, f.Words.Say("trauma"))
	cost := plain("Leader's mean cost ").Add(Strong, Decimal(f.Odds.MeanCost))
	f.Facts = []Fact{{cost, perilFigure(f.Words.Say("Trauma"), f.Odds.Trauma), Vital}}
	for player := range f.Throws {
		if isModified(f.Setup, player) {
			f.Facts = append(f.Facts, Fact{Label: plain(memberPool(f.Setup, player)), Weight: Useful})
		}
	}
	if len(f.UpFront) > 0 && f.UpFront[0].Cost > 0 {
		f.Facts = append(f.Facts, Fact{Label: ownStress(f.Preview).Add(Plain, " before the roll"), Weight: Useful})
	}
	f.Facts = append(f.Facts, stakesFacts(f.Setup)...)
	f.Several = successSeries(f.Words, f.Run)
}

// isModified reports whether a player's pool has more in it than their rating and dice added by hand.
func isModified(s tracker.Setup, player int) bool {
	for i, source := range sourcesOf(s, player) {
		if i > 0 && source.From != "other" {
			return true
		}
	}
	return false
}

// memberPool gives a member's dice, and where they come from if that is not plain: "Vey 2d (Prowl 1, push 1)".
func memberPool(s tracker.Setup, player int) string {
	text := fmt.Sprint(owner(s.Throws[player]), " ", s.Throws[player].Pool)
	if isModified(s, player) {
		text += " (" + listSources(sourcesOf(s, player)) + ")"
	}
	return text
}
