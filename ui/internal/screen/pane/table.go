package pane

import (
	"errors"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/internal/live"
)

// Table is the campaign as one screen sees it.
type Table struct {
	live.State
	// Character is the one that this screen is on.
	Character tracker.Character
	// Pinned is set when that is the screen's own, whoever is active.
	Pinned bool
	// WhatIf is a stress level that the player is trying in the odds.
	WhatIf *tracker.Stress
}

// Words returns the game's own words, through which all that speaks of stress or trauma goes.
func (t *Table) Words() tracker.Words { return t.Campaign.Game.Words }

// ForOdds returns the campaign that odds are worked out on.
func (t *Table) ForOdds() tracker.Campaign {
	if t.WhatIf != nil {
		// A level that the track no longer holds is passed over.
		if supposed, err := t.Campaign.Suppose(t.Character.Name, *t.WhatIf, t.Character.StressBoxes); err == nil {
			return supposed
		}
	}
	return t.Campaign
}

// Teammates lists the other characters who can still act.
func (t *Table) Teammates() []tracker.Character {
	var teammates []tracker.Character
	for _, ch := range t.Campaign.Characters {
		if ch.ID != t.Character.ID && ch.CanAct() {
			teammates = append(teammates, ch)
		}
	}
	return teammates
}

// OpenClocks lists the clocks that are not full and pass a test, oldest first.
func (t *Table) OpenClocks(test func(tracker.Clock) bool) []tracker.Clock {
	var open []tracker.Clock
	for _, clock := range t.Campaign.Clocks {
		if clock.Left() > 0 && test(clock) {
			open = append(open, clock)
		}
	}
	return open
}

// Latest returns the newest entry that still stands and passes a test.
func (t *Table) Latest(test func(tracker.Entry) bool) (entry tracker.Entry, found bool) {
	for _, e := range slices.Backward(t.Log) {
		if !e.Undone && test(e) {
			return e, true
		}
	}
	return tracker.Entry{}, false
}

// RollerOf returns the character whom an entry is about, or the zero value if they have gone.
func (t *Table) RollerOf(e tracker.Entry) tracker.Character {
	for _, ch := range t.Campaign.Characters {
		// An entry from format 1 has only a name to go by.
		if ch.ID == e.WhoID || e.WhoID == 0 && ch.Name == e.Who {
			return ch
		}
	}
	return tracker.Character{}
}

// OnCharacter makes a change to a character under whatever name they have when it is saved.
func OnCharacter(id tracker.ID, change func(*tracker.Campaign, tracker.Name) (tracker.Event, error)) store.Change {
	return func(c *tracker.Campaign) (tracker.Event, error) {
		ch, found := live.Find(*c, id)
		if !found {
			return tracker.Event{}, live.ErrNoCharacter
		}
		return change(c, ch.Name)
	}
}

// OnClock makes a change to a clock as it is when the change is saved.
func OnClock(id tracker.ID, change func(*tracker.Campaign, tracker.Clock) (tracker.Event, error)) store.Change {
	return func(c *tracker.Campaign) (tracker.Event, error) {
		clock, found := live.FindClock(*c, id)
		if !found {
			return tracker.Event{}, errors.New("that clock has been removed")
		}
		return change(c, clock)
	}
}
