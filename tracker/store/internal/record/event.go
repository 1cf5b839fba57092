package record

import "github.com/fitd-cli/fitd/tracker"

// Event mirrors [tracker.Entry], apart from what a [LogRow] holds. Every event of
// format 1 is also one of these, so a migration keeps its text.
type Event struct {
	tracker.Event
	Actor        tracker.ID     `json:"actor_id,omitzero"`
	WhoID        tracker.ID     `json:"character_id,omitzero"`
	ClockID      tracker.ID     `json:"clock_id,omitzero"`
	EarlierNotes []tracker.Note `json:"earlier_notes,omitempty"`
}
