package jsonout

import (
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// threatJSON has a die and an outcome only once the roll is made.
type threatJSON struct {
	Avoided number        `json:"avoided"`
	Reduced number        `json:"reduced"`
	Full    number        `json:"full"`
	Die     roller.Face   `json:"die,omitempty"`
	Outcome tracker.Grade `json:"outcome,omitempty"`
}

func threats(r tracker.Roll) []threatJSON {
	var all []threatJSON
	for _, o := range r.Odds.Parts {
		all = append(all, threatJSON{
			Avoided: number{o[tracker.Avoided]}, Reduced: number{o[tracker.Reduced]}, Full: number{o[tracker.Full]},
		})
	}
	for i, part := range r.Parts {
		all[i].Die, all[i].Outcome = r.Throws[0].Dice[part.Die], part.Grade
	}
	return all
}
