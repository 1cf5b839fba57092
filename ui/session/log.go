package session

import (
	"errors"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/recap"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/ui/words"
	"github.com/fitd-cli/fitd/ui/words/markup"
)

// RecapName is the name of the report that [Recap] gives.
const RecapName = "Recap"

var readingLog = Request{What: "the log"}

func (s *Session) annotate(entry int64, note string) error {
	submit := func() { s.Seat().Annotate(entry, note) }
	return s.request(Request{What: "a note", Saves: true}, submit, func(result table.Result) (Reply, error) {
		return Reply{Noted: &result.Entry}, nil
	})
}

func (s *Session) readLog(last int) error {
	submit := func() { s.Seat().ReadLog(max(last, 1)) }
	return s.request(readingLog, submit, func(result table.Result) (Reply, error) { return Reply{Log: result.Log}, nil })
}

func (s *Session) recap() error {
	return s.request(readingLog, s.Seat().ReadSitting, func(result table.Result) (Reply, error) {
		return Reply{Report: &Report{Name: RecapName, Summary: words.Summarize(recap.Of(result.Log))}}, nil
	})
}

func (s *Session) copyRecap() error {
	return s.request(readingLog, s.Seat().ReadPublicSitting, func(result table.Result) (Reply, error) {
		return Reply{Chat: markup.SummaryMarkdown(words.Summarize(recap.Of(result.Log)))}, nil
	})
}

// copyEntry words an entry for chat, or with 0 the latest roll.
func (s *Session) copyEntry(id int64) error {
	if id == 0 {
		roll, found := s.state.Latest(words.IsRoll)
		if !found {
			return errors.New("there is no roll to copy yet")
		}
		id = roll.ID
	}
	return s.request(readingLog, s.Seat().ReadPublicLog, func(result table.Result) (Reply, error) {
		i := slices.IndexFunc(result.Log, func(e tracker.Entry) bool { return e.ID == id })
		if i < 0 {
			return Reply{}, errors.New("that entry is secret, or too far back to copy")
		}
		return Reply{Chat: markup.EntryMarkdown(result.Log[i])}, nil
	})
}
