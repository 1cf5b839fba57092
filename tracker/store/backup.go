package store

import (
	"fmt"
	"io"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/backups"
	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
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

func (s *Store) backupFolder() backups.Folder { return backups.FolderOf(s.path) }

func (s *Store) backUp(tx *dbfile.Tx, at time.Time, reason backups.Reason) error {
	content, err := tx.Bytes()
	if err == nil {
		_, err = s.backupFolder().Add(content, at, reason)
	}
	return err
}

// backUpSitting only warns if it fails, since the change matters more than the copy.
func (s *Store) backUpSitting(tx *dbfile.Tx, at time.Time) {
	err := s.backUp(tx, at, backups.Sitting)
	if err == nil {
		// Copies of a damaged file must not push out the good ones.
		if !tables.IsIntact(tx) {
			s.warnAlways("the campaign's file is damaged: run " + s.command("check"))
			return
		}
		err = s.backupFolder().Prune()
	}
	if err != nil {
		s.warnAlways("the backup for this sitting failed: " + oneLine(err))
	}
}

// backUpBeforeRollback keeps a file that may be a copy put in place by hand, and not the journal's own.
func (s *Store) backUpBeforeRollback(content *io.SectionReader) error {
	path, err := s.backupFolder().Add(content, time.Now(), backups.Rollback)
	if err != nil {
		return err
	}
	const warning = "an unfinished write was rolled back. If you had just put this campaign's file in place yourself, " +
		"it is safe as %s: restore it from %s"
	s.warnAlways(fmt.Sprintf(warning, path, s.command("backup list")))
	return nil
}

// Backups lists the campaign's backups, newest first.
func (s *Store) Backups() ([]Backup, error) {
	copies, err := s.backupFolder().List()
	if err != nil {
		return nil, explainPlain(string(s.backupFolder()), err)
	}
	var list []Backup
	for _, c := range copies {
		if c.Reason == backups.Damaged {
			continue
		}
		backup := Backup{Path: c.Path, Time: c.Time, Reason: string(c.Reason)}
		err := s.readBackup(backup, func(snap *tables.Snapshot) error {
			backup.LastEntry = snap.Head.Last
			return nil
		})
		backup.Readable = err == nil
		list = append(list, backup)
	}
	return list, nil
}

func (s *Store) readBackup(backup Backup, read func(*tables.Snapshot) error) error {
	return s.fileAt(backup.Path).View(s.ctx, func(tx *dbfile.Tx) error {
		snap, err := tables.Open(tx)
		if err != nil {
			return err
		}
		return read(snap)
	})
}

// Restore goes back to a backup, all or nothing. It returns the path at which
// it kept the file that it replaced, or "" if there was none.
func (s *Store) Restore(backup Backup, at time.Time) (kept string, err error) {
	// Ids given out since the backup must not be given out again.
	var lastID tracker.ID
	err = s.locked(false, func(_ *dbfile.Tx, snap *tables.Snapshot) error {
		lastID, snap.Faults = snap.Head.LastID, nil
		return nil
	})
	if dbfile.IsBusy(err) {
		return "", s.explain(err) // any other trouble is what a restore is for
	}
	opened := false
	err = s.readBackup(backup, func(snap *tables.Snapshot) error {
		opened = true
		snap.Head.LastID = max(snap.Head.LastID, lastID)
		intact := tables.IntactLog{Snapshot: snap}
		err := s.build(intact.Stream, func(temp dbfile.TempFile) error {
			return s.file().Replace(s.ctx, func(old *io.SectionReader, put func(dbfile.TempFile) error) (err error) {
				if old != nil {
					if kept, err = s.backupFolder().Add(old, at, backups.Replaced); err != nil {
						return err
					}
				}
				return put(temp)
			})
		})
		if err == nil && intact.Lost.Count > 0 {
			s.warn(fmt.Sprintf("in the backup, %v damaged, and left out", intact.Lost))
		}
		return err
	})
	if !opened {
		return "", explain(backup.Path, err, "Nothing was changed. Choose another backup.")
	}
	return kept, s.explain(err)
}
