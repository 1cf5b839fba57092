package tables

import (
	"iter"

	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/format1"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Item is either an intact row, or a gap where rows are damaged or missing.
type Item struct {
	Row  record.Row
	Lost Gap
}

// storedForward is [Book.Forward] for the rows that SQLite can reach.
func (b *Book) storedForward(after int64) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		at, skipped := after, false
		for row, err := range b.rows(after+1, +1) {
			if err != nil {
				yield(Item{}, err)
				return
			}
			if row.ID == 0 {
				skipped = true
				continue
			}
			// Format 1 has no links, so there only a row that is seen to be bad leaves a gap.
			if b.isOld() {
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
		if at < b.Head.Last && (skipped || b.Head.Last != record.MaxID) {
			yield(Item{Lost: Gap{at + 1, b.Head.Last}}, nil)
		}
	}
}

// storedBackward is [Book.Backward] for the rows that SQLite can reach.
func (b *Book) storedBackward(from int64) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		expected, skipped := from, false
		isLinked := func() bool { return !b.isOld() && expected != record.MaxID }
		for row, err := range b.rows(from, -1) {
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

// rows yields the intact rows from an entry on, strictly in order, and a zero
// row for each that is not. Where a page is damaged, it feels its way past.
func (b *Book) rows(from, step int64) iter.Seq2[record.Row, error] {
	query := `SELECT id, time, state, event, patch, previous, checksum FROM log `
	if b.isOld() {
		query = `SELECT id, time, state, event, patch FROM log `
	}
	if step > 0 {
		query += `WHERE id >= ? ORDER BY id`
	} else {
		query += `WHERE id <= ? ORDER BY id DESC`
	}
	return func(yield func(record.Row, error) bool) {
		next := from
		for failures := 0; b.tx != nil && next >= 1 && next <= b.Head.Last; failures++ {
			var failed error
			for columns, err := range b.tx.Rows(query, next) {
				if failed = err; err != nil {
					break
				}
				row := b.intact(columns)
				if (row.ID-next)*step < 0 {
					row = record.Row{}
				}
				if row.ID != 0 {
					next, failures = row.ID+step, 0
				}
				if !yield(row, nil) {
					return
				}
			}
			if failed != nil && !dbfile.IsCorrupt(failed) {
				yield(record.Row{}, failed)
				return
			}
			if failed == nil || !yield(record.Row{}, nil) {
				return
			}
			next = skip(next, step, failures)
		}
	}
}

// skip tries entry after entry for as many as one lost branch of the table could hold, and then strides.
func skip(from, step int64, failures int) int64 {
	const careful = 1 << 13
	switch {
	case failures < careful:
		return from + step
	case step > 0:
		return 2 * from
	}
	return from / 2
}

// unchecked takes the columns that every format has.
func unchecked(columns dbfile.Row) record.Row {
	return record.Row{
		ID: columns.Int(0), Time: columns.Int(1), State: record.State(columns.Text(2)),
		Event: columns.Text(3), Patch: columns.Text(4),
	}
}

// intact returns the row, or a zero one if it cannot be trusted.
func (b *Book) intact(columns dbfile.Row) record.Row {
	row := unchecked(columns)
	if row.ID < 1 || row.ID > b.Head.Last {
		return record.Row{}
	}
	if b.isOld() {
		row.Previous = row.ID - 1
		if upgraded, err := format1.Upgrade(row); err == nil {
			return upgraded
		}
		return record.Row{}
	}
	row.Previous = columns.Int(5)
	if row.Checksum() != columns.Int(6) || row.Validate() != nil || !b.fitsCursor(row) {
		return record.Row{}
	}
	return row
}

// fitsCursor catches an earlier version of a row, which has a good checksum but is on the wrong side of the cursor.
func (b *Book) fitsCursor(row record.Row) bool {
	switch {
	case b.headless || row.State == record.Abandoned:
		return true
	case row.State == record.Done:
		return row.ID <= b.Head.Cursor
	}
	return row.ID > b.Head.Cursor
}
