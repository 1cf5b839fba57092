package tracker

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

// Phase is the part of the game being played. It is "" until one is started.
type Phase string

// The phases.
const (
	Score    Phase = "score"
	Downtime Phase = "downtime"
)

// StartScore restores all armor and every use of an ability, and clears everyone's load.
func (c *Campaign) StartScore() (Event, error) {
	event := Event{Kind: ScoreStarted}
	for _, ch := range c.Characters {
		if c.OwesForVice(ch) {
			event.Warnings = append(event.Warnings, c.Game.Words.Sayf(
				"%s neither indulged their vice nor skipped it, which costs %d stress", ch.Name, len(ch.Traumas)))
		}
	}
	c.restoreUses()
	c.updateEveryone(func(ch *Character) {
		ch.restoreArmor("")
		ch.Sated, ch.Load, ch.Items = false, 0, nil
	})
	c.EntanglementsDue = 0
	return c.startPhase(Score, event), nil
}

func (c *Campaign) restoreUses() {
	c.Abilities = withUsesRestored(c.Abilities)
	c.updateEveryone(func(ch *Character) { ch.Abilities = withUsesRestored(ch.Abilities) })
}

// StartDowntime restores special armor, and gives everyone their activities afresh.
func (c *Campaign) StartDowntime() (Event, error) {
	event := Event{Kind: DowntimeStarted}
	if c.Phase == Downtime {
		event.Warnings = []string{"it was already downtime: this ends that one, and starts another"}
		c.restoreUses()
	}
	return c.startDowntime(event), nil
}

func (c *Campaign) startDowntime(event Event) Event {
	c.updateEveryone(func(ch *Character) { ch.restoreArmor(SpecialArmor) })
	c.EntanglementsDue = 0
	if c.Game.hasEntanglements() {
		c.EntanglementsDue = 1
	}
	return c.startPhase(Downtime, event)
}

// startPhase ends the last phase and drops what was left over from it. Then it resets counters.
func (c *Campaign) startPhase(phase Phase, event Event) Event {
	event = c.applyClausesAt(c.Phase.end(), event)
	c.Phase, c.AtWar, c.Conversation = phase, false, Conversation{}
	c.updateEveryone(func(ch *Character) {
		ch.SetUp = ""
		ch.ResistModifiers, ch.FurtherResistModifiers, ch.Activities, ch.Trained = nil, nil, nil, nil
		ch.Raisable, ch.OpenRoll = Raisable{}, PartGrades{}
		ch.SkippedVice, ch.Overindulged = false, false
		ch.Sated, ch.SatedNext = ch.Sated || ch.SatedNext, false
	})
	for _, counter := range c.Game.Counters {
		if counter.ResetAt != phase {
			continue
		}
		// A counter of the crew is reset on the first pass, and later passes add 0 to it.
		for _, who := range c.Names() {
			target := counter.Start
			if counter.ResetTo != "" {
				target = min(c.count(who, counter.ResetTo), counter.highest())
			}
			event = c.applyAll(event, addCount{who, counter.Name, target - c.count(who, counter.Name)})
		}
	}
	return c.applyClausesAt(phase.start(), event)
}

// clausesAt lists the clauses that change a counter at a moment.
func (c Campaign) clausesAt(moment Moment) []heldClause {
	return lists.Filter(c.everyClause(), func(held heldClause) bool {
		return held.At == moment && (held.IfNo == "" || c.count(held.owner, held.IfNo) == 0)
	})
}

func (c *Campaign) applyClausesAt(moment Moment, event Event) Event {
	for _, held := range c.clausesAt(moment) {
		event = c.applyClause(held, event)
	}
	return c.withWords(event)
}

// applyClause changes the counter that a clause names, and credits the ability if that moved it.
// A clause of the crew's changes a personal counter for everyone.
func (c *Campaign) applyClause(held heldClause, event Event) Event {
	counter, _ := c.counter(held.Counter)
	before := len(event.Changes)
	for _, ch := range c.Characters {
		if !ch.CanAct() || held.owner != "" && held.owner != ch.Name {
			continue
		}
		if event = c.applyAll(event, addCount{ch.Name, held.Counter, held.Amount}); !counter.Personal {
			break
		}
	}
	if len(event.Changes) > before {
		event.Changes = slices.Insert(event.Changes, before, held.credit())
	}
	return event
}

func (h heldClause) credit() Change {
	return Change{Kind: AbilityChange, Who: h.owner, Subject: h.name()}
}

func (g Game) hasEntanglements() bool { return len(g.Entanglements) > 0 && g.hasReading(Entanglement) }

// oweEntanglements changes how many entanglements are still to be rolled.
type oweEntanglements struct{ more int }

func (o oweEntanglements) apply(c *Campaign, _ *Event) {
	c.EntanglementsDue = min(max(c.EntanglementsDue+o.more, 0), maxCount)
}
