package store

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/fitd-cli/fitd/tracker"
)

// state is where an entry stands in the undo history.
type state string

const (
	done      state = "done"
	undone    state = "undone"    // and can be redone
	abandoned state = "abandoned" // undone, and then something else happened
)

// record is an entry as the file and the export hold it.
type record struct {
	ID    int64         `json:"id"`
	Time  time.Time     `json:"time"`
	State state         `json:"state"`
	Event tracker.Event `json:"event"`
	// Patch undoes an entry that is done, and redoes one that is undone.
	Patch patch `json:"patch"`
}

func (r record) entry() tracker.Entry {
	return tracker.Entry{Event: r.Event, ID: r.ID, Time: r.Time, Undone: r.State != done}
}

func (r record) validate() error {
	switch {
	case r.State != done && r.State != undone && r.State != abandoned:
		return fmt.Errorf("state %.30q is not %s, %s or %s", r.State, done, undone, abandoned)
	case r.Time.Unix() < 0 || r.Time.UTC().Year() > 9998:
		return errors.New("its time is missing or out of range")
	}
	return r.Event.Validate()
}

const insertRecord = `INSERT OR REPLACE INTO log (id, time, state, event, patch) VALUES (nullif(?, 0), ?, ?, ?, ?)`

// insert writes the record over any with its ID. A new record is given one.
func (r *record) insert(exec func(string, ...any) (sql.Result, error)) error {
	event, badEvent := json.Marshal(r.Event)
	patch, badPatch := json.Marshal(r.Patch)
	if err := errors.Join(badEvent, badPatch); err != nil {
		return err
	}
	result, err := exec(insertRecord, r.ID, r.Time.Unix(), r.State, string(event), string(patch))
	if err == nil {
		r.ID, err = result.LastInsertId()
	}
	return err
}

// records yields the rows that a clause selects, and stops at the first error.
func records(tx *sql.Tx, clause string, args ...any) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		rows, err := tx.Query(`SELECT id, time, state, event, patch FROM log `+clause, args...)
		if err != nil {
			yield(record{}, err)
			return
		}
		wanted := true
		for wanted && rows.Next() {
			r, err := scan(rows)
			wanted = yield(r, err) && err == nil
		}
		if err := errors.Join(rows.Err(), rows.Close()); err != nil && wanted {
			yield(record{}, err)
		}
	}
}

func scan(rows *sql.Rows) (record, error) {
	var r record
	var seconds int64
	var event, patch sql.RawBytes
	if err := rows.Scan(&r.ID, &seconds, &r.State, &event, &patch); err != nil {
		return r, err
	}
	r.Time = time.Unix(seconds, 0).UTC()
	err := errors.Join(decode(event, &r.Event), decode(patch, &r.Patch))
	if err == nil {
		err = r.validate()
	}
	if err != nil {
		return r, fmt.Errorf("log entry %d: %w", r.ID, err)
	}
	return r, nil
}

// tail reads the log backwards up to the first entry that is too old, and
// returns the newer ones, oldest first.
func tail(tx *sql.Tx, tooOld func(e tracker.Entry, newer []tracker.Entry) bool) ([]tracker.Entry, error) {
	var log []tracker.Entry
	for r, err := range records(tx, `ORDER BY id DESC`) {
		if err != nil {
			return nil, err
		}
		if tooOld(r.entry(), log) {
			break
		}
		log = append(log, r.entry())
	}
	slices.Reverse(log)
	return log, nil
}

// decode reads one JSON value, and refuses anything that it would drop.
func decode(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more text follows the end")
	}
	return nil
}
