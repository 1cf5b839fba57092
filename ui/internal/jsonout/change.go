package jsonout

import (
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// changeJSON has no character for a change to the crew.
type changeJSON struct {
	Kind      tracker.ChangeKind `json:"kind"`
	Character tracker.Name       `json:"character,omitempty"`
	Subject   tracker.Name       `json:"subject"`
	Amount    int                `json:"amount"`
	Before    int                `json:"before"`
	After     int                `json:"after"`
	Filled    int                `json:"filled,omitempty"`
	Fatal     bool               `json:"fatal,omitempty"`
}

func changes(all []tracker.Change) []changeJSON {
	var listed []changeJSON
	for _, c := range all {
		listed = append(listed, changeJSON{c.Kind, c.Who, c.Subject, c.Amount, c.Before, c.After, c.Filled, c.Kills()})
	}
	return listed
}

type consequenceJSON struct {
	Harm  harmJSON        `json:"harm,omitzero"`
	Clock tracker.Name    `json:"clock,omitempty"`
	Ticks int             `json:"ticks,omitempty"`
	Armor []tracker.Armor `json:"armor"`
	Avoid bool            `json:"avoid"`
	For   tracker.Name    `json:"protected,omitempty"`
}

func consequence(q *tracker.Consequence) *consequenceJSON {
	if q == nil {
		return nil
	}
	return &consequenceJSON{harmJSON{q.Harm.Level, q.Harm.Text}, q.Clock, q.Ticks, list(q.Armor), q.Avoid, q.For}
}

type raisedJSON struct {
	Reading tracker.FortuneReading `json:"reading"`
	Outcome roller.Outcome         `json:"outcome"`
	Quality *int                   `json:"quality,omitempty"`
}

func raised(r tracker.Raisable) *raisedJSON {
	if r == (tracker.Raisable{}) {
		return nil
	}
	return &raisedJSON{r.Reading, r.Outcome, quality(r.Reading, r.Tier, r.Outcome)}
}

// quality is nil for a reading that has none.
func quality(reading tracker.FortuneReading, tier int, outcome roller.Outcome) *int {
	if reading != tracker.Asset && reading != tracker.Craft {
		return nil
	}
	return new(tracker.Quality(tier, outcome))
}
