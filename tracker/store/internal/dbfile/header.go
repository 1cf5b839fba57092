package dbfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

const (
	// Magic is how every SQLite file begins.
	Magic = "SQLite format 3\x00"
	// applicationID is "fitd" in ASCII.
	applicationID = 0x66697464
	// pageSize is that of every file that fitd makes.
	pageSize = 4096
)

// Where the header's fields are: see sqlite.org/fileformat.html.
const (
	pageSizeAt      = 16
	writeVersionAt  = 18
	readVersionAt   = 19
	changesAt       = 24
	pagesAt         = 28
	freeListAt      = 32
	formatAt        = 60
	applicationIDAt = 68
)

// walVersion is the write and read version of a file with a write-ahead log. SQLite knows none higher.
const walVersion = 2

// header is the start of an SQLite file.
type header [100]byte

func (h header) field(offset int) int64 { return int64(binary.BigEndian.Uint32(h[offset:])) }

func (h header) isSQLite() bool   { return bytes.HasPrefix(h[:], []byte(Magic)) }
func (h header) isCampaign() bool { return h.isSQLite() && h.field(applicationIDAt) == applicationID }
func (h header) pageSize() int64  { return max(h.field(pageSizeAt)>>16, 512) }
func (h header) usesWAL() bool    { return h[readVersionAt] == walVersion }
func (h header) format() int64    { return h.field(formatAt) }

var errCutShort = errors.New("it has been cut short")

// ErrForeign is the error for an SQLite file that is not a campaign.
var ErrForeign = errors.New("it is another program's SQLite file")

// NewerError is the error for a file from a later release. Its value is the file's format.
type NewerError int64

func (e NewerError) Error() string { return fmt.Sprintf("it is in format %d", int64(e)) }

// highestFormat is more than any release will need, so a higher number means damage.
const highestFormat = 255

// ImplausibleError is the error for a format that no release could have written, which is its value.
type ImplausibleError int64

func (e ImplausibleError) Error() string { return fmt.Sprintf("there is no format %d", int64(e)) }

func (f File) inspect(handle *os.File) (Stamp, error) {
	stamp, err := readStamp(handle)
	if err != nil {
		return stamp, err
	}
	if stamp.header.isSQLite() && stamp.size < int64(len(stamp.header)) {
		return stamp, errCutShort
	}
	return stamp, f.checkHeader(stamp.header)
}

func (f File) checkHeader(h header) error {
	switch {
	case !h.isSQLite():
		return errors.New("it does not begin as a campaign does")
	case !h.isCampaign():
		return ErrForeign
	case h.format() < 1 || h.format() > highestFormat:
		return ImplausibleError(h.format())
	case h.format() > f.Newest:
		return NewerError(h.format())
	case h[writeVersionAt] > walVersion:
		// SQLite would read such a file, and call it read-only.
		return errors.New("its header is garbled")
	}
	return nil
}

// Stamp differs whenever a file has changed.
type Stamp struct {
	header         header
	size, modified int64
	// held means that another program keeps the file from being read.
	held bool
}

// Stamp returns the zero Stamp for a file that is not there. It waits for no lock.
func (f File) Stamp() (stamp Stamp, err error) {
	err = gateOf(realPath(f.Path)).peek(func(handle *os.File) (err error) {
		stamp, err = readStamp(handle)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return Stamp{}, nil
	}
	if isHeld(err) {
		return Stamp{held: true}, nil
	}
	return stamp, err
}

func readStamp(handle *os.File) (Stamp, error) {
	info, err := handle.Stat()
	if err != nil {
		return Stamp{}, err
	}
	stamp := Stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
	if _, err := handle.ReadAt(stamp.header[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return Stamp{}, err
	}
	return stamp, nil
}
