package view

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
)

func tellResist(s *Story, e tracker.Event) {
	tellRoll(s, e)
	r := e.Roll
	s.Subject = "Resist " + r.Pool().String()
	s.Deed = plain(Join(" ", "resists with", string(r.Trait), r.Pool().String()))
	s.Verdict = Price(e.Marks[0].Cost)
	s.Meaning = "The consequence is reduced or avoided."
	chances := Decimal(r.Odds.MeanCost) + ", trauma " + Percent(r.Odds.Trauma)
	s.Before, s.BeforeShort = "mean cost "+chances, "mean "+chances
}

func paidForResist(e tracker.Event) string { return "resisting with " + rolledWith(e) }

func lookAheadResist(p *Prospect, c tracker.Campaign, move tracker.Move) error {
	run, err := c.Repeat(move, 4)
	p.NextResists = run.Trauma
	return err
}

func describeResist(f *Forecast) {
	f.Costs = costRows(f.Preview, "trauma")
	cost := plain(fmt.Sprintf("Stress %d, mean cost ", f.Sheet.Stress)).Add(Strong, Decimal(f.Odds.MeanCost))
	f.Facts = []Fact{{cost, perilFigure("Trauma", f.Odds.Trauma), Vital}}
	f.Several = traumaSeries(f.Run)
	if next := f.NextResists; next != nil && f.Several.Rows == nil {
		chances := Join("  ", Percent(next[1]), Percent(next[2]), Percent(next[3]))
		f.Facts = append(f.Facts, Fact{Say(Faint, "In 2, 3, 4 resists"), plain(chances), Major})
	}
}
