package tables

import (
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Append adds an entry that is done, and gives up those that waited for redo. It returns the entry's number.
func (b *Book) Append(row record.Row) int64 {
	if b.Head.Cursor < b.Head.Last {
		b.abandon = Gap{b.Head.Cursor + 1, b.Head.Last}
	}
	row.ID, row.Previous, row.State = b.Head.Last+1, b.Head.Last, record.Done
	b.Head.Last, b.Head.Cursor = row.ID, row.ID
	b.Put(row)
	return row.ID
}

// Put replaces an entry.
func (b *Book) Put(row record.Row) { b.pending = append(b.pending, row) }

// Save writes the changes to the format 2 file that the book was read from.
func (b *Book) Save() error {
	if err := b.abandonUndone(); err != nil {
		return err
	}
	for _, row := range b.pending {
		if err := b.tx.Exec(putRow, columnsOf(row)...); err != nil {
			return err
		}
	}
	return saveHead(b.tx.Conn, b.Head)
}

// Unsaved is a [record.Log] of a book that has no file yet.
func (b *Book) Unsaved(keep func(record.Row) error) (record.Head, error) {
	for _, row := range b.pending {
		if err := keep(row); err != nil {
			return b.Head, err
		}
	}
	return b.Head, nil
}

// abandonUndone works in batches, so that no row is written while a query is on it.
func (b *Book) abandonUndone() error {
	const batchSize = 256
	before := &Book{tx: b.tx, Head: record.Head{Cursor: b.abandon.First - 1, Last: b.abandon.Last}}
	for after := before.Head.Cursor; b.abandon != (Gap{}); {
		var batch []record.Row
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
			if err := b.tx.Exec(putRow, columnsOf(row)...); err != nil {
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

func columnsOf(row record.Row) []any {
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
	var last record.Row
	var cursor int64
	var head record.Head
	err := conn.Repeat(putRow, func(put func(...any) error) (err error) {
		head, err = log(func(row record.Row) error {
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
