package view

import (
	"fmt"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/tracker"
)

// Series is a table of figures, with a row for each further roll, attempt or choice. A row's first cell names it.
type Series struct {
	Columns []string
	Rows    [][]Text
	// Assumes says what the figures take for granted.
	Assumes string
}

// Sample returns at most so many rows, evenly spaced from the first to the last.
func Sample[T any](rows []T, most int) []T {
	if len(rows) <= most {
		return rows
	}
	var kept []T
	for i := range most {
		kept = append(kept, rows[i*(len(rows)-1)/max(most-1, 1)])
	}
	return kept
}

// countRolls starts the table with its first column.
func (s *Series) countRolls(rolls int) {
	s.Columns = []string{"Within"}
	for i := range rolls {
		s.Rows = append(s.Rows, []Text{plain(fmt.Sprint(i + 1))})
	}
}

func (s *Series) addChances(heading string, chances []odds.Fraction) {
	s.Columns = append(s.Columns, heading)
	for i, chance := range chances {
		s.Rows[i] = append(s.Rows[i], plain(Percent(chance)))
	}
}

func (s *Series) addTrauma(w tracker.Words, chances []odds.Fraction) {
	s.Columns = append(s.Columns, w.Say("trauma by then"))
	for i, chance := range chances {
		s.Rows[i] = append(s.Rows[i], Peril(chance))
	}
}

// traumaSeries is the chance of trauma over several rolls.
func traumaSeries(w tracker.Words, run tracker.Run) (s Series) {
	s.countRolls(len(run.Trauma))
	s.addTrauma(w, run.Trauma)
	return s
}

// successSeries is the chance of a success, and of trauma, over several rolls.
func successSeries(w tracker.Words, run tracker.Run) (s Series) {
	s.countRolls(len(run.Trauma))
	s.addChances("a 4+ by then", run.Success)
	s.addTrauma(w, run.Trauma)
	return s
}
