// Package report is what fitd's commands print, as terminal text, JSON and documents.
//
// Odds and the state of a campaign come as an [Answer]. Entries of the log, a
// recap and the reference [Page] have a function for each form.
package report

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/term"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Notice is what the licence of the Blades in the Dark SRD asks us to show.
const Notice = view.Notice

// JSON is a value for encoding/json. Its keys are promised; its Go type is not.
type JSON any

// The columns that an answer takes. Odds are narrower, to keep each figure near its label.
const (
	textWidth = 80
	oddsWidth = 60
)

// Answer is a reply that can be had as text or as JSON. Only the form that is
// asked for is drawn. The zero value says nothing.
type Answer struct {
	lines func(term.Theme) []string
	json  func() jsonout.Value
	// rolled, which only the odds of a roll have, joins them to its entry.
	rolled func(tracker.Entry) jsonout.Value
}

// Lines returns the answer as text for a terminal of 80 columns.
func (a Answer) Lines(t Theme) []string {
	if a.lines == nil {
		return nil
	}
	return a.lines(t.term())
}

// JSON returns the answer as data.
func (a Answer) JSON() JSON {
	if a.json == nil {
		return nil
	}
	return a.json()
}

// WithEntry returns an entry's JSON, together with all of this answer if it is
// the odds of that roll. The log keeps only some of them.
func (a Answer) WithEntry(e tracker.Entry) JSON {
	if a.rolled == nil {
		return jsonout.Entry(e)
	}
	return a.rolled(e)
}
