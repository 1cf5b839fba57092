package words

import (
	"fmt"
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
		f.Facts = append(f.Facts, Fact{Say(Faint, f.Words.Say("Trauma in 2/3/4 resists")), plain(chances), Major})
	}
}

// ConsequenceName says what a consequence is, before any reduction: "harm 2 Stabbed", "3 ticks on Alarm".
func ConsequenceName(q tracker.Consequence) string {
	switch {
	case q.Harm.Level > 0:
		return "harm " + HarmName(q.Harm)
	case q.Clock != "":
		return Count(q.Ticks, "tick") + " on " + string(q.Clock)
	case q.Ticks > 0:
		return Count(q.Ticks, "tick") + " on a secret clock"
	case q.Counter != "":
		return fmt.Sprintf("%s %+d", q.Counter, q.Amount)
	case q.Text != "":
		return QuoteNote(q.Text).String()
	default:
		return "a consequence"
	}
}

// whatIsLeft says what resisting or armor made of a consequence.
func whatIsLeft(e tracker.Event) string {
	q := e.Consequence
	switch {
	case q == nil || !q.Avoid && !q.IsNamed():
		return "The consequence is reduced or avoided."
	case !q.Avoid && q.Text != "":
		return "You face " + ConsequenceName(*q) + ", and reduce or avoid it."
	case leavesSomething(e):
		return "You face " + ConsequenceName(*q) + ", and reduce it."
	default:
		return "You face " + ConsequenceName(*q) + ", and avoid it."
	}
}

func leavesSomething(e tracker.Event) bool {
	return e.Tick.Ticks > 0 || slices.ContainsFunc(e.Changes, func(change tracker.Change) bool {
		return isHarm(change) || change.Kind == tracker.CountChange && change.Subject == e.Consequence.Counter
	})
}

func isHarm(change tracker.Change) bool { return change.Kind == tracker.HarmChange }

func isArmor(change tracker.Change) bool { return change.Kind == tracker.ArmorChange }

// protecting begins the deed of someone who faces a teammate's consequence.
func protecting(q *tracker.Consequence) string {
	if q == nil || q.For == "" {
		return ""
	}
	return "protects " + string(q.For) + " and"
}

func tellConsequenceTaken(s *Story, e tracker.Event) {
	q := e.Consequence
	s.Subject, s.Deed = "Consequence", plain(Join(" ", protecting(q), "takes", ConsequenceName(*q)))
	// Harm that lands in its own row needs no second telling, unless it kills.
	s.After = remainder(e, func(change tracker.Change) bool {
		return isHarm(change) && change.After == change.Before && !change.Kills()
	})
}

func tellArmorSpent(s *Story, e tracker.Event) {
	s.Subject, s.Deed = "Armor", plain("spends "+ArmorName(tracker.Armor(e.Subject)))
	s.After = remainder(e, isArmor)
	q := e.Consequence
	if q == nil {
		return
	}
	var boxes []string
	for _, box := range q.Armor {
		boxes = append(boxes, ArmorName(box))
	}
	spent := Join(" and ", boxes...)
	if q.Ability != "" {
		spent += " (" + string(q.Ability) + ")"
	}
	s.Deed = plain(Join(" ", protecting(q), "spends", spent, "against", ConsequenceName(*q)))
	if !leavesSomething(e) && (q.Avoid || q.Harm.Level > 0 || q.Counter != "") {
		s.After = slices.Insert(s.After, 0, Say(Good, "None is left"))
	}
}

// remainder lists what a consequence left on the clocks and sheets, but for what is already told.
func remainder(e tracker.Event, isTold func(tracker.Change) bool) []Text {
	var after []Text
	if e.Tick.Segments > 0 {
		after = append(after, ClockChange(e.Tick))
	}
	return append(after, Changes(e.Who, slices.DeleteFunc(slices.Clone(e.Changes), isTold))...)
}
