// Package store keeps each campaign in one SQLite file: its sheets, its log
// and its undo history. Every change is one transaction, and nothing stays
// open between calls, so any number of processes can share a campaign.
package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/fitd-cli/fitd/tracker"
)

// Store is one campaign. Until its first change it has no file, and reads as a
// new campaign of Blades in the Dark.
type Store struct {
	name, path string
	// existed makes a file that vanishes an error instead of a new campaign.
	existed bool
}

// Name returns the campaign's name.
func (s *Store) Name() string { return s.name }

// Change is one move on a campaign. It may be tried twice, so it must do
// nothing else.
type Change func(*tracker.Campaign) (tracker.Event, error)

// Snapshot is the sheets and the end of the log, as of one moment.
type Snapshot struct {
	Campaign tracker.Campaign
	// Log is oldest first.
	Log []tracker.Entry
}

// Read returns the sheets and the last entries of the log: all of them if last
// is negative.
func (s *Store) Read(last int) (Snapshot, error) {
	snapshot := Snapshot{Campaign: tracker.NewCampaign(tracker.Blades())}
	err := s.view(func(tx *sql.Tx) (err error) {
		if snapshot.Campaign, err = loadSheets(tx); err != nil || last == 0 {
			return err
		}
		snapshot.Log, err = tail(tx, func(_ tracker.Entry, newer []tracker.Entry) bool { return len(newer) == last })
		return err
	})
	return snapshot, err
}

// Sitting returns the entries since the last gap of six hours, oldest first.
func (s *Store) Sitting() ([]tracker.Entry, error) {
	const gap = 6 * time.Hour
	var log []tracker.Entry
	err := s.view(func(tx *sql.Tx) (err error) {
		log, err = tail(tx, func(e tracker.Entry, newer []tracker.Entry) bool {
			return len(newer) > 0 && newer[len(newer)-1].Time.Sub(e.Time) >= gap
		})
		return err
	})
	return log, err
}

// Write makes a change to the sheets as they are now, and logs it with a note.
// When it returns without error, the change is on the disk.
func (s *Store) Write(at time.Time, note string, change Change) (tracker.Entry, error) {
	text, err := tracker.ParseNote(note)
	if err != nil {
		return tracker.Entry{}, err
	}
	var r record
	err = s.update(func(tx *sql.Tx, c *tracker.Campaign) (err error) {
		before := *c
		r = record{Time: at.UTC().Truncate(time.Second), State: done}
		if r.Event, err = change(c); err != nil {
			return refusal{err}
		}
		r.Event.Note, r.Patch = text, diff(*c, before)
		// What could not be read back must never be written.
		if err := r.Event.Validate(); err != nil {
			return refusal{err}
		}
		if _, err := tx.Exec(`UPDATE log SET state = ?, patch = '{}' WHERE state = ?`, abandoned, undone); err != nil {
			return err
		}
		return r.insert(tx.Exec)
	})
	return r.entry(), err
}

// Use makes a character active. That is not an event, so undo passes over it.
func (s *Store) Use(who tracker.Name) error {
	return s.update(func(_ *sql.Tx, c *tracker.Campaign) error {
		ch, err := c.Character(who)
		if err != nil {
			return refusal{err}
		}
		c.Active = ch.Name
		return nil
	})
}

// Annotate replaces the note on an entry.
func (s *Store) Annotate(id int64, note string) (tracker.Entry, error) {
	text, err := tracker.ParseNote(note)
	if err != nil {
		return tracker.Entry{}, err
	}
	return s.revise(`WHERE id = ?`, id, "the log has no such entry", func(r *record, _ *tracker.Campaign) error {
		r.Event.Note = text
		return nil
	})
}

func loadSheets(tx *sql.Tx) (tracker.Campaign, error) {
	var text []byte
	var c tracker.Campaign
	// Reaching for the log's end as well finds damage there before anything is added.
	if err := tx.QueryRow(`SELECT sheets, (SELECT max(id) FROM log NOT INDEXED) FROM campaign`).Scan(&text, new(sql.NullInt64)); err != nil {
		return c, err
	}
	if err := decode(text, &c); err != nil {
		return c, err
	}
	return c, c.Validate()
}

func saveSheets(tx *sql.Tx, c tracker.Campaign) error {
	text, err := json.Marshal(c)
	if err := errors.Join(err, c.ValidateSheets()); err != nil {
		return refusal{err}
	}
	_, err = tx.Exec(`INSERT OR REPLACE INTO campaign (id, sheets) VALUES (1, ?)`, string(text))
	return err
}
