package view

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// Summary is the recap of a sitting, in words.
type Summary struct {
	Title    string
	Sections []Section
}

// Section is a heading and its points.
type Section struct {
	Heading string
	Points  []string
}

func (s *Section) add(point string) { s.Points = append(s.Points, point) }

// Summarize puts a recap into words.
func Summarize(r tracker.Recap) Summary {
	if r.From.IsZero() {
		return Summary{Title: "Nothing to recap yet"}
	}
	from, to := r.From.Local().Format("Monday 2 January 2006, 15:04"), r.To.Local().Format("15:04")
	summary := Summary{Title: "Recap of " + from + " to " + to}
	for _, tally := range r.Characters {
		summary.Sections = append(summary.Sections, tallySection(tally))
	}
	if r.Rolls > 0 {
		summary.Sections = append(summary.Sections, diceSection(r))
	}
	return summary
}

func diceSection(r tracker.Recap) Section {
	s := Section{Heading: "The dice: " + Count(r.Rolls, "roll") + " of action, group and fortune"}
	for _, outcome := range roller.Outcomes() {
		s.add(fmt.Sprintf("%s: %d rolled, %s expected", Title(outcome), r.Rolled[outcome], Decimal(r.Expected[outcome])))
	}
	return s
}

func tallySection(t tracker.Tally) Section {
	paid, cleared := StressTotals(t)
	s := Section{Heading: fmt.Sprintf("%s: paid %d stress", t.Name, paid)}
	if cleared > 0 {
		s.Heading += fmt.Sprint(", cleared ", cleared)
	}
	for _, p := range t.Payments {
		s.add(paymentPoint(p))
	}
	for _, name := range t.Traumas {
		s.add("Trauma: " + TraumaName(name))
	}
	if t.Retired {
		s.add("Retired")
	}
	for _, e := range t.Bargains {
		s.add(Join(": ", "Devil's bargain on "+rolledWith(e), string(e.Note)))
	}
	for _, attribute := range slices.Sorted(maps.Keys(t.XP)) {
		s.add(Join(" ", fmt.Sprint(t.XP[attribute]), string(attribute), "XP from desperate rolls"))
	}
	return s
}

func paymentPoint(p tracker.Payment) string {
	point := fmt.Sprint("Paid ", p.Stress, " ", PaidFor(p))
	if p.Stress < 0 {
		point = fmt.Sprint("Cleared ", -p.Stress, " ", PaidFor(p))
	}
	if p.Assist {
		return point // the note is the roller's
	}
	return Join(": ", point, string(p.Event.Note))
}

// StressTotals adds up what a character paid, and what they cleared.
func StressTotals(t tracker.Tally) (paid, cleared tracker.Stress) {
	for _, p := range t.Payments {
		paid += max(p.Stress, 0)
		cleared += max(-p.Stress, 0)
	}
	return paid, cleared
}

// PaidFor says what stress was paid for: "pushing Prowl".
func PaidFor(p tracker.Payment) string {
	if p.Assist {
		return "assisting " + string(p.Event.Who)
	}
	if paidFor := wordingOf(p.Event.Kind).paidFor; paidFor != nil {
		return paidFor(p.Event)
	}
	return "by hand"
}

// rolledWith names a roll's trait or, if it had none, its pool.
func rolledWith(e tracker.Event) string {
	if e.Roll.Trait == "" {
		return e.Roll.Pool().String()
	}
	return string(e.Roll.Trait)
}
