package tables

import (
	"iter"

	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/format1"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Item is either an intact row, or a gap where rows are damaged or missing.
type Item struct {
	Row  record.LogRow
	Lost Gap
}

// storedForward is [Snapshot.Forward] for the rows that SQLite can reach.
func (s *Snapshot) storedForward(after int64) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		at, skipped := after, false
		for row, err := range s.rows(after+1, +1) {
			if err != nil {
				yield(Item{}, err)
				return
			}
			if row.ID == 0 {
				skipped = true
				continue
			}
			// In format 1 a row does not name the one before it, so a missing row cannot be noticed.
			if s.isFormat1() {
				row.Previous = at
				if skipped {
					row.Previous = row.ID - 1
				}
			}
			if row.Previous > at && !yield(Item{Lost: Gap{at + 1, row.Previous}}, nil) {
				return
			}
			if !yield(Item{Row: row}, nil) {
				return
			}
			at, skipped = row.ID, false
		}
		if at < s.Head.Last && (skipped || s.Head.Last != record.MaxID) {
			yield(Item{Lost: Gap{at + 1, s.Head.Last}}, nil)
		}
	}
}

// storedBackward is [Snapshot.Backward] for the rows that SQLite can reach.
func (s *Snapshot) storedBackward(from int64) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		expected, skipped := from, false
		isLinked := func() bool { return !s.isFormat1() && expected != record.MaxID }
		for row, err := range s.rows(from, -1) {
			if err != nil {
				yield(Item{}, err)
				return
			}
			if row.ID == 0 {
				skipped = true
				continue
			}
			if row.ID < expected && (skipped || isLinked()) && !yield(Item{Lost: Gap{row.ID + 1, expected}}, nil) {
				return
			}
			if !yield(Item{Row: row}, nil) {
				return
			}
			expected, skipped = row.Previous, false
		}
		if expected > 0 && (skipped || isLinked()) {
			yield(Item{Lost: Gap{1, expected}}, nil)
		}
	}
}

// rows yields the intact rows from an entry on, strictly in order, and a zero row for each
// that is not. After a damaged page, it queries again from a later id.
func (s *Snapshot) rows(from, step int64) iter.Seq2[record.LogRow, error] {
	query := `SELECT id, time, state, event, patch, previous, checksum FROM log `
	if s.isFormat1() {
		query = `SELECT id, time, state, event, patch FROM log `
	}
	if step > 0 {
		query += `WHERE id >= ? ORDER BY id`
	} else {
		query += `WHERE id <= ? ORDER BY id DESC`
	}
	return func(yield func(record.LogRow, error) bool) {
		next := from
		for failures := 0; s.tx != nil && next >= 1 && next <= s.Head.Last; failures++ {
			var failed error
			for columns, err := range s.tx.Rows(query, next) {
				if failed = err; err != nil {
					break
				}
				row := s.intact(columns)
				if (row.ID-next)*step < 0 {
					row = record.LogRow{}
				}
				if row.ID != 0 {
					next, failures = row.ID+step, 0
				}
				if !yield(row, nil) {
					return
				}
			}
			if failed != nil && !dbfile.IsCorrupt(failed) {
				yield(record.LogRow{}, failed)
				return
			}
			if failed == nil || !yield(record.LogRow{}, nil) {
				return
			}
			next = skip(next, step, failures)
		}
	}
}

// skip returns the id to try after a failed query. It moves by one for as many entries as
// a lost branch of the B-tree could hold, and after that doubles or halves the id.
func skip(from, step int64, failures int) int64 {
	const branchSize = 1 << 13
	switch {
	case failures < branchSize:
		return from + step
	case step > 0:
		return 2 * from
	}
	return from / 2
}

// unchecked takes the columns that every format has.
func unchecked(columns dbfile.Columns) record.LogRow {
	return record.LogRow{
		ID: columns.Int(0), Time: columns.Int(1), State: record.UndoState(columns.Text(2)),
		Event: columns.Text(3), Patch: columns.Text(4),
	}
}

// intact returns the row, or a zero one if it cannot be trusted.
func (s *Snapshot) intact(columns dbfile.Columns) record.LogRow {
	row := unchecked(columns)
	if row.ID < 1 || row.ID > s.Head.Last {
		return record.LogRow{}
	}
	if s.isFormat1() {
		row.Previous = row.ID - 1
		if upgraded, err := format1.Upgrade(row); err == nil {
			return upgraded
		}
		return record.LogRow{}
	}
	row.Previous = columns.Int(5)
	if row.Checksum() != columns.Int(6) || row.Validate() != nil || !s.fitsCursor(row) {
		return record.LogRow{}
	}
	return row
}

// fitsCursor catches an earlier version of a row, which has a good checksum but is on the wrong side of the cursor.
func (s *Snapshot) fitsCursor(row record.LogRow) bool {
	switch {
	case s.logOnly || row.State == record.Abandoned:
		return true
	case row.State == record.Done:
		return row.ID <= s.Head.Cursor
	}
	return row.ID > s.Head.Cursor
}

// IntactLog copies a snapshot's intact entries to an export or a new file.
type IntactLog struct {
	*Snapshot
	// Accepts, if not nil, can turn down an intact entry, which then counts as lost.
	Accepts func(record.LogRow) bool

	// These are set by [IntactLog.Stream]. Abandoned counts the kept entries that can no longer be redone.
	Kept, Abandoned int64
	Lost            Gaps
}

// Stream is a [record.Log] with no damage in it. Undo and redo both stop at a lost entry,
// since skipping its patch would give sheets that never existed.
func (l *IntactLog) Stream(keep func(record.LogRow) error) (record.Head, error) {
	if err := l.FindCursor(); err != nil {
		return record.Head{}, err
	}
	l.Kept, l.Abandoned, l.Lost = 0, 0, Gaps{}
	head, canRedo := l.Head, true
	// The undo floor must be an entry that was kept, or a new entry could be numbered below it and never undone.
	head.Floor = 0
	var lastKept int64
	for item, err := range l.Forward(0) {
		if err != nil {
			return head, err
		}
		row, lost := item.Row, item.Lost
		if row.ID != 0 && !l.accepts(row) {
			lost = Gap{row.ID, row.ID}
		}
		if lost != (Gap{}) {
			l.Lost.Add(lost)
			if lost.First <= head.Cursor {
				head.Floor = lastKept
			}
			canRedo = canRedo && lost.Last <= head.Cursor
			continue
		}
		if row.State == record.Undone && (!canRedo || row.ID <= head.Cursor) {
			row.Abandon()
			l.Abandoned++
		}
		if err := keep(row); err != nil {
			return head, err
		}
		if l.Kept, lastKept = l.Kept+1, row.ID; row.ID <= l.Head.Floor {
			head.Floor = row.ID
		}
	}
	return head, nil
}

func (l *IntactLog) accepts(row record.LogRow) bool { return l.Accepts == nil || l.Accepts(row) }
