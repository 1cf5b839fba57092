package store

import (
	"errors"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/shelf"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// errNoFile is how [Store.locked] says that the campaign has not had its first change.
var errNoFile = errors.New("the campaign has no file yet")

// locked runs a transaction on the campaign's sheets, by file.View or file.Update.
func (s *Store) locked(write bool, run func(*dbfile.Tx, *tables.Book) error) error {
	transact := s.file().View
	if write {
		transact = s.file().Update
	}
	existed, opened := s.shared.existed.Load(), false
	attempt := func(tx *dbfile.Tx) error {
		opened = true
		s.shared.existed.Store(true)
		book, err := tables.Open(tx)
		if err != nil {
			return err
		}
		err = run(tx, book)
		s.warn(s.damageWarnings(book.Faults)...)
		return err
	}
	err := transact(s.ctx, attempt)
	if !opened && errors.Is(err, fs.ErrNotExist) && !existed {
		if !dbfile.Present(s.path) {
			return errNoFile
		}
		err = transact(s.ctx, attempt) // either it was made just now, or it is a link to nothing
	}
	if !opened && errors.Is(err, fs.ErrNotExist) {
		return s.missing(err)
	}
	return err
}

func blankBook() (*tables.Book, error) { return tables.Blank(record.Game{BuiltIn: record.DefaultGame}) }

// view runs a read.
func (s *Store) view(read func(*tables.Book) error) error {
	err := s.locked(false, func(_ *dbfile.Tx, book *tables.Book) error { return read(book) })
	if errors.Is(err, errNoFile) {
		var book *tables.Book
		if book, err = blankBook(); err == nil {
			err = read(book)
		}
	}
	return s.explain(err)
}

// update has plan change the book in memory, and then saves it, all or nothing.
// Nothing is written unless plan succeeds. It runs again after a migration, or
// if another process makes the file first.
func (s *Store) update(at time.Time, plan func(*tables.Book) error) error {
	for {
		again := false
		err := s.locked(true, func(tx *dbfile.Tx, book *tables.Book) error {
			if err := book.FindCursor(); err != nil {
				return err
			}
			isNewSitting := book.Head.Last > 0 && at.Sub(time.Unix(book.Head.Changed, 0)) >= sittingGap
			if err := plan(book); err != nil {
				return err
			}
			if again = tx.Format < record.Format; again {
				return s.migrate(tx, at)
			}
			if isNewSitting {
				s.backUpSitting(tx, at)
			}
			book.Head.Changed = at.Unix()
			if err := book.Save(); err != nil {
				return err
			}
			return tx.Commit()
		})
		if errors.Is(err, errNoFile) {
			if err = s.begin(at, plan); errors.Is(err, errTaken) {
				continue
			}
		}
		if err != nil {
			return s.explain(err)
		}
		if !again {
			s.sweep()
			return nil
		}
	}
}

// begin makes the file with its first change.
func (s *Store) begin(at time.Time, plan func(*tables.Book) error) error {
	book, err := blankBook()
	if err != nil {
		return err
	}
	if err := plan(book); err != nil {
		return err
	}
	book.Head.Changed = at.Unix()
	return s.build(book.Unsaved, s.publish)
}

// build writes a whole campaign as a draft, for use to put in place.
func (s *Store) build(log record.Log, use func(dbfile.Draft) error) error {
	return s.file().Build(func(conn *dbfile.Conn) error { return tables.Fill(conn, log) }, use)
}

var errTaken = errors.New("the campaign already has a file")

func (s *Store) publish(draft dbfile.Draft) error {
	if s.name != firstCampaign && !dbfile.Present(s.path) {
		if err := s.home.recordFirstInUse(); err != nil {
			return err
		}
	}
	err := s.file().Publish(s.ctx, draft)
	if errors.Is(err, fs.ErrExist) {
		return errTaken
	}
	if err == nil {
		s.shared.existed.Store(true)
	}
	return err
}

// migrate backs up a file of an older format, and rewrites it in one transaction.
func (s *Store) migrate(tx *dbfile.Tx, at time.Time) error {
	if err := s.backUp(tx, at, shelf.Migration); err != nil {
		return err
	}
	book, err := tables.Open(tx)
	if err != nil {
		return err
	}
	book.Head.Changed = at.Unix()
	rescue := tables.Rescue{Book: book}
	if err := s.build(rescue.Log, tx.Overwrite); err != nil {
		return err
	}
	if rescue.Lost.Count > 0 {
		s.warnForGood(rescue.Lost.String() + " damaged, and now only in the backup from before the new format")
	}
	return nil
}

// sweep clears what killed processes have left behind. Failing to is no reason to fail a change.
func (s *Store) sweep() {
	if err := dbfile.SweepDrafts(filepath.Dir(s.path)); err != nil {
		s.warn("an unfinished file could not be cleared away: " + oneLine(err))
	}
}
