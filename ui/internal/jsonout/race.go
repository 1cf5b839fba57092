package jsonout

import (
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// Race returns the odds of a clock.
func Race(o tracker.RaceOdds) Value {
	var race map[string]number
	if o.Danger > 0 {
		race = map[string]number{"won": {o.Won}, "tied": {o.Tied}, "lost": {o.Lost}}
	}
	return struct {
		Kind     string      `json:"kind"`
		Pool     roller.Pool `json:"pool"`
		Segments int         `json:"segments"`
		Danger   int         `json:"danger,omitempty"`
		tracker.Stakes
		FilledWithin []number          `json:"filled_within"`
		MeanRolls    *number           `json:"mean_rolls"`
		Race         map[string]number `json:"race,omitempty"`
	}{"clock", o.Pool, o.Segments, o.Danger, o.Stakes, numbers(o.Filled), optional(o.MeanRolls), race}
}
