package store

import (
	"errors"
	"io"
	"strings"

	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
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
	err = s.locked(false, func(_ *dbfile.Tx, book *tables.Book) (err error) {
		if health.Problems, err = book.Inspect(); err != nil {
			return err
		}
		health.Entries, err = writeExport(held, book)
		book.Faults = nil // they are problems here, not warnings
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
		_, err = s.readExport(text, func(record.Row) error { return nil })
	}
	return err
}
