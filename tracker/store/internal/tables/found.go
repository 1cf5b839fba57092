package tables

import (
	"cmp"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Forward yields the log after an entry, oldest first. Damage is no error.
func (b *Book) Forward(after int64) iter.Seq2[Item, error] {
	return b.withFound(b.storedForward(after), slices.All)
}

// Backward yields an entry and those before it, newest first. Damage is no error.
func (b *Book) Backward(from int64) iter.Seq2[Item, error] {
	return b.withFound(b.storedBackward(from), slices.Backward)
}

// withFound puts the rows that a repair has found into the gaps of the log.
func (b *Book) withFound(stored iter.Seq2[Item, error], inOrder func([]Item) iter.Seq2[int, Item]) iter.Seq2[Item, error] {
	if len(b.found) == 0 {
		return stored
	}
	return func(yield func(Item, error) bool) {
		for item, err := range stored {
			items := []Item{item}
			if item.Lost != (Gap{}) {
				items = b.fill(item.Lost)
			}
			for _, item := range inOrder(items) {
				if !yield(item, err) {
					return
				}
			}
		}
	}
}

// fill returns the found rows in a gap, and the gaps that are left around them.
func (b *Book) fill(gap Gap) []Item {
	start, _ := slices.BinarySearchFunc(b.found, gap.First, func(row record.Row, id int64) int {
		return cmp.Compare(row.ID, id)
	})
	var items []Item
	at := gap.First - 1
	for _, row := range b.found[start:] {
		if row.ID > gap.Last {
			break
		}
		if row.Previous > at {
			items = append(items, Item{Lost: Gap{at + 1, row.Previous}})
		}
		items, at = append(items, Item{Row: row}), row.ID
	}
	if at < gap.Last {
		items = append(items, Item{Lost: Gap{at + 1, gap.Last}})
	}
	return items
}

// Supply gives the book rows that it lacks, to stand in its gaps.
func (b *Book) Supply(rows []record.Row) {
	b.found = append(b.found, rows...)
	slices.SortFunc(b.found, func(a, b record.Row) int { return cmp.Compare(a.ID, b.ID) })
}

// Hole is a gap, and the first entry after it that is done. That is the zero row if there is none.
type Hole struct {
	Gap
	NextDone record.Row
}

// Holes lists the gaps in the log, oldest first.
func (b *Book) Holes() ([]Hole, error) {
	var holes []Hole
	followed := 0
	for item, err := range b.Forward(0) {
		switch {
		case err != nil:
			return nil, err
		case item.Lost != Gap{}:
			holes = append(holes, Hole{Gap: item.Lost})
		case item.Row.State == record.Done:
			for ; followed < len(holes); followed++ {
				holes[followed].NextDone = item.Row
			}
		}
	}
	return holes, nil
}

// SearchPages looks through the bytes of the book's file for the rows that
// SQLite cannot reach, and notes the checksums of those that are damaged.
func (b *Book) SearchPages(content *io.SectionReader) error {
	holes, err := b.Holes()
	if err != nil || len(holes) == 0 {
		return err
	}
	b.remains = map[remnant]bool{}
	found, inDoubt := map[int64]record.Row{}, map[int64]bool{}
	for stored, err := range dbfile.LooseRows(content) {
		if err != nil {
			return err
		}
		columns := b.asQueried(stored)
		if columns == nil || !isInHole(holes, columns.Int(0)) {
			continue
		}
		row := b.intact(columns)
		if row.ID == 0 {
			b.noteRemains(columns)
			continue
		}
		if other, twice := found[row.ID]; twice && other != row {
			inDoubt[row.ID] = true
		}
		found[row.ID] = row
	}
	maps.DeleteFunc(found, func(id int64, _ record.Row) bool { return inDoubt[id] })
	b.Supply(slices.Collect(maps.Values(found)))
	return nil
}

func isInHole(holes []Hole, id int64) bool {
	i, _ := slices.BinarySearchFunc(holes, id, func(hole Hole, id int64) int { return cmp.Compare(hole.Last, id) })
	return i < len(holes) && holes[i].First <= id
}

// asQueried puts a row's columns in the order that [Book.intact] takes. It is nil for a row of another table.
func (b *Book) asQueried(stored dbfile.Row) dbfile.Row {
	switch {
	case b.isOld() && len(stored) == 5:
		return stored
	case !b.isOld() && len(stored) == 7:
		return dbfile.Row{stored[0], stored[2], stored[3], stored[4], stored[5], stored[1], stored[6]}
	}
	return nil
}

// remnant is a checksum that a damaged row may have had.
type remnant struct{ id, checksum int64 }

// noteRemains takes two, since the damage may be to the row's checksum or to the rest of it.
func (b *Book) noteRemains(columns dbfile.Row) {
	if b.isOld() {
		return
	}
	row := unchecked(columns)
	row.Previous = columns.Int(5)
	b.remains[remnant{row.ID, columns.Int(6)}] = true
	b.remains[remnant{row.ID, row.Checksum()}] = true
}

// HasRemainsOf reports whether [Book.SearchPages] met a damaged row that was exactly this one.
func (b *Book) HasRemainsOf(row record.Row) bool {
	return b.remains[remnant{row.ID, row.Checksum()}] && b.fitsCursor(row)
}
