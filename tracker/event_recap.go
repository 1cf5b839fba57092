package tracker

import (
	"cmp"
	"slices"
	"time"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

// Recap sums up a stretch of the log.
type Recap struct {
	// From and To are zero if nothing happened.
	From, To   time.Time
	Characters []Tally
	// Rolls counts the rolls that have an outcome: not those for a cost, such as resisting.
	Rolls    int
	Rolled   map[roller.Outcome]int
	Expected map[roller.Outcome]odds.Fraction

	// Turns are the rolls that shaped the story: engagements, entanglements and incarcerations.
	Turns []Event
	// Clocks has each clock that was added or moved, from where it stood to where it ended.
	Clocks []Tick
	// Counts has the same for each of the crew's counters.
	Counts []Change
	// Parts sums up the rolls that are read in parts, by their kind.
	Parts map[Kind]PartsTally
	// Words are the game's.
	Words Words
}

// PartsTally compares the grades that were rolled with their odds.
type PartsTally struct {
	Rolled   map[Grade]int
	Expected GradeOdds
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

	// Harm is what they took, at the level where it landed, less what was then removed by hand.
	Harm []Harm
	// LevelsHealed counts the times that all their harm dropped a level, and
	// Cleared lists the harm that healed outright.
	LevelsHealed int
	Cleared      []Harm
	// Counts has each of their counters that moved. Its Filled counts advances.
	Counts []Change
	// Passed counts the traumas that were a passing state, and are not among Traumas.
	Passed int
}

// Payment is stress paid for an event, or cleared by it if negative. When the
// event is a teammate's and Assist is not set, it was paid as a member of a group.
type Payment struct {
	Event  Event
	Stress Stress
	// Assist is set when it was paid to help a teammate.
	Assist bool
}

// Recount sums up the entries that are not undone, given oldest first.
func Recount(log []Entry) Recap {
	r := recounter{
		Recap:   Recap{Rolled: map[roller.Outcome]int{}, Expected: map[roller.Outcome]odds.Fraction{}},
		tallyOf: map[Name]int{},
		clockOf: map[Name]int{},
	}
	for _, entry := range log {
		if entry.Undone {
			continue
		}
		r.From, r.To = cmp.Or(r.From, entry.Time), entry.Time
		if entry.Retracted || entry.Kind == EntryRetracted {
			r.add(onlyTotals(entry.Event))
		} else {
			r.add(entry.Event)
		}
	}
	return r.Recap
}

// onlyTotals keeps what an event did to counters and clocks. A slip and its
// retraction are no part of the story, but the totals pass through both.
func onlyTotals(e Event) Event {
	counts := lists.Filter(e.Changes, func(change Change) bool { return change.Kind == CountChange })
	e.Tick.Healed = 0
	return Event{Words: e.Words, Changes: counts, Tick: e.Tick, PriceTick: e.PriceTick}
}

// recounter follows names through the log, so that a rename keeps a tally and
// a name that is used again starts another.
type recounter struct {
	Recap
	// tallyOf and clockOf give a name's index in Characters and in Clocks.
	tallyOf, clockOf map[Name]int
}

func (r *recounter) add(e Event) {
	r.Words = cmp.Or(e.Words, r.Words)
	for _, mark := range e.Marks {
		r.addMark(e, mark)
	}
	for _, change := range e.Changes {
		r.addChange(e, change)
	}
	if ruleFor(e.Kind).hasOutcome {
		r.addRoll(e)
	}
	if e.Tick.Healed > 0 {
		r.tally(e.Who).LevelsHealed += e.Tick.Healed
	}
	if e.PriceTick.Clock != "" {
		r.addTick(Event{Tick: e.PriceTick})
	}
	if e.Tick.Clock != "" {
		r.addTick(e)
	}
	if e.Kind == HarmTaken && e.Changes == nil { // an entry of release 3 or earlier
		r.addChange(e, Change{Kind: HarmChange, Who: e.Who, Subject: e.Subject, After: int(e.Level)})
	}
	r.amend(e)
}

// tally returns a character's tally, and starts one if they have none.
func (r *recounter) tally(who Name) *Tally {
	if _, found := r.tallyOf[who]; !found {
		r.tallyOf[who] = len(r.Characters)
		r.Characters = append(r.Characters, Tally{Name: who, XP: map[Trait]int{}})
	}
	return &r.Characters[r.tallyOf[who]]
}

func (r *recounter) addMark(e Event, mark Mark) {
	// Only stress that was there can be cleared.
	if stress := max(mark.Cost, -mark.Before); stress != 0 {
		assist := e.Roll != nil && e.Roll.Assistant() == mark.Who
		r.tally(mark.Who).pay(Payment{e, stress, assist})
	}
	if mark.Passes {
		r.tally(mark.Who).Passed++
	} else if mark.Trauma {
		t := r.tally(mark.Who)
		t.Traumas, t.Retired = append(t.Traumas, e.Subject), mark.Retires
	}
}

// pay adds a payment. A run of boxes that were marked by hand, or cleared by hand, counts as one.
func (t *Tally) pay(p Payment) {
	isByHand := func(p Payment) bool { return p.Event.Kind == StressChanged && p.Event.Note == "" }
	if len(t.Payments) > 0 {
		last := &t.Payments[len(t.Payments)-1]
		sameDirection := (p.Stress > 0) == (last.Stress > 0)
		if isByHand(p) && isByHand(*last) && sameDirection {
			last.Stress += p.Stress
			return
		}
	}
	t.Payments = append(t.Payments, p)
}

func (r *recounter) addChange(e Event, change Change) {
	switch {
	case change.Kind == CountChange && change.Who == "":
		r.Counts = addToTotals(r.Counts, change)
	case change.Kind == CountChange:
		t := r.tally(change.Who)
		t.Counts = addToTotals(t.Counts, change)
	case change.Kind == HarmChange:
		t := r.tally(change.Who)
		t.Harm = append(t.Harm, Harm{HarmLevel(change.After), change.Subject})
	case change.Kind == HealChange && e.Consequence != nil:
		// Harm that was already marked has been lifted, and what is left of it follows.
		r.tally(change.Who).forgetHarm(Harm{HarmLevel(change.Before), change.Subject})
	case change.Kind == HealChange:
		t := r.tally(change.Who)
		t.Cleared = append(t.Cleared, Harm{HarmLevel(change.Before), change.Subject})
	}
}

// addToTotals adds a counter's change to its running total.
func addToTotals(totals []Change, change Change) []Change {
	i := slices.IndexFunc(totals, func(total Change) bool { return total.Subject == change.Subject })
	if i < 0 {
		return append(totals, change)
	}
	totals[i].After = change.After
	totals[i].Amount += change.Amount
	totals[i].Filled += change.Filled
	return totals
}

func (r *recounter) addTick(e Event) {
	name, tick := e.Tick.Clock, e.Tick
	if i, found := r.clockOf[e.Subject]; found && e.Kind == ClockSet {
		delete(r.clockOf, e.Subject)
		r.clockOf[name] = i
	}
	if i, found := r.clockOf[name]; found {
		tick.Before = min(r.Clocks[i].Before, tick.Segments)
		tick.Ticks = tick.After - tick.Before
		r.Clocks[i] = tick
	} else if e.Kind == ClockAdded || tick.After != tick.Before {
		r.clockOf[name] = len(r.Clocks)
		r.Clocks = append(r.Clocks, tick)
	}
	if e.Kind == ClockRemoved {
		delete(r.clockOf, name)
	}
}

func (r *recounter) addRoll(e Event) {
	roll := e.Roll
	r.Rolls++
	r.Rolled[roll.Outcome]++
	for _, outcome := range roller.Outcomes() {
		r.Expected[outcome] = r.Expected[outcome].Add(roll.Odds.Of(outcome))
	}
	r.addParts(e)
	if roll.Reading == Engagement || roll.Reading == Entanglement || roll.Reading == Incarceration {
		r.Turns = append(r.Turns, e)
	}
	for i, throw := range roll.Throws {
		if throw.Who == "" {
			continue
		}
		if throw.Boosts.Bargain || (i == 0 && roll.Bargain) {
			t := r.tally(throw.Who)
			t.Bargains = append(t.Bargains, e)
		}
		if roll.Position == Desperate {
			r.tally(throw.Who).XP[roll.Attribute]++
		}
	}
}

func (r *recounter) addParts(e Event) {
	for i, part := range e.Roll.Parts {
		if r.Parts == nil {
			r.Parts = map[Kind]PartsTally{}
		}
		tally, found := r.Parts[e.Kind]
		if !found {
			tally = PartsTally{map[Grade]int{}, GradeOdds{}}
			r.Parts[e.Kind] = tally
		}
		tally.Rolled[part.Grade]++
		for grade, chance := range e.Roll.Odds.Parts[i] {
			tally.Expected[grade] = tally.Expected[grade].Add(chance)
		}
	}
}

// amend carries a later naming, removal or renaming back into the tallies.
func (r *recounter) amend(e Event) {
	if i, found := r.tallyOf[e.Subject]; found && e.Kind == CharacterRenamed {
		delete(r.tallyOf, e.Subject)
		r.tallyOf[e.Who], r.Characters[i].Name = i, e.Who
	}
	if _, found := r.tallyOf[e.Who]; !found {
		return
	}
	t := r.tally(e.Who)
	switch e.Kind {
	case CharacterRemoved:
		delete(r.tallyOf, e.Who)
	case TraumaNamed:
		if i := slices.Index(t.Traumas, ""); i >= 0 {
			t.Traumas[i] = e.Subject
		}
	case TraumaRemoved:
		if i := slices.Index(t.Traumas, e.Subject); i >= 0 {
			t.Traumas, t.Retired = lists.Remove(t.Traumas, i), false
		}
	case HarmRemoved:
		t.forgetHarm(Harm{e.Level, e.Subject})
	}
}

func (t *Tally) forgetHarm(harm Harm) {
	if i := slices.Index(t.Harm, harm); i >= 0 {
		t.Harm = lists.Remove(t.Harm, i)
	}
}
