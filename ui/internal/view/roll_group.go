package view

import "github.com/fitd-cli/fitd/tracker"

func tellGroup(s *Story, e tracker.Event) {
	tellRoll(s, e)
	r := e.Roll
	s.Subject = Join(" ", "Group", string(r.Trait))
	s.Deed = plain(Join(" ", "leads a group", string(r.Trait)) + ", " + string(r.Position))
	s.Meaning = actionMeaning(r.Stakes, r.Outcome)
	trauma := Percent(r.Odds.Trauma)
	s.Before = successChances(r.Odds) + ", leader's trauma " + trauma
	s.BeforeShort = "4+ " + Percent(r.Odds.FourPlus()) + ", trauma " + trauma
}

func paidForGroup(e tracker.Event) string { return Join(" ", "leading a group", string(e.Roll.Trait)) }

func describeGroup(f *Forecast) {
	var pools []string
	for _, thrown := range f.Throws {
		pools = append(pools, thrown.Pool.String())
	}
	f.Dice, f.From = Join(" ", pools...), string(f.Trait)
	f.Outcomes, f.Headline = outcomeRows(f.Odds), headline(f.Odds)
	f.Costs = costRows(f.Preview, "trauma")
	cost := plain("Leader's mean cost ").Add(Strong, Decimal(f.Odds.MeanCost))
	f.Facts = []Fact{{cost, perilFigure("Trauma", f.Odds.Trauma), Vital}}
	f.Several = successSeries(f.Run)
}
