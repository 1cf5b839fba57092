package tables

import "github.com/fitd-cli/fitd/tracker/store/internal/record"

// Rescue carries a book's intact entries onward: to an export, or to a new file.
type Rescue struct {
	*Book
	// Accepts, if not nil, can turn down an intact entry, which then counts as lost.
	Accepts func(record.Row) bool

	// These are set by [Rescue.Log]. Abandoned counts the kept entries that can no longer be redone.
	Kept, Abandoned int64
	Lost            Gaps
}

// Log is a [record.Log] with no damage in it. Undo and redo both stop at a lost
// entry, since the sheets beyond it would be ones that never were.
func (r *Rescue) Log(keep func(record.Row) error) (record.Head, error) {
	if err := r.FindCursor(); err != nil {
		return record.Head{}, err
	}
	r.Kept, r.Abandoned, r.Lost = 0, 0, Gaps{}
	head, canRedo := r.Head, true
	// The floor is always an entry that was kept, so that a new one is never under it.
	head.Floor = 0
	var lastKept int64
	for item, err := range r.Forward(0) {
		if err != nil {
			return head, err
		}
		row, lost := item.Row, item.Lost
		if row.ID != 0 && !r.trusts(row) {
			lost = Gap{row.ID, row.ID}
		}
		if lost != (Gap{}) {
			r.Lost.Add(lost)
			if lost.First <= head.Cursor {
				head.Floor = lastKept
			}
			canRedo = canRedo && lost.Last <= head.Cursor
			continue
		}
		if row.State == record.Undone && (!canRedo || row.ID <= head.Cursor) {
			row.Abandon()
			r.Abandoned++
		}
		if err := keep(row); err != nil {
			return head, err
		}
		if r.Kept, lastKept = r.Kept+1, row.ID; row.ID <= r.Head.Floor {
			head.Floor = row.ID
		}
	}
	return head, nil
}

func (r *Rescue) trusts(row record.Row) bool { return r.Accepts == nil || r.Accepts(row) }
