package jsonout

import (
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
)

type d20OddsJSON struct {
	SuccessWithin []number `json:"success_within"`
	FailureWithin []number `json:"failure_within"`
	Limit         number   `json:"limit"`
	MeanAttempts  *number  `json:"mean_attempts"`
	WithinTwenty  number   `json:"success_within_20"`
	Take10        bool     `json:"take_10"`
	Take20        bool     `json:"take_20"`
}

func d20Odds(o d20.Odds) d20OddsJSON {
	return d20OddsJSON{
		SuccessWithin: numbers(o.Success), FailureWithin: numbers(o.Failure),
		Limit: number{o.Limit}, MeanAttempts: optional(o.MeanAttempts), WithinTwenty: number{o.Twenty},
		Take10: o.Take10, Take20: o.Take20,
	}
}

// D20Odds returns the odds of a d20 check.
func D20Odds(check d20.Check, o d20.Odds) Value {
	return struct {
		Kind tracker.Kind `json:"kind"`
		d20.Check
		d20OddsJSON
	}{tracker.D20Roll, check, d20Odds(o)}
}

type d20EntryJSON struct {
	entryJSON
	d20.Check
	Attempts int               `json:"attempts"`
	Odds     map[string]number `json:"odds"`
	*d20OddsJSON
}

func d20Entry(e tracker.Entry) d20EntryJSON {
	return d20EntryJSON{
		entryJSON: entry(e), Check: e.D20.Check, Attempts: len(e.D20.Faces) / e.D20.Dice(),
		Odds: map[string]number{"success": {e.D20.Success}, "failure": {e.D20.Failure}},
	}
}

// D20Roll returns d20 attempts together with all of their odds.
func D20Roll(e tracker.Entry, o d20.Odds) Value {
	j := d20Entry(e)
	j.d20OddsJSON = new(d20Odds(o))
	return j
}
