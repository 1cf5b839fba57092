package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	_ "modernc.org/sqlite" // the database/sql driver

	"github.com/fitd-cli/fitd/tracker"
)

const schema = `
CREATE TABLE campaign (id INTEGER PRIMARY KEY CHECK (id = 1), sheets TEXT NOT NULL) STRICT;
CREATE TABLE log (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, state TEXT NOT NULL, event TEXT NOT NULL, patch TEXT NOT NULL) STRICT;
CREATE INDEX log_by_state ON log (state, id);`

// files lets one call at a time touch a campaign. POSIX drops all of a
// process's locks on a file when any descriptor of it closes, so a look at the
// header must never overlap a transaction.
var files sync.Mutex

// view runs a read, unless the campaign has no file yet.
func (s *Store) view(read func(*sql.Tx) error) error {
	files.Lock()
	defer files.Unlock()
	exists, err := s.inspect()
	if exists && err == nil {
		err = transact(s.path, true, read)
	}
	return s.explain(err)
}

// update runs a change on the current sheets and saves them, all or nothing.
func (s *Store) update(change func(*sql.Tx, *tracker.Campaign) error) error {
	files.Lock()
	defer files.Unlock()
	run := func(tx *sql.Tx) error {
		c, err := loadSheets(tx)
		if err == nil {
			err = change(tx, &c)
		}
		if err != nil {
			return err
		}
		return saveSheets(tx, c)
	}
	exists, err := s.inspect()
	if err == nil && !exists {
		if err = s.create(run); errors.Is(err, fs.ErrExist) {
			exists, err = s.inspect() // another process was first
		}
	}
	if err == nil && exists {
		err = transact(s.path, false, run)
	}
	return s.explain(err)
}

// create builds the file under another name and then links it into place. A
// campaign is therefore never seen half made, and an empty file is damage.
func (s *Store) create(first func(*sql.Tx) error) (err error) {
	folder := filepath.Dir(s.path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(folder, ".new-*")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, remove(draft.Name()), remove(draft.Name()+"-journal")) }()
	if err := draft.Close(); err != nil {
		return err
	}
	if err := transact(draft.Name(), false, func(tx *sql.Tx) error {
		if _, err := tx.Exec(fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d; %s`, applicationID, format, schema)); err != nil {
			return err
		}
		if err := saveSheets(tx, tracker.NewCampaign(tracker.Blades())); err != nil {
			return err
		}
		return first(tx)
	}); err != nil {
		return err
	}
	if err := publish(draft.Name(), s.path); err != nil {
		return err
	}
	s.existed = true
	return syncFolder(folder)
}

func transact(path string, readOnly bool, run func(*sql.Tx) error) (err error) {
	// A rollback journal, unlike a write-ahead log, leaves one file at rest.
	// Writers take the lock up front, so they queue instead of failing.
	options := "mode=rw&_pragma=busy_timeout(60000)"
	if !readOnly {
		options += "&_txlock=immediate&_pragma=synchronous(extra)"
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	tx, err := db.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return err
	}
	// Deferred, so that a panic lets go of the lock too.
	defer func() {
		if failed := tx.Rollback(); err == nil && !errors.Is(failed, sql.ErrTxDone) {
			err = failed
		}
	}()
	if err := run(tx); err != nil {
		return err
	}
	return tx.Commit()
}
