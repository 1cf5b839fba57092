package store

import (
	"errors"
	"io"
	"os"
	"time"

	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/salvage"
	"github.com/fitd-cli/fitd/tracker/store/internal/shelf"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Repaired is what [Store.Repair] did.
type Repaired struct {
	// SetAside is where the damaged file now is, or "" if there was nothing to repair.
	SetAside string
	// Entries counts the entries that were kept.
	Entries int64
	// These are worded for the player, a line each. Borrowed says which entries came
	// from a backup, and InBackups where there may be a copy of those that are lost.
	Lost, Borrowed, InBackups []string
}

// Repair sets a damaged file aside, and puts in its place a sound one with all
// that could be read. A file that passes [Store.Check] is left alone.
func (s *Store) Repair(at time.Time) (repaired Repaired, err error) {
	health, unsound := s.Check()
	// One wrong bit can make a campaign look like another program's file.
	seemsForeign := errors.Is(unsound, dbfile.ErrForeign)
	if len(health.Problems) == 0 && !seemsForeign {
		return Repaired{Entries: health.Entries}, unsound
	}
	err = s.file().Replace(s.ctx, func(old *io.SectionReader, put func(dbfile.Draft) error) error {
		if old == nil {
			return s.missing(nil)
		}
		best, err := salvage.BestReading(s.file(), old)
		if err != nil {
			return err
		}
		if best.IsEmpty() && seemsForeign {
			return unsound
		}
		// Only sheets of a known format prove that a high number is damage.
		format, badHeader := s.file().Inspect(old)
		_, isImplausible := errors.AsType[dbfile.ImplausibleError](badHeader)
		if isImplausible && format > record.Format && !best.HasSheets {
			return dbfile.NewerError(format)
		}
		replace := func(log record.Log) error {
			return s.build(log, func(draft dbfile.Draft) (err error) {
				if repaired.SetAside, err = s.shelf().Add(old, at, shelf.Damaged); err != nil {
					return err
				}
				return put(draft)
			})
		}
		return s.rebuild(best, &repaired, replace)
	})
	if err != nil {
		return Repaired{}, s.explain(err)
	}
	return repaired, nil
}

// rebuild passes replace the most that can be had from the file and, failing that, its backups.
func (s *Store) rebuild(best salvage.Reading, repaired *Repaired, replace func(record.Log) error) error {
	keep := func(book *tables.Book) error {
		kept, err := salvage.Mend(book, s.folder())
		if err != nil {
			return err
		}
		repaired.Entries, repaired.Lost = kept.Entries, append(repaired.Lost, kept.Losses...)
		return replace(kept.Log)
	}
	borrow := func(book *tables.Book) error { return s.borrow(book, repaired) }
	if best.HasSheets {
		return best.Open(nil, borrow, keep)
	}
	backup, found, err := s.newestReadableBackup()
	if err != nil {
		return err
	}
	from := "the backup of " + backup.Time.Local().Format("2006-01-02 15:04")
	switch {
	case best.IsEmpty() && found:
		repaired.Lost = []string{"nothing in the file could be read, so all play since " + from + " is lost"}
		return s.salvageBackup(backup, borrow, keep)
	case best.IsEmpty():
		repaired.Lost = []string{"nothing in the file could be read and there is no backup, so the campaign is blank"}
		book, err := blankBook()
		if err != nil {
			return err
		}
		return keep(book)
	case found:
		repaired.Lost = []string{"the sheets were lost, and rebuilt from " + from + " and the log: look them over"}
		earlier, err := s.headOf(backup)
		if err != nil {
			return err
		}
		return best.Open(&earlier, borrow, keep)
	}
	repaired.Lost = []string{"the sheets were lost, and rebuilt from the log: look them over"}
	return best.Open(nil, borrow, keep)
}

// salvageBackup reads a backup as a damaged file is read, since it may be a copy of one.
func (s *Store) salvageBackup(backup Backup, fillGaps, use func(*tables.Book) error) error {
	file, err := os.Open(backup.Path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it was only read
	info, err := file.Stat()
	if err != nil {
		return err
	}
	best, err := salvage.BestReading(s.file(), io.NewSectionReader(file, 0, info.Size()))
	if err != nil {
		return err
	}
	return best.Open(nil, fillGaps, use)
}

func (s *Store) headOf(backup Backup) (head record.Head, err error) {
	err = s.readBackup(backup, func(book *tables.Book) error {
		err := book.FindCursor()
		head = book.Head
		return err
	})
	return head, err
}

func (s *Store) newestReadableBackup() (backup Backup, found bool, err error) {
	backups, err := s.Backups()
	for _, backup := range backups {
		// Any other is of another line of play, or may be half written.
		isEarlierState := backup.Reason == string(shelf.Sitting) || backup.Reason == string(shelf.Migration)
		if backup.Readable && isEarlierState {
			return backup, true, nil
		}
	}
	return Backup{}, false, err
}
