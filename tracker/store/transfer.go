package store

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/export"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/spool"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Export writes the whole campaign as JSON, with a line for each log entry.
// Damaged entries are left out, with a warning. The lock is let go before
// anything is written, so a slow w never holds up a writer. An error from w
// comes back as it is.
func (s *Store) Export(w io.Writer) (err error) {
	held := s.newSpool()
	defer func() { err = s.closeSpool(held, err) }()
	err = s.view(func(snap *tables.Snapshot) error {
		_, err := writeExport(held, snap)
		return err
	})
	if err != nil {
		return err
	}
	text, err := held.Reader()
	if err != nil {
		return s.explain(err)
	}
	_, err = io.Copy(w, text)
	return err
}

func (s *Store) folder() string { return filepath.Dir(s.path) }

func (s *Store) newSpool() *spool.Spool { return &spool.Spool{Fallback: s.folder()} }

// closeSpool returns err, or else the error of closing.
func (s *Store) closeSpool(held *spool.Spool, err error) error {
	if failed := held.Close(); err == nil {
		return s.explain(failed)
	}
	return err
}

// writeExport returns the number of entries written, and adds those that were not to the snapshot's faults.
func writeExport(w io.Writer, snap *tables.Snapshot) (int64, error) {
	intact := tables.IntactLog{Snapshot: snap}
	err := export.Write(w, snap.Head.Sheets, intact.Stream)
	if intact.Lost.Count > 0 {
		snap.Faults = append(snap.Faults, intact.Lost.String()+" damaged, and left out")
	}
	return intact.Kept, err
}

// Import loads an export, or a campaign's file, into a campaign that holds no
// play, all or nothing. It takes no lock while it reads. If the sheets disagree
// with the log, [Store.Warnings] says so.
func (s *Store) Import(r io.Reader) error {
	s.removeAbandoned()
	if err := s.view(s.refusePlay); err != nil {
		return err
	}
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(len(dbfile.Magic))
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case string(start) == dbfile.Magic:
		return s.importFile(buffered)
	}
	return s.importExport(buffered)
}

func (s *Store) refusePlay(snap *tables.Snapshot) error {
	if snap.Head.Last > 0 || !snap.Campaign.Blank() || len(snap.Campaign.Clocks) > 0 {
		return refusal{fmt.Errorf("campaign %q already holds play: import under a new name", s.name)}
	}
	return nil
}

func (s *Store) importExport(r io.Reader) error {
	var warnings []string
	log := func(keep func(record.LogRow) error) (record.Head, error) {
		result, err := s.readExport(r, keep)
		warnings = result.Warnings
		return result.Head, err
	}
	err := s.build(log, func(temp dbfile.TempFile) error {
		if err := s.publish(temp); !errors.Is(err, errHasFile) {
			return err
		}
		return s.locked(true, func(tx *dbfile.Tx, snap *tables.Snapshot) error {
			if err := s.refusePlay(snap); err != nil {
				return err
			}
			return tx.Overwrite(temp)
		})
	})
	if err == nil {
		s.warn(warnings...)
	}
	return s.explain(err)
}

// readExport sorts the errors of [export.Read] into refusals and failures.
func (s *Store) readExport(r io.Reader, keep func(record.LogRow) error) (export.Result, error) {
	result, err := export.Read(r, s.folder(), keep)
	if format, ok := errors.AsType[export.NewerError](err); ok {
		return result, newer("the export", int64(format), adviceToUpdate)
	}
	if onDisk, ok := errors.AsType[export.DiskError](err); ok {
		return result, onDisk.Cause
	}
	if err != nil {
		return result, refusal{err}
	}
	return result, nil
}

// importFile goes by way of an export, so that a file gets the same checks.
func (s *Store) importFile(r io.Reader) (err error) {
	held := s.newSpool()
	defer func() { err = s.closeSpool(held, err) }()
	err = s.file().ReadCopy(r, func(tx *dbfile.Tx) error {
		snap, err := tables.Open(tx)
		if err != nil {
			return err
		}
		_, err = writeExport(held, snap)
		for _, fault := range snap.Faults {
			s.warn("in the imported file, " + fault)
		}
		return err
	})
	if errors.Is(err, dbfile.ErrForeign) {
		return errors.New("not a fitd export: it is another program's SQLite file")
	}
	if format, ok := errors.AsType[dbfile.NewerError](err); ok {
		return newer("the file to import", int64(format), adviceToUpdate)
	}
	if cause, isDamaged := errors.AsType[damage](s.explain(err)); isDamaged {
		const problem = "that is a campaign's file, but it is damaged (%s)\n" +
			"Copy it into %s as NAME.db, then run: fitd repair --campaign NAME"
		return fmt.Errorf(problem, oneLine(cause), s.folder())
	}
	if err != nil {
		return s.explain(err)
	}
	text, err := held.Reader()
	if err != nil {
		return s.explain(err)
	}
	return s.importExport(text)
}
