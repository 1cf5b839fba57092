package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/fitd-cli/fitd/tracker/store/internal/backups"
	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/salvage"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Health is what [Store.Check] found.
type Health struct {
	// Entries counts the entries that can be read.
	Entries int64
	// Problems are worded for the player, a line each. A sound campaign has none.
	Problems []string
}

// Check reads the whole file, and puts an export of it through every test of an
// import. If it finds problems, the error is a [Failure] that names the first.
func (s *Store) Check() (health Health, err error) {
	held := s.newSpool()
	defer func() { err = s.closeSpool(held, err) }()
	err = s.locked(false, func(_ *dbfile.Tx, snap *tables.Snapshot) (err error) {
		if health.Problems, err = snap.Inspect(); err != nil {
			return err
		}
		health.Entries, err = writeExport(held, snap)
		snap.Faults = nil // they are problems here, not warnings
		return err
	})
	if errors.Is(err, errNoFile) {
		return health, nil
	}
	if err == nil {
		err = s.tryImport(held.Reader())
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		problem, _, _ := strings.Cut(refused.Error(), "\n") // the advice is for an import
		err = errors.New(problem)
	}
	if cause, isDamaged := errors.AsType[damage](s.explain(err)); isDamaged {
		health.Problems, err = append(health.Problems, oneLine(cause)), nil
	}
	if err == nil && len(health.Problems) > 0 {
		err = errors.New(health.Problems[0])
	}
	return health, s.explain(err)
}

func (s *Store) tryImport(text *io.SectionReader, err error) error {
	if err == nil {
		_, err = s.readExport(text, func(record.LogRow) error { return nil })
	}
	return err
}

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
	err = s.file().Replace(s.ctx, func(old *io.SectionReader, put func(dbfile.TempFile) error) error {
		if old == nil {
			return s.missing(nil)
		}
		best, err := salvage.BestAttempt(s.file(), old)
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
			return s.build(log, func(temp dbfile.TempFile) (err error) {
				if repaired.SetAside, err = s.backupFolder().Add(old, at, backups.Damaged); err != nil {
					return err
				}
				return put(temp)
			})
		}
		return s.rebuild(best, &repaired, replace)
	})
	if err != nil {
		return Repaired{}, s.explain(err)
	}
	return repaired, nil
}

// rebuild recovers what it can from the file, or else from a backup, and passes the result to replace.
func (s *Store) rebuild(best salvage.Attempt, repaired *Repaired, replace func(record.Log) error) error {
	keep := func(snap *tables.Snapshot) error {
		kept, err := salvage.Mend(snap, s.folder())
		if err != nil {
			return err
		}
		repaired.Entries, repaired.Lost = kept.Entries, append(repaired.Lost, kept.Losses...)
		return replace(kept.Log)
	}
	borrow := func(snap *tables.Snapshot) error { return s.borrow(snap, repaired) }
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
		snap, err := blankSnapshot()
		if err != nil {
			return err
		}
		return keep(snap)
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
func (s *Store) salvageBackup(backup Backup, fillGaps, use func(*tables.Snapshot) error) error {
	file, err := os.Open(backup.Path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it was only read
	info, err := file.Stat()
	if err != nil {
		return err
	}
	best, err := salvage.BestAttempt(s.file(), io.NewSectionReader(file, 0, info.Size()))
	if err != nil {
		return err
	}
	return best.Open(nil, fillGaps, use)
}

func (s *Store) headOf(backup Backup) (head record.Head, err error) {
	err = s.readBackup(backup, func(snap *tables.Snapshot) error {
		err := snap.FindCursor()
		head = snap.Head
		return err
	})
	return head, err
}

func (s *Store) newestReadableBackup() (backup Backup, found bool, err error) {
	list, err := s.Backups()
	for _, backup := range list {
		// A replaced file may have a different history, and one kept before a rollback may be half written.
		isEarlierState := backup.Reason == string(backups.Sitting) || backup.Reason == string(backups.Migration)
		if backup.Readable && isEarlierState {
			return backup, true, nil
		}
	}
	return Backup{}, false, err
}

// borrow fills the gaps in a log from the backups, newest first. It records in repaired
// the entries that it took, and those that it found but could not prove to be the same.
func (s *Store) borrow(snap *tables.Snapshot, repaired *Repaired) error {
	if holes, err := snap.Holes(); err != nil || len(holes) == 0 {
		return err
	}
	list, err := s.Backups()
	if err != nil {
		return err
	}
	err = s.readEach(list, func(number int, backup *tables.Snapshot) error {
		borrowed, err := salvage.Borrow(snap, backup)
		for _, taken := range []tables.Gaps{borrowed.Exact, borrowed.WithOldNotes} {
			if taken.Count > 0 {
				repaired.Borrowed = append(repaired.Borrowed, fmt.Sprintf("%v taken from backup %d", taken, number))
			}
		}
		if borrowed.WithOldNotes.Count > 0 {
			const loss = "any note put on %s since backup %d is lost"
			repaired.Lost = append(repaired.Lost, fmt.Sprintf(loss, borrowed.WithOldNotes.Names(), number))
		}
		return err
	})
	if err != nil {
		return err
	}
	listed := map[int64]bool{}
	return s.readEach(list, func(number int, backup *tables.Snapshot) error {
		held, err := salvage.Unproven(snap, backup, listed)
		if held.Count > 0 {
			const hint = "backup %d has %s, but nothing proves that to be this campaign's play as it last stood. " +
				"To look: fitd import \"%s\" --campaign NAME"
			repaired.InBackups = append(repaired.InBackups, fmt.Sprintf(hint, number, held.Names(), list[number-1].Path))
		}
		return err
	})
}

// readEach reads the backups that can be trusted, with the numbers that the player knows them by.
func (s *Store) readEach(list []Backup, read func(number int, backup *tables.Snapshot) error) error {
	for i, backup := range list {
		if !backup.Readable || backup.Reason == string(backups.Rollback) {
			continue
		}
		if err := s.readBackup(backup, func(snap *tables.Snapshot) error { return read(i+1, snap) }); err != nil {
			return err
		}
	}
	return nil
}
