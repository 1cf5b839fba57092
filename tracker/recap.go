package tracker

import (
	"cmp"
	"slices"
	"time"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

// Recap sums up a stretch of the log.
type Recap struct {
	// From and To are zero if nothing happened.
	From, To   time.Time
	Characters []Tally
	// Rolls counts the action, group and fortune rolls.
	Rolls    int
	Rolled   map[roller.Outcome]int
	Expected map[roller.Outcome]odds.Fraction
}

// Tally is one character's share of a [Recap].
type Tally struct {
	Name     Name
	Payments []Payment
	// Traumas has "" for each one that was not named.
	Traumas  []Name
	Retired  bool
	Bargains []Event
	// XP is from desperate rolls, by attribute; "" is for bare pools.
	XP map[Trait]int
}

// Payment is stress paid for an event, or cleared by it if negative.
type Payment struct {
	Event  Event
	Stress Stress
	// Assist is set when the roll was a teammate's.
	Assist bool
}

// Recount sums up the entries that still stand, given oldest first.
func Recount(log []Entry) Recap {
	r := Recap{Rolled: map[roller.Outcome]int{}, Expected: map[roller.Outcome]odds.Fraction{}}
	for _, entry := range log {
		if entry.Undone {
			continue
		}
		e := entry.Event
		r.From, r.To = cmp.Or(r.From, entry.Time), entry.Time
		for i, mark := range e.Marks {
			r.addMark(e, mark, i > 0)
		}
		switch e.Kind {
		case ActionRoll, GroupRoll, FortuneRoll:
			r.addRoll(e)
		case TraumaNamed, TraumaRemoved, CharacterRenamed:
			r.amend(e)
		}
	}
	return r
}

func (r *Recap) find(who Name) int {
	return slices.IndexFunc(r.Characters, func(t Tally) bool { return t.Name == who })
}

func (r *Recap) tally(who Name) *Tally {
	if r.find(who) < 0 {
		r.Characters = append(r.Characters, Tally{Name: who, XP: map[Trait]int{}})
	}
	return &r.Characters[r.find(who)]
}

func (r *Recap) addMark(e Event, mark Mark, assist bool) {
	// Only stress that was there can be cleared.
	if stress := max(mark.Cost, -mark.Before); stress != 0 {
		t := r.tally(mark.Who)
		t.pay(Payment{e, stress, assist})
	}
	if mark.Trauma {
		t := r.tally(mark.Who)
		t.Traumas, t.Retired = append(t.Traumas, e.Subject), mark.Retires
	}
}

// pay counts boxes marked by hand, one key at a time, as one payment.
func (t *Tally) pay(p Payment) {
	byHand := func(p Payment) bool { return p.Event.Kind == StressChanged && p.Event.Note == "" }
	if last := len(t.Payments) - 1; last >= 0 && byHand(p) && byHand(t.Payments[last]) && p.Stress*t.Payments[last].Stress > 0 {
		t.Payments[last].Stress += p.Stress
		return
	}
	t.Payments = append(t.Payments, p)
}

func (r *Recap) addRoll(e Event) {
	r.Rolls++
	r.Rolled[e.Roll.Outcome]++
	for _, outcome := range roller.Outcomes() {
		r.Expected[outcome] = r.Expected[outcome].Add(e.Roll.Odds.Of(outcome))
	}
	if e.Roll.Bargain {
		t := r.tally(e.Who)
		t.Bargains = append(t.Bargains, e)
	}
	for _, throw := range e.Roll.Throws {
		if e.Roll.Position == Desperate && throw.Who != "" {
			r.tally(throw.Who).XP[e.Roll.Attribute]++
		}
	}
}

// amend carries a later naming, removal or renaming back into the tallies.
func (r *Recap) amend(e Event) {
	if e.Kind == CharacterRenamed {
		if i := r.find(e.Subject); i >= 0 {
			r.Characters[i].Name = e.Who
		}
		return
	}
	if r.find(e.Who) < 0 {
		return
	}
	t := r.tally(e.Who)
	if i := slices.Index(t.Traumas, ""); e.Kind == TraumaNamed && i >= 0 {
		t.Traumas[i] = e.Subject
	}
	if i := slices.Index(t.Traumas, e.Subject); e.Kind == TraumaRemoved && i >= 0 {
		t.Traumas, t.Retired = replace(t.Traumas, i), false
	}
}
