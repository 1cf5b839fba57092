package salvage

import (
	"errors"
	"fmt"

	"github.com/fitd-cli/fitd/tracker/store/internal/history"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Mended is a campaign that would pass an import.
type Mended struct {
	Log     record.Log
	Entries int64
	// Losses are worded for the player.
	Losses []string
}

// Mend leaves out the entries that are damaged or could not have happened, and
// stops undo and redo where the history no longer fits. It may spill into the folder given.
func Mend(book *tables.Book, folder string) (mended Mended, err error) {
	trail := history.NewTrail(folder)
	defer func() { err = errors.Join(err, trail.Close()) }()

	// The first pass learns what is wrong, and the second, by the caller, carries the rest onward.
	rescue := tables.Rescue{Book: book, Accepts: couldHaveHappened}
	head, err := rescue.Log(func(row record.Row) error {
		entry, err := row.Entry()
		if err != nil {
			return err
		}
		return trail.Add(row, entry.Event)
	})
	if err != nil {
		return mended, err
	}
	verdict, err := trail.Walk(head)
	if err != nil {
		return mended, err
	}
	if verdict.Undo != nil {
		head.Floor = verdict.Undo.Entry
	}
	mended.Entries = rescue.Kept
	if rescue.Lost.Count > 0 {
		mended.Losses = append(mended.Losses, rescue.Lost.String()+" lost")
	}
	if head.Floor > book.Head.Floor {
		mended.Losses = append(mended.Losses, fmt.Sprintf("entries up to %d can no longer be undone", head.Floor))
	}
	if verdict.Redo != nil || rescue.Abandoned > 0 {
		mended.Losses = append(mended.Losses, "some undone entries can no longer be redone")
	}
	mended.Log = func(keep func(record.Row) error) (record.Head, error) {
		_, err := rescue.Log(func(row record.Row) error {
			if row.State == record.Undone && verdict.Redo != nil && row.ID >= verdict.Redo.Entry {
				row.Abandon()
			}
			return keep(row)
		})
		return head, err
	}
	return mended, nil
}

func couldHaveHappened(row record.Row) bool {
	entry, err := row.Entry()
	return err == nil && entry.Audit() == nil
}
