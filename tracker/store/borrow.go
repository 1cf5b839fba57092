package store

import (
	"fmt"

	"github.com/fitd-cli/fitd/tracker/store/internal/salvage"
	"github.com/fitd-cli/fitd/tracker/store/internal/shelf"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// borrow fills the gaps in a log from the backups, newest first. It tells
// repaired what it took, and what they hold that it could not take.
func (s *Store) borrow(book *tables.Book, repaired *Repaired) error {
	if holes, err := book.Holes(); err != nil || len(holes) == 0 {
		return err
	}
	backups, err := s.Backups()
	if err != nil {
		return err
	}
	err = s.readEach(backups, func(number int, backup *tables.Book) error {
		loan, err := salvage.Borrow(book, backup)
		for _, taken := range []tables.Gaps{loan.Exact, loan.Dated} {
			if taken.Count > 0 {
				repaired.Borrowed = append(repaired.Borrowed, fmt.Sprintf("%v taken from backup %d", taken, number))
			}
		}
		if loan.Dated.Count > 0 {
			const loss = "any note put on %s since backup %d is lost"
			repaired.Lost = append(repaired.Lost, fmt.Sprintf(loss, loan.Dated.Names(), number))
		}
		return err
	})
	if err != nil {
		return err
	}
	listed := map[int64]bool{}
	return s.readEach(backups, func(number int, backup *tables.Book) error {
		held, err := salvage.Unproven(book, backup, listed)
		if held.Count > 0 {
			const hint = "backup %d has %s, but nothing proves that to be this campaign's play as it last stood. " +
				"To look: fitd import \"%s\" --campaign NAME"
			repaired.InBackups = append(repaired.InBackups, fmt.Sprintf(hint, number, held.Names(), backups[number-1].Path))
		}
		return err
	})
}

// readEach reads the backups that can be trusted, with the numbers that the player knows them by.
func (s *Store) readEach(backups []Backup, read func(number int, backup *tables.Book) error) error {
	for i, backup := range backups {
		if !backup.Readable || backup.Reason == string(shelf.Rollback) {
			continue
		}
		if err := s.readBackup(backup, func(book *tables.Book) error { return read(i+1, book) }); err != nil {
			return err
		}
	}
	return nil
}
