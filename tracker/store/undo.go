package store

import (
	"errors"
	"fmt"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/history"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Undo reverses the latest event that still stands. It stays in the log, marked.
func (s *Store) Undo() (tracker.Entry, error) { return s.UndoIf(nil) }

// Redo brings back the event last undone, with the same dice.
func (s *Store) Redo() (tracker.Entry, error) { return s.RedoIf(nil) }

// UndoIf is [Store.Undo], unless allow returns an error for the entry, which is
// then the refusal. Allow runs inside the transaction, and like a [Change] may be tried twice.
func (s *Store) UndoIf(allow func(tracker.Entry) error) (tracker.Entry, error) {
	return s.undoOrRedo(record.Undo, allow)
}

// RedoIf is to [Store.Redo] what [Store.UndoIf] is to [Store.Undo].
func (s *Store) RedoIf(allow func(tracker.Entry) error) (tracker.Entry, error) {
	return s.undoOrRedo(record.Redo, allow)
}

func (s *Store) undoOrRedo(direction record.Direction, allow func(tracker.Entry) error) (tracker.Entry, error) {
	var entry tracker.Entry
	err := s.update(time.Now(), func(book *tables.Book) error {
		row, err := nextToUndoOrRedo(book, direction)
		if err != nil {
			return err
		}
		if entry, err = row.Entry(); err != nil {
			return fmt.Errorf("log entry %d: %w", row.ID, err)
		}
		if allow != nil {
			if err := allow(entry); err != nil {
				return refusal{err}
			}
		}
		if err := history.UndoOrRedo(&book.Head, &row, entry.Event, direction); err != nil {
			return fmt.Errorf("log entry %d: %w", row.ID, err)
		}
		book.Put(row)
		return nil
	})
	if err != nil {
		return tracker.Entry{}, err
	}
	entry.Undone = direction == record.Undo
	return entry, nil
}

// nextToUndoOrRedo returns the entry nearest to the cursor that is not abandoned.
func nextToUndoOrRedo(book *tables.Book, direction record.Direction) (record.Row, error) {
	items, wanted, verb := book.Forward(book.Head.Cursor), record.Undone, "redo"
	if direction == record.Undo {
		items, wanted, verb = book.Backward(book.Head.Cursor), record.Done, "undo"
	}
	for item, err := range items {
		switch {
		case err != nil:
			return item.Row, err
		case item.Row.ID == 0:
			return item.Row, fmt.Errorf("%s cannot pass log entry %v", verb, item.Lost)
		case item.Row.State != wanted:
			continue
		case direction == record.Undo && item.Row.ID <= book.Head.Floor:
			return item.Row, refusal{errors.New("there is nothing more to undo: history was lost at this point")}
		}
		return item.Row, nil
	}
	return record.Row{}, refusal{errors.New("there is nothing to " + verb)}
}
