package view

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

func tellResist(s *Story, e tracker.Event) {
	tellRoll(s, e)
	r := e.Roll
	s.Subject = e.Words.Say("Resist ") + r.Pool().String()
	verb := e.Words.Say("resists with")
	s.Deed = plain(Join(" ", protecting(e.Consequence), verb, string(r.Trait), r.Pool().String()))
	s.Verdict = Price(e.Words, e.Marks[0].Cost)
	s.Meaning = whatIsLeft(e)
	if i := slices.IndexFunc(e.Changes, isGrade); i >= 0 && e.Consequence == nil {
		s.Meaning = "The " + string(e.Changes[i].Subject) + " improves a step."
	}
	s.tellOdds("mean cost "+Decimal(r.Odds.MeanCost), "mean "+Decimal(r.Odds.MeanCost))
	s.tellRisk("trauma", r.Odds.Trauma)
}

func paidForResist(e tracker.Event) string {
	if q := e.Consequence; q != nil && q.For != "" {
		return "protecting " + string(q.For) + " with " + rolledWith(e)
	}
	return e.Words.Say("resisting with ") + rolledWith(e)
}

func lookAheadResist(p *Prospect, c tracker.Campaign, move tracker.Move) error {
	run, err := c.Repeat(move, 4)
	if p.NextResists = run.Trauma; err != nil || p.Consequence == nil {
		return err
	}
	whole := *p.Consequence
	whole.Avoid = whole.Avoid && len(whole.Armor) > 0 // only armor could still avoid it
	taken, err := c.Face(p.Sheet.Name, whole)         // on our own copy of the campaign
	p.Unresisted = taken.Changes
	return err
}

func describeResist(f *Forecast) {
	f.Costs = costRows(f.Preview, f.Words.Say("trauma"))
	cost := ownStress(f.Preview).Add(Plain, ", mean cost ").Add(Strong, Decimal(f.Odds.MeanCost))
	f.Facts = []Fact{{cost, perilFigure(f.Words.Say("Trauma"), f.Odds.Trauma), Vital}}
	if i := slices.IndexFunc(f.Unresisted, isHarm); i >= 0 {
		taken := JoinText(" ", Say(Faint, f.Words.Say("If not resisted:")), ChangeText(f.Unresisted[i]))
		f.Facts = append(f.Facts, Fact{Label: taken, Weight: Major})
	}
	f.Several = traumaSeries(f.Words, f.Run)
	if next := f.NextResists; next != nil && f.Several.Rows == nil {
		chances := Join("  ", Percent(next[1]), Percent(next[2]), Percent(next[3]))
		f.Facts = append(f.Facts, Fact{Say(Faint, f.Words.Say("In 2, 3, 4 resists")), plain(chances), Major})
	}
}
