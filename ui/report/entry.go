package report

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/jsonout"
	"github.com/fitd-cli/fitd/ui/internal/markup"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Sentence tells an event in one line, as undo and redo name it.
func (t Theme) Sentence(e tracker.Event) string { return t.term().Paint(view.Sentence(e)) }

// Brief tells an entry in one aligned line, and more only if it needs them.
func (t Theme) Brief(e tracker.Entry, width int) []string { return t.term().Brief(e, width) }

// Result tells the entry that has just happened: large dice if they fit, the
// result, what it means, and the odds that it had. A negative height is no limit.
func (t Theme) Result(e tracker.Entry, width, height int) []string {
	return t.term().Result(e, width, height)
}

// Detail tells everything that the log holds about an entry.
func (t Theme) Detail(e tracker.Entry, width int) []string { return t.term().Detail(e, width) }

// EntryJSON returns an entry of the log.
func EntryJSON(e tracker.Entry) JSON { return jsonout.Entry(e) }

// LogJSON returns entries, oldest first.
func LogJSON(log []tracker.Entry) JSON { return jsonout.Log(log) }

// Recap tells a sitting.
func (t Theme) Recap(r tracker.Recap, width int) []string {
	return t.term().Summary(view.Summarize(r), width)
}

// RecapMarkdown tells a sitting in the Markdown that chat programs share: bold and
// lists. It is for the players, so it leaves out secret clocks.
func RecapMarkdown(r tracker.Recap) string {
	return markup.SummaryMarkdown(view.Summarize(view.WithoutSecrets(r)))
}

// RecapJSON returns the recap of a sitting.
func RecapJSON(r tracker.Recap) JSON { return jsonout.Recap(r) }
