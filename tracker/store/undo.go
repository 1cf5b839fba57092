package store

import (
	"database/sql"
	"errors"

	"github.com/fitd-cli/fitd/tracker"
)

// Undo reverses the latest event that still stands. It stays in the log, marked.
func (s *Store) Undo() (tracker.Entry, error) {
	return s.revise(`WHERE state = ? ORDER BY id DESC LIMIT 1`, done, "there is nothing to undo", flip(undone))
}

// Redo brings back the event last undone, with the same dice.
func (s *Store) Redo() (tracker.Entry, error) {
	return s.revise(`WHERE state = ? ORDER BY id LIMIT 1`, undone, "there is nothing to redo", flip(done))
}

// flip applies an entry's patch, and keeps the way back in its place.
func flip(to state) func(*record, *tracker.Campaign) error {
	return func(r *record, c *tracker.Campaign) error {
		next, err := r.Patch.apply(*c)
		r.State, r.Patch, *c = to, diff(next, *c), next
		return err
	}
}

// revise rewrites the one entry that a clause selects.
func (s *Store) revise(clause string, arg any, ifNone string, edit func(*record, *tracker.Campaign) error) (tracker.Entry, error) {
	var r record
	err := s.update(func(tx *sql.Tx, c *tracker.Campaign) error {
		r = record{}
		for found, err := range records(tx, clause, arg) {
			if err != nil {
				return err
			}
			r = found
		}
		if r.ID == 0 {
			return refusal{errors.New(ifNone)}
		}
		if err := edit(&r, c); err != nil {
			return err
		}
		return r.insert(tx.Exec)
	})
	return r.entry(), err
}
