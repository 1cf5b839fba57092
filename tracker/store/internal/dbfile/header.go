package dbfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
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
	changesAt       = 24
	pagesAt         = 28
	freeListAt      = 32
	formatAt        = 60
	applicationIDAt = 68
)

// header is the start of an SQLite file.
type header [100]byte

func (h header) field(offset int) int64 { return int64(binary.BigEndian.Uint32(h[offset:])) }

func (h header) isSQLite() bool   { return bytes.HasPrefix(h[:], []byte(Magic)) }
func (h header) isCampaign() bool { return h.isSQLite() && h.field(applicationIDAt) == applicationID }
func (h header) pageSize() int64  { return max(h.field(pageSizeAt)>>16, 512) }
func (h header) format() int64    { return h.field(formatAt) }

// Stamp differs whenever a file has changed.
type Stamp struct {
	header         header
	size, modified int64
	// held means that another program keeps the file from being read.
	held bool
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
