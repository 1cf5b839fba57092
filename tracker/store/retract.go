package store

import (
	"fmt"
	"slices"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/history"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/retract"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// retractDepth limits how far back a retraction reaches, since it keeps a copy of the sheets for each entry.
const retractDepth = 500

// Retract takes back an earlier entry by writing a new one, and leaves those between. It returns the new entry
// and the target. It is refused if a later entry depends on the target, or by allow, as in [Store.UndoIf].
func (s *Store) Retract(at time.Time, note string, id int64, allow func(tracker.Entry) error) (entry, target tracker.Entry, err error) {
	entry, err = s.write(at, note, func(snap *tables.Snapshot) (Change, error) {
		entries, err := doneSince(snap, id)
		if err != nil {
			return nil, err
		}
		target = entries[0].Entry
		return func(c *tracker.Campaign) (tracker.Event, error) {
			if allow != nil {
				if err := allow(target); err != nil {
					return tracker.Event{}, err
				}
			}
			return retract.Apply(c, entries[0], entries[1:])
		}, nil
	})
	return entry, target, err
}

// doneSince returns an entry and all that are done after it, by undoing them on a copy of the sheets.
func doneSince(snap *tables.Snapshot, id int64) ([]retract.DoneEntry, error) {
	switch row, err := find(snap, id); {
	case err != nil:
		return nil, err
	case row.State != record.Done:
		return nil, refusal{fmt.Errorf("entry %d has been undone, so there is nothing to retract", id)}
	case id <= snap.Head.Floor:
		return nil, refusal{fmt.Errorf("entry %d cannot be retracted: history was lost after it", id)}
	}
	var entries []retract.DoneEntry
	head, after := snap.Head, snap.Campaign
	for item, err := range snap.Backward(head.Cursor) {
		switch {
		case err != nil:
			return nil, err
		case item.Row.ID == 0:
			return nil, fmt.Errorf("a retraction cannot pass log entry %v", item.Lost)
		case item.Row.State != record.Done:
			continue
		case len(entries) == retractDepth:
			return nil, refusal{fmt.Errorf("entry %d is over the limit of %d entries back: put it right by hand", id, retractDepth)}
		}
		done, err := undoOnCopy(&head, item.Row, after)
		if err != nil {
			return nil, fmt.Errorf("log entry %d: %w", item.Row.ID, err)
		}
		if entries, after = append(entries, done), done.Before; done.ID == id {
			break
		}
	}
	slices.Reverse(entries)
	return entries, nil
}

func undoOnCopy(head *record.Head, row record.LogRow, after tracker.Campaign) (done retract.DoneEntry, err error) {
	done.After = after
	if done.Entry, err = row.Entry(); err != nil {
		return done, err
	}
	if err := history.UndoOrRedo(head, &row, done.Event, record.Undo); err != nil {
		return done, err
	}
	done.Before, err = head.Sheets.Campaign()
	return done, err
}
