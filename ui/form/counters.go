package form

import (
	"fmt"
	"math"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

// CrewGroup is the heading of the counters that the crew shares.
const CrewGroup = "The crew"

// fillCounters lists the crew's counters and the character's. Each change is saved as it is made.
func fillCounters(d *Draft, s State) {
	d.Title = "Counters"
	for _, count := range s.Campaign.CrewCounts() {
		d.add(counterField(s, count).under(CrewGroup))
	}
	for _, count := range s.Campaign.Counts(s.Character) {
		d.add(counterField(s, count).under(string(s.Character.Name)))
	}
	if !s.IsGuest {
		d.add(newCounterField().under("Your own"))
	}
	if d.Fields == nil {
		d.refuse(fmt.Errorf("%s has no counters", s.Campaign.Game.Name))
	}
}

func newCounterField() control {
	const hint = `Its name, any highest value, and "each" if everyone has their own, like: Hold 1`
	return text(NewCounter, "New counter", hint, func(text string) (Step, error) {
		step := save("a new counter", func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCounter(parseCounter(text)) })
		step.Then = func(_ State, e tracker.Entry) Step { return Step{Focus: Keyed(Counter, e.Subject)} }
		return step, nil
	})
}

// counterField leaves the upper limit to the rules, since a counter that fills may carry over.
func counterField(s State, count tracker.Count) control {
	name := words.CounterName(count.Name)
	field := number(Keyed(Counter, count.Name), name, count.Value, 0, math.MaxInt32, func(value int) (Step, error) {
		if value == count.Value {
			return Step{}, nil
		}
		// Saving the difference keeps whatever is being added elsewhere.
		add := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.AddCount(who, count.Name, value-count.Value)
		}
		return save(name, onCharacter(s.Character.ID, add)), nil
	})
	isOwn := slices.ContainsFunc(s.Campaign.OwnCounters, func(own tracker.Counter) bool { return own.Name == count.Name })
	if isOwn && !s.IsGuest {
		field.remove = func() (Step, error) {
			return save("removing a counter", func(c *tracker.Campaign) (tracker.Event, error) { return c.RemoveCounter(count.Name) }), nil
		}
	}
	return field.shownAs(labelled(name, words.CountValue(count)))
}
