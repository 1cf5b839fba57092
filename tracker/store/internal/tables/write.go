package tables

import (
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Append adds an entry that is done, and abandons those that waited for redo. It returns the entry's number.
func (s *Snapshot) Append(row record.LogRow) int64 {
	if s.Head.Cursor < s.Head.Last {
		s.abandon = Gap{s.Head.Cursor + 1, s.Head.Last}
	}
	row.ID, row.Previous, row.State = s.Head.Last+1, s.Head.Last, record.Done
	s.Head.Last, s.Head.Cursor = row.ID, row.ID
	s.Put(row)
	return row.ID
}

// Put replaces an entry.
func (s *Snapshot) Put(row record.LogRow) { s.pending = append(s.pending, row) }

// Save writes the changes to the file that the snapshot was read from, which must be of the current format.
func (s *Snapshot) Save() error {
	if err := s.abandonUndone(); err != nil {
		return err
	}
	for _, row := range s.pending {
		if err := s.tx.Exec(putRow, columnsOf(row)...); err != nil {
			return err
		}
	}
	return saveHead(s.tx.Conn, s.Head)
}

// Unsaved is a [record.Log] of a snapshot that has no file yet.
func (s *Snapshot) Unsaved(keep func(record.LogRow) error) (record.Head, error) {
	for _, row := range s.pending {
		if err := keep(row); err != nil {
			return s.Head, err
		}
	}
	return s.Head, nil
}

// abandonUndone works in batches, so that no row is written while a query is on it.
func (s *Snapshot) abandonUndone() error {
	const batchSize = 256
	before := &Snapshot{tx: s.tx, Head: record.Head{Cursor: s.abandon.First - 1, Last: s.abandon.Last}}
	for after := before.Head.Cursor; s.abandon != (Gap{}); {
		var batch []record.LogRow
		for item, err := range before.Forward(after) {
			if err != nil {
				return err
			}
			if item.Row.State == record.Undone {
				batch, after = append(batch, item.Row), item.Row.ID
			}
			if len(batch) == batchSize {
				break
			}
		}
		for _, row := range batch {
			row.Abandon()
			if err := s.tx.Exec(putRow, columnsOf(row)...); err != nil {
				return err
			}
		}
		if len(batch) < batchSize {
			break
		}
	}
	return nil
}

const putRow = `REPLACE INTO log VALUES (?, ?, ?, ?, ?, ?, ?)`

func columnsOf(row record.LogRow) []any {
	return []any{row.ID, row.Previous, row.Time, string(row.State), row.Event, row.Patch, row.Checksum()}
}

func saveHead(conn *dbfile.Conn, head record.Head) error {
	text, err := codec.Encode(&head)
	if err != nil {
		return err
	}
	const both = `REPLACE INTO campaign VALUES (1, ?1, ?2); REPLACE INTO spare VALUES (1, ?1, ?2)`
	return conn.Exec(both, string(text), record.Checksum(text))
}

// Fill writes a whole campaign into an empty database. It links the rows, and
// sets the head's place in them.
func Fill(conn *dbfile.Conn, log record.Log) error {
	if err := conn.Exec(Schema); err != nil {
		return err
	}
	var last record.LogRow
	var cursor int64
	var head record.Head
	err := conn.WithPrepared(putRow, func(put func(...any) error) (err error) {
		head, err = log(func(row record.LogRow) error {
			if row.State == record.Done {
				cursor = row.ID
			}
			row.Previous, last = last.ID, row
			return put(columnsOf(row)...)
		})
		return err
	})
	if err != nil {
		return err
	}
	head.Last, head.Cursor = last.ID, cursor
	if head.Changed == 0 {
		head.Changed = last.Time
	}
	return saveHead(conn, head)
}
