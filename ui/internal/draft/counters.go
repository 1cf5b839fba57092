package draft

import (
	"fmt"
	"math"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// fillCounters lists the crew's counters and the character's. Each change is saved as it is made.
func fillCounters(d *Draft, s State) {
	d.Title = "Counters"
	for _, count := range s.Campaign.CrewCounts() {
		d.add(counterField(s, count).under("The crew"))
	}
	for _, count := range s.Campaign.Counts(s.Character) {
		d.add(counterField(s, count).under(string(s.Character.Name)))
	}
	if d.Fields == nil {
		d.refuse(fmt.Errorf("%s has no counters", s.Campaign.Game.Name))
	}
}

// counterField leaves the upper limit to the rules, since a counter that fills may carry over.
func counterField(s State, count tracker.Count) control {
	name := view.CounterName(count.Name)
	field := number(ID(Counter, count.Name), name, count.Value, 0, math.MaxInt32, func(value int) (Step, error) {
		if value == count.Value {
			return Step{}, nil
		}
		// Saving the difference keeps whatever is being added elsewhere.
		add := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.AddCount(who, count.Name, value-count.Value)
		}
		return save(name, onCharacter(s.Character.ID, add)), nil
	})
	return field.shownAs(labelled(name, view.CountValue(count)))
}
