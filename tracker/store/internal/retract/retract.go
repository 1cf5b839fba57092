// Package retract takes one entry out of a campaign's past. That entry is the target.
// The sheets are rebuilt from those before the target, by making each later entry's
// changes on them in turn. No rule is run again, so later rolls keep their results.
//
// Its refusals name entries by number and never name a clock, since a guest may read them.
package retract

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
)

// DoneEntry is an entry that has not been undone, with the campaign just before and after it.
type DoneEntry struct {
	tracker.Entry
	Before, After tracker.Campaign
}

// Apply makes the campaign what it would be without the target. Later has every entry after that, oldest first.
func Apply(c *tracker.Campaign, target DoneEntry, later []DoneEntry) (tracker.Event, error) {
	if target.Kind == tracker.EntryRetracted {
		return tracker.Event{}, fmt.Errorf("entry %d is itself a retraction: undo it, or make the change again", target.ID)
	}
	later = withoutRetracted(later)
	rebuilt := target.Before
	// outOfRange is the entry that made the rebuilt sheets invalid. A later one may make them valid again.
	var outOfRange int64
	for _, entry := range later {
		if entry.Retracts == target.ID {
			return tracker.Event{}, fmt.Errorf("entry %d has already been retracted, by entry %d", target.ID, entry.ID)
		}
		r := replay{entry: entry}
		r.conflictIf(entry.restoresHealingChangedBy(target), restoredHealing)
		if rebuilt = r.campaign(rebuilt); r.conflict != "" {
			return tracker.Event{}, inTheWay(target, entry.ID, r.conflict)
		}
		if rebuilt.ValidateSheets() == nil {
			outOfRange = 0
		} else if outOfRange == 0 {
			outOfRange = entry.ID
		}
	}
	if outOfRange != 0 {
		return tracker.Event{}, inTheWay(target, outOfRange, "a number would leave its range, or a name would no longer fit")
	}

	// The first character replaced the blank sheet. Bring that back only if no other character is left.
	if target.Kind == tracker.CharacterAdded && target.Before.Blank() && len(rebuilt.Characters) > 1 {
		rebuilt.Characters = rebuilt.Characters[1:]
	}
	rebuilt.Active, rebuilt.Conversation = activeIn(rebuilt, *c), c.Conversation
	event := eventFor(target, *c, rebuilt)
	*c = rebuilt
	return event, nil
}

// restoresHealingChangedBy reports whether an entry faced harm that was already marked, and so
// went back to an earlier healing clock, on a sheet whose healing clock the target changed.
func (e DoneEntry) restoresHealingChangedBy(target DoneEntry) bool {
	return e.Consequence != nil && slices.ContainsFunc(e.Changes, func(change tracker.Change) bool {
		ch, err := e.After.Character(change.Who)
		before, _ := target.Before.CharacterWithID(ch.ID)
		after, _ := target.After.CharacterWithID(ch.ID)
		return err == nil && change.Kind == tracker.HealChange && before.Healing != after.Healing
	})
}

func inTheWay(target DoneEntry, later int64, why string) error {
	return errors.New(target.Words.Sayf("entry %d cannot be retracted, because entry %d rests on it: "+why, target.ID, later))
}

// withoutRetracted leaves out each retraction together with its target, since the two cancel out.
func withoutRetracted(entries []DoneEntry) []DoneEntry {
	return slices.DeleteFunc(slices.Clone(entries), func(entry DoneEntry) bool {
		return slices.ContainsFunc(entries, func(other DoneEntry) bool {
			return other.Retracts == entry.ID || entry.Retracts == other.ID
		})
	})
}

// activeIn returns the name in c of from's active character. If c lacks them, it returns c's first.
func activeIn(c, from tracker.Campaign) tracker.Name {
	active := from.Characters[max(slices.Index(from.Names(), from.Active), 0)]
	if ch, found := find(c.Characters, characterID, active.ID); found {
		return ch.Name
	}
	return c.Characters[0].Name
}

// eventFor records the numbers that a retraction moves.
func eventFor(target DoneEntry, before, after tracker.Campaign) tracker.Event {
	e := tracker.Event{
		Kind: tracker.EntryRetracted, Retracts: target.ID, Subject: tracker.Name(target.Kind),
		Secret: target.Secret, Words: after.Game.Words,
		Changes: countChanges("", before.CrewCounts(), after.CrewCounts()),
	}
	for _, ch := range after.Characters {
		was, found := find(before.Characters, characterID, ch.ID)
		if !found {
			continue
		}
		mark := tracker.Mark{Who: ch.Name, Cost: ch.Stress - was.Stress, Before: was.Stress, After: ch.Stress}
		switch {
		case ch.ID == target.WhoID:
			e.Marks = slices.Insert(e.Marks, 0, mark)
		case mark.Cost != 0:
			e.Marks = append(e.Marks, mark)
		}
		e.Changes = append(e.Changes, countChanges(ch.Name, before.Counts(was), after.Counts(ch))...)
	}
	if len(e.Marks) > 0 {
		e.Who = e.Marks[0].Who
	}
	e.Tick = tickOf(target.ClockID, before, after)
	if i := slices.Index(target.After.ClockNames(), target.PriceTick.Clock); i >= 0 && target.After.Clocks[i].ID != target.ClockID {
		e.PriceTick = tickOf(target.After.Clocks[i].ID, before, after)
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

// tickOf returns how a clock has moved. One that was added or removed has no ticks.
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
