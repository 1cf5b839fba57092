package store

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
	// format is the version of the file and of the export. See docs/files.md.
	format = 1
	// applicationID is "fitd" in ASCII.
	applicationID = 0x66697464
)

// Stamp differs whenever a campaign's file has changed.
type Stamp struct {
	header         [100]byte
	size, modified int64
}

// Stamp returns the file's stamp. It is cheap enough to poll.
func (s *Store) Stamp() (Stamp, error) {
	files.Lock()
	defer files.Unlock()
	stamp, err := readStamp(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return Stamp{}, nil
	}
	return stamp, s.explain(err)
}

func readStamp(path string) (stamp Stamp, err error) {
	file, err := os.Open(path)
	if err != nil {
		return stamp, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return stamp, err
	}
	stamp.size, stamp.modified = info.Size(), info.ModTime().UnixNano()
	if _, err := file.ReadAt(stamp.header[:], 0); err != nil && !errors.Is(err, io.EOF) {
		return stamp, err
	}
	return stamp, nil
}

// inspect checks the header before SQLite sees the file, since merely opening
// someone else's database can change it.
func (s *Store) inspect() (exists bool, err error) {
	stamp, err := readStamp(s.path)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && !s.existed && !present(s.path):
		return false, nil
	case missing && !s.existed:
		// Either it was made just now, or it is a link to nothing.
		stamp, err = readStamp(s.path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return false, &Failure{s.path, "is missing", "Put the file back, then try again.", err}
	}
	if err != nil {
		return false, err
	}
	s.existed = true
	field := func(offset int) int64 { return int64(binary.BigEndian.Uint32(stamp.header[offset:])) }
	pageSize := max(field(16)>>16, 512)
	switch version := field(60); {
	case !bytes.HasPrefix(stamp.header[:], []byte("SQLite format 3\x00")):
		return true, errors.New("it does not begin as a campaign does")
	case field(68) != applicationID:
		return true, &Failure{s.path, "is another program's SQLite file, not a campaign", "Move it elsewhere, or use another campaign name.", nil}
	case version > format:
		return true, newer(s.path, version)
	case version < 1:
		return true, fmt.Errorf("there is no format %d", version)
	case stamp.size%pageSize != 0 && !present(s.path+"-journal"):
		return true, errors.New("it has been cut short")
	}
	return true, nil
}

func present(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
