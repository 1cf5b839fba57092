package store

import (
	"fmt"
	"io"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/shelf"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Backup is an earlier copy of a campaign's file.
type Backup struct {
	Path string
	// Time is when the copy was made.
	Time time.Time
	// Reason is "sitting", "migration", "replaced" or "rollback".
	Reason string
	// LastEntry is the number of the latest entry in it. Readable is false if its sheets cannot be read.
	LastEntry int64
	Readable  bool
}

func (s *Store) shelf() shelf.Shelf { return shelf.Of(s.path) }

func (s *Store) backUp(tx *dbfile.Tx, at time.Time, reason shelf.Reason) error {
	content, err := tx.Bytes()
	if err == nil {
		_, err = s.shelf().Add(content, at, reason)
	}
	return err
}

// backUpSitting only warns if it fails, since the change matters more than the copy.
func (s *Store) backUpSitting(tx *dbfile.Tx, at time.Time) {
	err := s.backUp(tx, at, shelf.Sitting)
	if err == nil {
		// Copies of a damaged file must not push out the good ones.
		if !tables.Whole(tx) {
			s.warnForGood("the campaign's file is damaged: run " + s.command("check"))
			return
		}
		err = s.shelf().Prune()
	}
	if err != nil {
		s.warnForGood("the backup for this sitting failed: " + oneLine(err))
	}
}

// backUpBeforeRollback keeps a file that may be a copy put in place by hand, and not the journal's own.
func (s *Store) backUpBeforeRollback(content *io.SectionReader) error {
	path, err := s.shelf().Add(content, time.Now(), shelf.Rollback)
	if err != nil {
		return err
	}
	const warning = "an unfinished write was rolled back. If you had just put this campaign's file in place yourself, " +
		"it is safe as %s: restore it from %s"
	s.warnForGood(fmt.Sprintf(warning, path, s.command("backup list")))
	return nil
}

// Backups lists the campaign's backups, newest first.
func (s *Store) Backups() ([]Backup, error) {
	copies, err := s.shelf().List()
	if err != nil {
		return nil, explainPlain(string(s.shelf()), err)
	}
	var backups []Backup
	for _, c := range copies {
		if c.Reason == shelf.Damaged {
			continue
		}
		backup := Backup{Path: c.Path, Time: c.Time, Reason: string(c.Reason)}
		err := s.readBackup(backup, func(book *tables.Book) error {
			backup.LastEntry = book.Head.Last
			return nil
		})
		backup.Readable = err == nil
		backups = append(backups, backup)
	}
	return backups, nil
}

func (s *Store) readBackup(backup Backup, read func(*tables.Book) error) error {
	return s.fileAt(backup.Path).View(s.ctx, func(tx *dbfile.Tx) error {
		book, err := tables.Open(tx)
		if err != nil {
			return err
		}
		return read(book)
	})
}

// Restore goes back to a backup, all or nothing. It returns the path at which
// it kept the file that it replaced, or "" if there was none.
func (s *Store) Restore(backup Backup, at time.Time) (kept string, err error) {
	// Ids given out since the backup must not be given out again.
	var lastID tracker.ID
	err = s.locked(false, func(_ *dbfile.Tx, book *tables.Book) error {
		lastID, book.Faults = book.Head.LastID, nil
		return nil
	})
	if dbfile.IsBusy(err) {
		return "", s.explain(err) // any other trouble is what a restore is for
	}
	opened := false
	err = s.readBackup(backup, func(book *tables.Book) error {
		opened = true
		book.Head.LastID = max(book.Head.LastID, lastID)
		rescue := tables.Rescue{Book: book}
		err := s.build(rescue.Log, func(draft dbfile.Draft) error {
			return s.file().Replace(s.ctx, func(old *io.SectionReader, put func(dbfile.Draft) error) (err error) {
				if old != nil {
					if kept, err = s.shelf().Add(old, at, shelf.Replaced); err != nil {
						return err
					}
				}
				return put(draft)
			})
		})
		if err == nil && rescue.Lost.Count > 0 {
			s.warn(fmt.Sprintf("in the backup, %v damaged, and left out", rescue.Lost))
		}
		return err
	})
	if !opened {
		return "", explain(backup.Path, err, "Nothing was changed. Choose another backup.")
	}
	return kept, s.explain(err)
}
