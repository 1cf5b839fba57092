// Package retract takes one entry out of a campaign's past. It starts from the
// sheets as they were before that entry, and makes each later entry's changes
// on them in turn. No rule is run again, so later rolls stand as they fell.
//
// Its refusals name entries by number and never name a clock, since a guest may read them.
package retract

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// Step is an entry that is done, with the campaign on either side of it.
type Step struct {
	tracker.Entry
	Before, After tracker.Campaign
}

// Apply makes the campaign what it would be without the slip. Later has every step since, oldest first.
func Apply(c *tracker.Campaign, slip Step, later []Step) (tracker.Event, error) {
	if slip.Kind == tracker.EntryRetracted {
		return tracker.Event{}, fmt.Errorf("entry %d is itself a retraction: undo it, or make the change again", slip.ID)
	}
	later = withoutRetracted(later)
	without := slip.Before
	// outOfRange is the entry since which the sheets without the slip have not been valid.
	var outOfRange int64
	for _, step := range later {
		if step.Retracts == slip.ID {
			return tracker.Event{}, fmt.Errorf("entry %d has already been retracted, by entry %d", slip.ID, step.ID)
		}
		r := replay{step: step}
		if without = r.campaign(without); r.conflict != "" {
			return tracker.Event{}, inTheWay(slip, step.ID, r.conflict)
		}
		if without.ValidateSheets() == nil {
			outOfRange = 0
		} else if outOfRange == 0 {
			outOfRange = step.ID
		}
	}
	if outOfRange != 0 {
		return tracker.Event{}, inTheWay(slip, outOfRange, "a number would leave its range, or a name would no longer fit")
	}

	// The blank sheet that a first character replaced is wanted back only in an empty crew.
	if slip.Kind == tracker.CharacterAdded && slip.Before.Blank() && len(without.Characters) > 1 {
		without.Characters = without.Characters[1:]
	}
	without.Active, without.Conversation = activeIn(without, *c), c.Conversation
	event := eventFor(slip, *c, without)
	*c = without
	return event, nil
}

func inTheWay(slip Step, entry int64, why string) error {
	return errors.New(slip.Words.Sayf("entry %d cannot be retracted, because entry %d rests on it: "+why, slip.ID, entry))
}

// withoutRetracted leaves out each step that another of them retracts, and that one too.
func withoutRetracted(steps []Step) []Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step Step) bool {
		return slices.ContainsFunc(steps, func(other Step) bool {
			return other.Retracts == step.ID || step.Retracts == other.ID
		})
	})
}

// activeIn returns the name that the active character of one campaign has in another, or else the first there.
func activeIn(c, from tracker.Campaign) tracker.Name {
	active := from.Characters[max(slices.Index(from.Names(), from.Active), 0)]
	if ch, found := find(c.Characters, characterID, active.ID); found {
		return ch.Name
	}
	return c.Characters[0].Name
}

// eventFor records the numbers that a retraction moves.
func eventFor(slip Step, before, after tracker.Campaign) tracker.Event {
	e := tracker.Event{
		Kind: tracker.EntryRetracted, Retracts: slip.ID, Subject: tracker.Name(slip.Kind),
		Secret: slip.Secret, Words: after.Game.Words,
		Changes: countChanges("", before.CrewCounts(), after.CrewCounts()),
	}
	for _, ch := range after.Characters {
		was, found := find(before.Characters, characterID, ch.ID)
		if !found {
			continue
		}
		mark := tracker.Mark{Who: ch.Name, Cost: ch.Stress - was.Stress, Before: was.Stress, After: ch.Stress}
		switch {
		case ch.ID == slip.WhoID:
			e.Marks = slices.Insert(e.Marks, 0, mark)
		case mark.Cost != 0:
			e.Marks = append(e.Marks, mark)
		}
		e.Changes = append(e.Changes, countChanges(ch.Name, before.Counts(was), after.Counts(ch))...)
	}
	if len(e.Marks) > 0 {
		e.Who = e.Marks[0].Who
	}
	e.Tick = tickOf(slip.ClockID, before, after)
	if i := slices.Index(slip.After.ClockNames(), slip.PriceTick.Clock); i >= 0 && slip.After.Clocks[i].ID != slip.ClockID {
		e.PriceTick = tickOf(slip.After.Clocks[i].ID, before, after)
	}
	return e
}

func countChanges(who tracker.Name, before, after []tracker.Count) []tracker.Change {
	var changes []tracker.Change
	for _, count := range after {
		if was, found := find(before, countName, count.Name); found && was.Value != count.Value {
			changes = append(changes, tracker.Change{
				Kind: tracker.CountChange, Who: who, Subject: count.Name,
				Amount: count.Value - was.Value, Before: was.Value, After: count.Value,
			})
		}
	}
	return changes
}

// tickOf returns how a clock has moved. One that has come or gone stands still.
func tickOf(id tracker.ID, before, after tracker.Campaign) tracker.Tick {
	was, wasThere := find(before.Clocks, clockID, id)
	now, isThere := find(after.Clocks, clockID, id)
	switch {
	case !wasThere:
		was = now
	case !isThere:
		now = was
	}
	from := min(was.Filled, now.Segments)
	return tracker.Tick{
		Clock: now.Name, Ticks: now.Filled - from, Before: from, After: now.Filled, Segments: now.Segments,
		Danger: now.Danger, Secret: was.Secret || now.Secret,
	}
}
