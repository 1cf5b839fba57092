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

// Forward yields the log after an entry, oldest first. Damage is yielded as a gap, not as an error.
func (s *Snapshot) Forward(after int64) iter.Seq2[Item, error] {
	return s.withRecovered(s.storedForward(after), slices.All)
}

// Backward yields an entry and those before it, newest first. Damage is yielded as a gap, not as an error.
func (s *Snapshot) Backward(from int64) iter.Seq2[Item, error] {
	return s.withRecovered(s.storedBackward(from), slices.Backward)
}

// withRecovered puts the rows that a repair has found into the gaps of the log.
func (s *Snapshot) withRecovered(stored iter.Seq2[Item, error], inOrder func([]Item) iter.Seq2[int, Item]) iter.Seq2[Item, error] {
	if len(s.recovered) == 0 {
		return stored
	}
	return func(yield func(Item, error) bool) {
		for item, err := range stored {
			items := []Item{item}
			if item.Lost != (Gap{}) {
				items = s.fillGap(item.Lost)
			}
			for _, item := range inOrder(items) {
				if !yield(item, err) {
					return
				}
			}
		}
	}
}

// fillGap returns the recovered rows in a gap, and the gaps that are left around them.
func (s *Snapshot) fillGap(gap Gap) []Item {
	start, _ := slices.BinarySearchFunc(s.recovered, gap.First, func(row record.LogRow, id int64) int {
		return cmp.Compare(row.ID, id)
	})
	var items []Item
	at := gap.First - 1
	for _, row := range s.recovered[start:] {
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

// AddRecovered gives the snapshot rows that it lacks, to fill its gaps.
func (s *Snapshot) AddRecovered(rows []record.LogRow) {
	s.recovered = append(s.recovered, rows...)
	slices.SortFunc(s.recovered, func(a, b record.LogRow) int { return cmp.Compare(a.ID, b.ID) })
}

// Hole is a gap, with the first entry after it that is done, or a zero row if there is none.
type Hole struct {
	Gap
	NextDone record.LogRow
}

// Holes lists the gaps in the log, oldest first.
func (s *Snapshot) Holes() ([]Hole, error) {
	var holes []Hole
	followed := 0
	for item, err := range s.Forward(0) {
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

// SearchPages looks through the bytes of the snapshot's file for the rows that
// SQLite cannot reach, and notes the checksums of those that are damaged.
func (s *Snapshot) SearchPages(content *io.SectionReader) error {
	holes, err := s.Holes()
	if err != nil || len(holes) == 0 {
		return err
	}
	s.damaged = map[rowChecksum]bool{}
	found, ambiguous := map[int64]record.LogRow{}, map[int64]bool{}
	for stored, err := range dbfile.LooseRows(content) {
		if err != nil {
			return err
		}
		columns := s.asQueried(stored)
		if columns == nil || !isInHole(holes, columns.Int(0)) {
			continue
		}
		row := s.intact(columns)
		if row.ID == 0 {
			s.noteDamaged(columns)
			continue
		}
		if other, twice := found[row.ID]; twice && other != row {
			ambiguous[row.ID] = true
		}
		found[row.ID] = row
	}
	maps.DeleteFunc(found, func(id int64, _ record.LogRow) bool { return ambiguous[id] })
	s.AddRecovered(slices.Collect(maps.Values(found)))
	return nil
}

func isInHole(holes []Hole, id int64) bool {
	i, _ := slices.BinarySearchFunc(holes, id, func(hole Hole, id int64) int { return cmp.Compare(hole.Last, id) })
	return i < len(holes) && holes[i].First <= id
}

// asQueried puts a row's columns in the order that [Snapshot.intact] takes. It is nil for a row of another table.
func (s *Snapshot) asQueried(stored dbfile.Columns) dbfile.Columns {
	switch {
	case s.isFormat1() && len(stored) == 5:
		return stored
	case !s.isFormat1() && len(stored) == 7:
		return dbfile.Columns{stored[0], stored[2], stored[3], stored[4], stored[5], stored[1], stored[6]}
	}
	return nil
}

// rowChecksum is a checksum that a damaged row may have had.
type rowChecksum struct{ id, checksum int64 }

// noteDamaged keeps both the stored checksum and the computed one, since either may be the true one.
func (s *Snapshot) noteDamaged(columns dbfile.Columns) {
	if s.isFormat1() {
		return
	}
	row := unchecked(columns)
	row.Previous = columns.Int(5)
	s.damaged[rowChecksum{row.ID, columns.Int(6)}] = true
	s.damaged[rowChecksum{row.ID, row.Checksum()}] = true
}

// HasDamagedCopyOf reports whether [Snapshot.SearchPages] met a damaged row that was exactly this one.
func (s *Snapshot) HasDamagedCopyOf(row record.LogRow) bool {
	return s.damaged[rowChecksum{row.ID, row.Checksum()}] && s.fitsCursor(row)
}
