package tracker

import "fmt"

// Phase is the part of the game being played. It is "" until a table starts one.
type Phase string

// The phases.
const (
	Score    Phase = "score"
	Downtime Phase = "downtime"
)

// StartScore restores all armor and every use of an ability.
func (c *Campaign) StartScore() (Event, error) {
	c.Abilities = withUsesRestored(c.Abilities)
	c.editEveryone(func(ch *Character) {
		ch.restoreArmor("")
		ch.Abilities, ch.Sated = withUsesRestored(ch.Abilities), false
	})
	c.EntanglementsDue = 0
	return c.startPhase(Score, ScoreStarted), nil
}

// StartDowntime restores special armor, and gives everyone their activities afresh.
func (c *Campaign) StartDowntime() (Event, error) {
	c.editEveryone(func(ch *Character) { ch.restoreArmor(SpecialArmor) })
	c.EntanglementsDue = 0
	if c.Game.hasEntanglements() {
		c.EntanglementsDue = 1
	}
	return c.startPhase(Downtime, DowntimeStarted), nil
}

// startPhase drops what was left over from the last phase, and resets counters.
func (c *Campaign) startPhase(phase Phase, kind Kind) Event {
	c.Phase = phase
	c.editEveryone(func(ch *Character) {
		ch.SetUp, ch.ResistModifiers, ch.Raisable, ch.Standing = "", nil, Raisable{}, Standing{}
		ch.Activities, ch.SkippedVice, ch.Overindulged = nil, false, false
	})
	event := Event{Kind: kind}
	for _, counter := range c.Game.Counters {
		if counter.ResetAt != phase {
			continue
		}
		// The crew's counter is reset by the first character, and is then already right.
		for _, who := range c.Names() {
			target := counter.Start
			if counter.ResetTo != "" {
				target = min(c.count(who, counter.ResetTo), counter.highest())
			}
			event = c.applyAll(event, addCount{who, counter.Name, target - c.count(who, counter.Name)})
		}
	}
	return event
}

func (g Game) hasEntanglements() bool { return len(g.Entanglements) > 0 && g.hasReading(Entanglement) }

// oweEntanglements changes how many entanglements are still to be rolled.
type oweEntanglements struct{ more int }

func (o oweEntanglements) apply(c *Campaign, _ *Event) {
	c.EntanglementsDue = min(max(c.EntanglementsDue+o.more, 0), maxCount)
}

// Activity is a downtime activity: "vice", "train", or the reading of a fortune roll.
type Activity string

// FreeActivities is how many a character has in each downtime. More are never refused.
const FreeActivities = 2

func (a Activity) validate() error {
	known := []Activity{Activity(ViceRoll), Activity(Trained)}
	for _, rule := range readingRules() {
		if rule.isActivity {
			known = append(known, Activity(rule.reading))
		}
	}
	return oneOf("activity", a, known)
}

// doActivity counts an activity, if it is downtime.
type doActivity struct {
	who      Name
	activity Activity
}

func (d doActivity) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(d.who)
	if c.Phase != Downtime || len(ch.Activities) == maxActivities {
		return
	}
	ch.Activities = appended(ch.Activities, d.activity)
	c.put(ch)
	done := len(ch.Activities)
	e.Changes = append(e.Changes, Change{
		Kind: ActivityChange, Who: d.who, Subject: Name(d.activity), Before: done - 1, After: done,
	})
}

// Train spends a downtime activity on XP: 1, or 2 for a crew that has the training.
func (c *Campaign) Train(who, track Name, xp int) (Event, error) {
	ch, err := c.livingCharacter(who)
	if err = firstError(err, within("XP from training", xp, 1, 2)); err != nil {
		return Event{}, err
	}
	var tracks []Name
	for _, count := range c.Counts(ch) {
		if count.Advance {
			tracks = append(tracks, count.Name)
		}
	}
	if len(tracks) == 0 {
		return Event{}, fmt.Errorf("%s has no XP tracks to train", c.Game.Name)
	}
	if track, err = Match("XP track", track, tracks); err != nil {
		return Event{}, err
	}
	event := Event{Kind: Trained, Who: ch.Name, Subject: track}
	return c.applyAll(event, doActivity{ch.Name, Activity(Trained)}, addCount{ch.Name, track, xp}), nil
}
