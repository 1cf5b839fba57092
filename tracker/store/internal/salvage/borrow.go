package salvage

import (
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Loan is what a backup gave to a damaged log.
type Loan struct {
	// Exact entries are just as they were. The Dated ones may have had their notes changed since.
	Exact, Dated tables.Gaps
}

// Borrow fills the gaps in a log with those entries of a backup that are
// provably the same. A number is no proof, since a restore or a fresh start
// gives it out again, and an entry may have been undone since the backup.
func Borrow(book, backup *tables.Book) (loan Loan, err error) {
	holes, err := book.Holes()
	if err != nil {
		return loan, err
	}
	var taken []record.Row
	for _, hole := range holes {
		rows, err := rowsIn(backup, hole.Gap)
		if err != nil {
			return loan, err
		}
		sharesPast, err := stillStands(backup, hole.NextDone)
		if err != nil {
			return loan, err
		}
		for _, row := range rows {
			switch {
			case book.HasRemainsOf(row):
				loan.Exact.AddEntry(row.ID)
			case sharesPast:
				loan.Dated.AddEntry(row.ID)
			default:
				continue
			}
			taken = append(taken, row)
		}
	}
	book.Supply(taken)
	return loan, nil
}

// stillStands reports whether an entry that is done is in a backup too, and done there.
// Then the two logs are the same before it, but for notes: the log only grows,
// and no earlier entry can be given up without giving up this one.
func stillStands(backup *tables.Book, row record.Row) (bool, error) {
	if row.ID == 0 {
		return false, nil
	}
	others, err := rowsIn(backup, tables.Gap{First: row.ID, Last: row.ID})
	if err != nil || len(others) == 0 {
		return false, err
	}
	ours, isReadable := bare(row)
	theirs, _ := bare(others[0])
	return isReadable && ours == theirs, nil
}

// bare returns a row without what can change while it stands: its notes, its link and the format of its patch.
func bare(row record.Row) (stripped record.Row, ok bool) {
	entry, err := row.Entry()
	if err != nil {
		return record.Row{}, false
	}
	entry.Note, entry.EarlierNotes = "", nil
	stripped = record.Row{ID: row.ID, Time: row.Time, State: row.State}
	err = stripped.SetEvent(entry)
	return stripped, err == nil
}

// Unproven lists the entries of a backup that have the numbers of lost ones.
// It passes over the numbers in listed, and adds its own.
func Unproven(book, backup *tables.Book, listed map[int64]bool) (held tables.Gaps, err error) {
	holes, err := book.Holes()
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

// rowsIn returns a book's intact rows in a range.
func rowsIn(book *tables.Book, gap tables.Gap) ([]record.Row, error) {
	var rows []record.Row
	for item, err := range book.Forward(gap.First - 1) {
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
