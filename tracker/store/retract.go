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

// retractDepth is how many entries back a retraction reaches, since it holds the sheets as each of them left them.
const retractDepth = 500

// Retract takes back an earlier entry by writing a new one, and leaves those between. It returns
// both. Allow is as for [Store.UndoIf]. It is refused if a later entry rests on that one.
func (s *Store) Retract(at time.Time, note string, id int64, allow func(tracker.Entry) error) (entry, slip tracker.Entry, err error) {
	entry, err = s.write(at, note, func(snap *tables.Snapshot) (Change, error) {
		steps, err := stepsSince(snap, id)
		if err != nil {
			return nil, err
		}
		slip = steps[0].Entry
		return func(c *tracker.Campaign) (tracker.Event, error) {
			if allow != nil {
				if err := allow(slip); err != nil {
					return tracker.Event{}, err
				}
			}
			return retract.Apply(c, steps[0], steps[1:])
		}, nil
	})
	return entry, slip, err
}

// stepsSince returns an entry and all that are done after it, by undoing them on a copy of the sheets.
func stepsSince(snap *tables.Snapshot, id int64) ([]retract.Step, error) {
	switch row, err := find(snap, id); {
	case err != nil:
		return nil, err
	case row.State != record.Done:
		return nil, refusal{fmt.Errorf("entry %d has been undone, so there is nothing to retract", id)}
	case id <= snap.Head.Floor:
		return nil, refusal{fmt.Errorf("entry %d cannot be retracted: history was lost after it", id)}
	}
	var steps []retract.Step
	head, after := snap.Head, snap.Campaign
	for item, err := range snap.Backward(head.Cursor) {
		switch {
		case err != nil:
			return nil, err
		case item.Row.ID == 0:
			return nil, fmt.Errorf("a retraction cannot pass log entry %v", item.Lost)
		case item.Row.State != record.Done:
			continue
		case len(steps) == retractDepth:
			return nil, refusal{fmt.Errorf("entry %d is over the limit of %d entries back: put it right by hand", id, retractDepth)}
		}
		step, err := undoOnCopy(&head, item.Row, after)
		if err != nil {
			return nil, fmt.Errorf("log entry %d: %w", item.Row.ID, err)
		}
		if steps, after = append(steps, step), step.Before; step.ID == id {
			break
		}
	}
	slices.Reverse(steps)
	return steps, nil
}

func undoOnCopy(head *record.Head, row record.Row, after tracker.Campaign) (step retract.Step, err error) {
	step.After = after
	if step.Entry, err = row.Entry(); err != nil {
		return step, err
	}
	if err := history.UndoOrRedo(head, &row, step.Event, record.Undo); err != nil {
		return step, err
	}
	step.Before, err = head.Sheets.Campaign()
	return step, err
}
