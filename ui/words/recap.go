package words

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/recap"
)

// Summary is a list under headings, such as the recap of a sitting. It may have no title.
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

// add leaves out a section with no points.
func (s *Summary) add(section Section) {
	if len(section.Points) > 0 {
		s.Sections = append(s.Sections, section)
	}
}

// Summarize puts a recap into words.
func Summarize(r recap.Recap) Summary {
	if r.From.IsZero() {
		return Summary{Title: "Nothing to recap yet"}
	}
	from, to := r.From.Local().Format("Monday 2 January 2006, 15:04"), r.To.Local().Format("15:04")
	summary := Summary{Title: "Recap of " + from + " to " + to}
	summary.add(crewSection(r))
	summary.add(clocksSection(r))
	for _, tally := range r.Characters {
		summary.Sections = append(summary.Sections, tallySection(r.Words, tally))
	}
	for _, kind := range slices.Sorted(maps.Keys(r.Parts)) {
		summary.add(partsSection(kind, r.Parts[kind]))
	}
	if r.Rolls > 0 {
		summary.Sections = append(summary.Sections, diceSection(r))
	}
	return summary
}

func crewSection(r recap.Recap) Section {
	s := Section{Heading: "The crew"}
	for _, e := range r.Turns {
		s.add(Join(": ", Join(" of ", ReadingName(e.Roll.Reading), Tell(e).Who), TurnResult(e), string(e.Note)))
	}
	for _, total := range r.Counts {
		if hasMoved(total) {
			s.add(countTotal(total))
		}
	}
	return s
}

// hasMoved reports whether a counter filled, or ended elsewhere than it began.
func hasMoved(total tracker.Change) bool { return total.Before != total.After || total.Filled > 0 }

// TurnResult says what came of one of a recap's turns.
func TurnResult(e tracker.Event) string { return ReadingLabel(e.Words, e.Roll.Setup, e.Roll.Outcome) }

// countTotal tells where a counter began and ended.
func countTotal(total tracker.Change) string {
	text := fmt.Sprintf("%s %d → %d", CounterName(total.Subject), total.Before, total.After)
	switch {
	case total.Filled > 0 && isXP(total):
		return text + ", with " + Count(total.Filled, "advance")
	case total.Filled > 0:
		return text + ", filled " + Count(total.Filled, "time")
	default:
		return text
	}
}

func clocksSection(r recap.Recap) Section {
	s := Section{Heading: "Clocks"}
	for _, k := range r.Clocks {
		point := ClockChange(k).String()
		if sort := ClockSort(k.Danger, k.Secret); sort != "" {
			point += " (" + sort + ")"
		}
		s.add(point)
	}
	return s
}

func diceSection(r recap.Recap) Section {
	s := Section{Heading: "The dice: " + Count(r.Rolls, "roll") + " of action, group and fortune"}
	if r.Parts != nil {
		s.Heading = "The dice: " + Count(r.Rolls, "roll") + ", each by its best die"
	}
	for _, outcome := range roller.Outcomes() {
		expected := Decimal(r.Expected[outcome])
		s.add(fmt.Sprintf("%s: %d rolled, %s expected", Title(outcome), r.Rolled[outcome], expected))
	}
	return s
}

func tallySection(w tracker.Words, t recap.Tally) Section {
	paid, cleared := StressTotals(t)
	s := Section{Heading: w.Sayf("%s: paid %d stress", t.Name, paid)}
	if cleared > 0 {
		s.Heading += fmt.Sprint(", cleared ", cleared)
	}
	for _, p := range t.Payments {
		s.add(paymentPoint(t.Name, p))
	}
	for _, harm := range WorstFirst(t.Harm) {
		s.add(fmt.Sprintf("Took level %d harm: %s", harm.Level, harm.Text))
	}
	if t.LevelsHealed > 0 {
		s.add("Healed: all harm dropped " + Count(t.LevelsHealed, "level"))
	}
	for _, harm := range WorstFirst(t.Cleared) {
		s.add("Healed: " + string(harm.Text))
	}
	for _, name := range t.Traumas {
		s.add(w.Say("Trauma: ") + TraumaName(name))
	}
	if t.Passed > 0 {
		s.add(w.Say("Trauma: ") + Count(t.Passed, "time"))
	}
	if t.Retired {
		s.add(w.Say("Retired"))
	}
	for _, e := range t.Bargains {
		s.add(Join(": ", "Devil's bargain on "+rolledWith(e), string(e.Note)))
	}
	for _, attribute := range slices.Sorted(maps.Keys(t.XP)) {
		s.add(Join(" ", fmt.Sprint(t.XP[attribute]), string(attribute), "XP from desperate rolls"))
	}
	for _, total := range t.Counts {
		if hasMoved(total) && !isOnlyDesperateXP(t, total) {
			s.add(countTotal(total))
		}
	}
	return s
}

// isOnlyDesperateXP reports whether the line on desperate rolls has told all that a counter did.
func isOnlyDesperateXP(t recap.Tally, total tracker.Change) bool {
	for attribute, xp := range t.XP {
		if tracker.SameName(string(attribute)+" XP", CounterName(total.Subject)) {
			return xp == total.Amount && total.Filled == 0
		}
	}
	return false
}

func paymentPoint(who tracker.Name, p recap.Payment) string {
	point := fmt.Sprint("Paid ", p.Stress, " ", PaidFor(p, who))
	if p.Stress < 0 {
		point = fmt.Sprint("Cleared ", -p.Stress, " ", PaidFor(p, who))
	}
	if p.Assist || isGroupMember(p, who) {
		return point // the note is the roller's
	}
	return Join(": ", point, string(p.Event.Note))
}

// StressTotals adds up what a character paid, and what they cleared.
func StressTotals(t recap.Tally) (paid, cleared tracker.Stress) {
	for _, p := range t.Payments {
		paid += max(p.Stress, 0)
		cleared += max(-p.Stress, 0)
	}
	return paid, cleared
}

// PaidFor says what stress was paid for: "pushing Prowl".
func PaidFor(p recap.Payment, payer tracker.Name) string {
	if p.Assist {
		return "assisting " + string(p.Event.Who)
	}
	if isGroupMember(p, payer) {
		return "in " + string(p.Event.Who) + "'s group " + rolledWith(p.Event)
	}
	if paidFor := wordingOf(p.Event.Kind).paidFor; paidFor != nil {
		return paidFor(p.Event)
	}
	return "by hand"
}

// isGroupMember reports whether the payer followed someone else's lead.
func isGroupMember(p recap.Payment, payer tracker.Name) bool {
	if p.Event.Roll == nil {
		return false
	}
	return slices.ContainsFunc(p.Event.Roll.Throws[1:], func(t tracker.Throw) bool { return t.Who == payer })
}

// rolledWith names a roll's trait or, if it had none, its pool.
func rolledWith(e tracker.Event) string {
	if e.Roll.Trait == "" {
		return e.Roll.Pool().String()
	}
	return string(e.Roll.Trait)
}
