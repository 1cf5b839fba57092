// Package history moves the sheets back and forth along the log, by patches of
// either format, and checks that every state on the way is valid.
package history

import (
	"errors"

	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/format1"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Patch is a stored patch of either format. One from format 1 is kept as it
// was until its entry is first undone or redone.
type Patch struct {
	record.Patch
	Old *format1.Patch `json:"format1,omitzero"`
}

// Move is what is needed to undo or redo one entry. Only an old patch needs the event.
type Move struct {
	Patch
	Event format1.Summary `json:"event,omitzero"`
}

// moveOf returns the move of an entry.
func moveOf(row record.Row) (move Move, err error) {
	if err := codec.Decode([]byte(row.Patch), &move.Patch); err != nil {
		return move, err
	}
	if move.Old != nil {
		err = codec.Peek([]byte(row.Event), &move.Event)
	}
	return move, err
}

// apply changes the head's sheets, without validating them.
func (m Move) apply(head *record.Head, direction record.Direction) (record.Step, error) {
	if m.Old == nil {
		step, err := m.Apply(head.Sheets, direction)
		if err == nil {
			head.Sheets, head.LastID = step.Sheets, max(head.LastID, m.LargestID())
		}
		return step, err
	}
	step, err := m.Old.Apply(head.Sheets, m.Event, direction)
	if err == nil {
		head.SetSheets(step.Sheets)
	}
	return step, err
}

// Travel undoes or redoes an entry: it changes the sheets, the cursor and the row.
func Travel(head *record.Head, row *record.Row, direction record.Direction) error {
	move, err := moveOf(*row)
	if err != nil {
		return err
	}
	next := *head
	if _, err := move.apply(&next, direction); err != nil {
		return err
	}
	if _, err := next.Sheets.Campaign(); err != nil {
		return errors.Join(record.ErrMisfit, err)
	}
	before, after := head.Sheets, next.Sheets
	row.State, next.Cursor = record.Done, row.ID
	if direction == record.Undo {
		before, after = after, before
		row.State, next.Cursor = record.Undone, row.Previous
	}
	*head = next
	if move.Old == nil {
		return nil
	}
	// Both sides are known at last, so the patch can go by id from now on.
	patch, err := record.Diff(before, after)
	if err != nil {
		return err
	}
	return row.SetPatch(patch)
}

// Replay moves the sheets forward over an entry that is done, as when they have
// to be rebuilt. If it does not fit, they stay as they are.
func Replay(head *record.Head, row record.Row) error {
	if !format1.IsWrapped(row.Patch) {
		return Travel(head, &row, record.Redo)
	}
	entry, err := row.Entry()
	if err != nil {
		return err
	}
	c, err := head.Sheets.Campaign()
	if err != nil {
		return err
	}
	if err := format1.Replay(&c, entry.Event); err != nil {
		return err
	}
	if err := c.ValidateSheets(); err != nil {
		return err
	}
	sheets, err := record.SheetsOf(c, head.Sheets.Game)
	if err == nil {
		head.SetSheets(sheets)
	}
	return err
}
