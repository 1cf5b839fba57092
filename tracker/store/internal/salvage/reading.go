// Package salvage gets all that can be had out of a damaged campaign.
package salvage

import (
	"errors"
	"io"

	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/format1"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/tables"
)

// Reading is one way to open a copy of a damaged file, and what that finds.
type Reading struct {
	HasSheets bool
	entries   int64
	content   *io.SectionReader
	open      func(read func(*dbfile.Tx) error) error
}

// IsEmpty reports whether nothing at all was found.
func (r Reading) IsEmpty() bool { return !r.HasSheets && r.entries == 0 }

func (r Reading) isBetterThan(other Reading) bool {
	if r.HasSheets != other.HasSheets {
		return r.HasSheets
	}
	return r.entries > other.entries
}

// BestReading tries the file as it is, and with a new first page for each format.
func BestReading(file dbfile.File, content *io.SectionReader) (best Reading, err error) {
	mended := func(format int64, schema string) func(func(*dbfile.Tx) error) error {
		return func(read func(*dbfile.Tx) error) error { return file.ReadMended(content, format, schema, read) }
	}
	ways := []func(func(*dbfile.Tx) error) error{mended(record.Format, tables.Schema), mended(1, format1.Schema)}
	if _, err := file.Inspect(content); err == nil {
		asItIs := func(read func(*dbfile.Tx) error) error {
			return file.ReadCopy(io.NewSectionReader(content, 0, content.Size()), read)
		}
		ways = append([]func(func(*dbfile.Tx) error) error{asItIs}, ways...)
	}
	for _, open := range ways {
		reading := Reading{content: content, open: open}
		if err := open(reading.count); err != nil && !dbfile.IsCorrupt(err) {
			return best, err
		}
		if reading.isBetterThan(best) {
			best = reading
		}
	}
	return best, nil
}

// load returns the log, with all of it that the pages hold, and with the sheets if they can be read.
func (r Reading) load(tx *dbfile.Tx) (book *tables.Book, hasSheets bool, err error) {
	book, err = tables.Open(tx)
	if _, isNewer := errors.AsType[record.UnknownGameError](err); isNewer {
		return nil, false, err
	}
	if hasSheets = err == nil; !hasSheets {
		book = tables.Headless(tx, record.Head{})
	}
	return book, hasSheets, book.SearchPages(r.content)
}

func (r *Reading) count(tx *dbfile.Tx) error {
	book, hasSheets, err := r.load(tx)
	if err != nil {
		return err
	}
	r.HasSheets = hasSheets
	for item, err := range book.Forward(0) {
		if err != nil {
			return err
		}
		if item.Row.ID != 0 {
			r.entries++
		}
	}
	return nil
}

// Open lets fillGaps add to the log, and passes the campaign to use. If its sheets are lost,
// they are rebuilt by replaying the log on those of an earlier head, or with none from its start.
func (r Reading) Open(earlier *record.Head, fillGaps, use func(*tables.Book) error) error {
	return r.open(func(tx *dbfile.Tx) error {
		book, hasSheets, err := r.load(tx)
		if err != nil {
			return err
		}
		if err := fillGaps(book); err != nil {
			return err
		}
		if !hasSheets {
			if book, err = replay(tx, book, earlier); err != nil {
				return err
			}
		}
		return use(book)
	})
}
