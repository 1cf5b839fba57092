package salvage

import (
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Borrowed is what a backup gave to a damaged log.
type Borrowed struct {
	// Exact entries are just as they were. Those WithOldNotes lack any note made since the backup.
	Exact, WithOldNotes tables.Gaps
}

// Borrow fills the gaps in a log with those entries of a backup that are
// provably the same. A number is no proof, since a restore or a fresh start
// gives it out again, and an entry may have been undone since the backup.
func Borrow(snap, backup *tables.Snapshot) (borrowed Borrowed, err error) {
	holes, err := snap.Holes()
	if err != nil {
		return borrowed, err
	}
	var taken []record.LogRow
	for _, hole := range holes {
		rows, err := rowsIn(backup, hole.Gap)
		if err != nil {
			return borrowed, err
		}
		sharesPast, err := isDoneIn(backup, hole.NextDone)
		if err != nil {
			return borrowed, err
		}
		for _, row := range rows {
			switch {
			case snap.HasDamagedCopyOf(row):
				borrowed.Exact.AddEntry(row.ID)
			case sharesPast:
				borrowed.WithOldNotes.AddEntry(row.ID)
			default:
				continue
			}
			taken = append(taken, row)
		}
	}
	snap.AddRecovered(taken)
	return borrowed, nil
}

// isDoneIn reports whether an entry that is done is in a backup too, and done there. Then
// the two logs are the same before it, but for notes: the log only grows, and no earlier
// entry can be abandoned without abandoning this one.
func isDoneIn(backup *tables.Snapshot, row record.LogRow) (bool, error) {
	if row.ID == 0 {
		return false, nil
	}
	others, err := rowsIn(backup, tables.Gap{First: row.ID, Last: row.ID})
	if err != nil || len(others) == 0 {
		return false, err
	}
	ours, isReadable := withoutNotes(row)
	theirs, _ := withoutNotes(others[0])
	return isReadable && ours == theirs, nil
}

// withoutNotes returns a row without what can change while it is done: its notes, its link
// and the format of its patch.
func withoutNotes(row record.LogRow) (stripped record.LogRow, ok bool) {
	entry, err := row.Entry()
	if err != nil {
		return record.LogRow{}, false
	}
	entry.Note, entry.EarlierNotes = "", nil
	stripped = record.LogRow{ID: row.ID, Time: row.Time, State: row.State}
	err = stripped.SetEvent(entry)
	return stripped, err == nil
}

// Unproven lists the entries of a backup that have the numbers of lost ones. It skips the
// numbers in listed, and adds its own.
func Unproven(snap, backup *tables.Snapshot, listed map[int64]bool) (held tables.Gaps, err error) {
	holes, err := snap.Holes()
	if err != nil {
		return held, err
	}
	for _, hole := range holes {
		rows, err := rowsIn(backup, hole.Gap)
		if err != nil {
			return held, err
		}
		for _, row := range rows {
			if !listed[row.ID] {
				held.AddEntry(row.ID)
			}
			listed[row.ID] = true
		}
	}
	return held, nil
}

// rowsIn returns a snapshot's intact rows in a range.
func rowsIn(snap *tables.Snapshot, gap tables.Gap) ([]record.LogRow, error) {
	var rows []record.LogRow
	for item, err := range snap.Forward(gap.First - 1) {
		if err != nil {
			return nil, err
		}
		if item.Row.ID > gap.Last {
			break
		}
		if item.Row.ID != 0 {
			rows = append(rows, item.Row)
		}
	}
	return rows, nil
}
