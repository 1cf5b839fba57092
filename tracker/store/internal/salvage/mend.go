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
// stops undo and redo where the history no longer fits. It may put a temporary file in the folder given.
func Mend(snap *tables.Snapshot, folder string) (mended Mended, err error) {
	checker := history.NewChecker(folder)
	defer func() { err = errors.Join(err, checker.Close()) }()

	// This first pass finds what is wrong. The caller makes the second, which copies the rest.
	intact := tables.IntactLog{Snapshot: snap, Accepts: couldHaveHappened}
	head, err := intact.Stream(func(row record.LogRow) error {
		entry, err := row.Entry()
		if err != nil {
			return err
		}
		return checker.Add(row, entry.Event)
	})
	if err != nil {
		return mended, err
	}
	findings, err := checker.Walk(head)
	if err != nil {
		return mended, err
	}
	if findings.Undo != nil {
		head.Floor = findings.Undo.Entry
	}
	mended.Entries = intact.Kept
	if intact.Lost.Count > 0 {
		mended.Losses = append(mended.Losses, intact.Lost.String()+" lost")
	}
	if head.Floor > snap.Head.Floor {
		mended.Losses = append(mended.Losses, fmt.Sprintf("entries up to %d can no longer be undone", head.Floor))
	}
	if findings.Redo != nil || intact.Abandoned > 0 {
		mended.Losses = append(mended.Losses, "some undone entries can no longer be redone")
	}
	mended.Log = func(keep func(record.LogRow) error) (record.Head, error) {
		_, err := intact.Stream(func(row record.LogRow) error {
			if row.State == record.Undone && findings.Redo != nil && row.ID >= findings.Redo.Entry {
				row.Abandon()
			}
			return keep(row)
		})
		return head, err
	}
	return mended, nil
}

func couldHaveHappened(row record.LogRow) bool {
	entry, err := row.Entry()
	return err == nil && entry.Audit() == nil
}
