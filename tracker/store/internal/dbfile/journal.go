package dbfile

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
)

const journalMagic = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7"

func journalOf(path string) string { return path + "-journal" }

// journal is what a rollback journal says of the file that it was written for,
// as that was before the write.
type journal struct {
	// hot means that the write may have begun to change the file.
	hot             bool
	pages, pageSize int64
	// header is zero unless the write touched the first page.
	header header
	// saved has the place in the journal of each page that it would put back, by its number.
	saved map[int64]int64
}

func readJournal(path string) (j journal, err error) {
	file, err := os.Open(journalOf(path))
	if errors.Is(err, fs.ErrNotExist) {
		return j, nil
	}
	if err != nil {
		return j, err
	}
	defer func() {
		if errors.Is(err, io.EOF) {
			err = nil // a journal may be cut short anywhere
		}
		err = errors.Join(err, file.Close())
	}()

	j.saved = map[int64]int64{}
	// A journal is a run of segments: a sector of header, and then its pages.
	var start [28]byte
	field := func(offset int) int64 { return int64(binary.BigEndian.Uint32(start[offset:])) }
	for offset := int64(0); ; {
		if _, err := file.ReadAt(start[:], offset); err != nil || string(start[:8]) != journalMagic {
			return j, err
		}
		count, sector := field(8), max(field(20), 512)
		j.hot, j.pages, j.pageSize = true, field(16), field(24)
		offset += sector
		for range count {
			var page [4 + len(header{})]byte
			if _, err := file.ReadAt(page[:], offset); err != nil {
				return j, err
			}
			number := int64(binary.BigEndian.Uint32(page[:]))
			if number == 1 {
				j.header = header(page[4:])
			}
			j.saved[number] = offset + 4
			offset += 4 + j.pageSize + 4
		}
		offset = (offset + sector - 1) / sector * sector
	}
}

// fits reports whether the journal could have been written for a file.
func (j journal) fits(file Stamp) bool {
	switch {
	case !file.header.isSQLite():
		// A power cut can tear the first sector, but leaves the rest of the file.
		return j.header.isCampaign() && file.size >= j.pages*j.pageSize
	case !file.header.isCampaign():
		return false
	case !j.header.isSQLite():
		return file.header.field(pagesAt) == j.pages
	}
	// The write has either not reached the header, or counted one more change in it.
	return file.header == j.header || file.header.field(changesAt) == j.header.field(changesAt)+1
}

// changes reports whether rolling the journal back would alter the file at all.
func (j journal) changes(path string, file *io.SectionReader) (changes bool, err error) {
	if j.pageSize != pageSize || file.Size() != j.pages*pageSize {
		return true, nil
	}
	kept, err := os.Open(journalOf(path))
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, kept.Close()) }()
	var was, is [pageSize]byte
	for number, offset := range j.saved {
		_, badJournal := kept.ReadAt(was[:], offset)
		_, badFile := file.ReadAt(is[:], (number-1)*pageSize)
		if badJournal != nil || badFile != nil || was != is {
			return true, nil
		}
	}
	return false, nil
}

// journalHasHeader reports whether a journal can put back a campaign's torn header.
func journalHasHeader(path string) bool {
	j, err := readJournal(path)
	return err == nil && j.header.isCampaign()
}

// checkJournal keeps SQLite from rolling back a journal that was written for
// another file of the same name: one since deleted, or replaced by a copy. Where
// that cannot be told, the file is first copied.
func (f File) checkJournal(path string, handle *os.File) (err error) {
	if j, err := readJournal(path); err != nil || !j.hot {
		return err
	}
	// With SQLite's own lock, no write is under way and none can start.
	writable, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrPermission) {
		return nil // then SQLite cannot apply the journal either
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, writable.Close()) }()
	if !tryLock(writable) {
		return errBusy
	}
	j, err := readJournal(path)
	if err != nil || !j.hot {
		return err
	}
	stamp, err := readStamp(handle)
	switch {
	case err != nil:
		return err
	case stamp.header.isSQLite() && !stamp.header.isCampaign() && !j.header.isCampaign():
		return nil // both are another program's, and will not be opened
	case !j.fits(stamp):
		return setJournalAside(path)
	case f.checkHeader(stamp.header) != nil:
		return f.backUpIfRollbackChanges(path, handle, j)
	}
	// Two files can have the same header by chance, but an intact one needs no journal.
	return readUnlocked(path, stamp.header.format(), func(tx *Tx) error {
		if !f.IsIntact(tx) {
			return f.backUpIfRollbackChanges(path, handle, j)
		}
		if err := writable.Sync(); err != nil {
			return err
		}
		return remove(journalOf(path))
	})
}

// backUpIfRollbackChanges copies the file if its journal is about to change it. A
// half-written file cannot be told from a different file that has a similar header.
func (f File) backUpIfRollbackChanges(path string, handle *os.File, j journal) error {
	content, err := contents(handle)
	if err != nil {
		return err
	}
	changes, err := j.changes(path, content)
	if err != nil || !changes {
		return err
	}
	return f.BeforeRollback(content)
}

// setJournalAside keeps a journal, since the file that it is for may only have been moved.
func setJournalAside(path string) error {
	if err := os.Rename(journalOf(path), path+"-orphan"); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// readUnlocked reads a file just as it is, with no lock and no regard for a journal.
func readUnlocked(path string, format int64, read func(*Tx) error) error {
	conn, err := connect(path, "mode=ro&immutable=1")
	if err != nil {
		return err
	}
	return errors.Join(read(&Tx{Conn: conn, Format: format}), conn.close())
}

// SQLite locks this range of bytes, far past the end of most files.
const (
	lockStart  = 1 << 30
	lockLength = 512
)
