// Package spool holds bytes for later, in memory while they are few and in a
// temporary file after that.
package spool

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"os"
)

const memoryLimit = 4 << 20

// Spool is first written, then read, and then closed. The zero value is empty.
type Spool struct {
	// Fallback is the folder to use if the system's temporary one cannot be.
	Fallback string

	memory []byte
	size   int64
	file   *os.File
	buffer *bufio.Writer
	// named means that the file could not be unlinked while open, as on Windows.
	named bool
}

func (s *Spool) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	if s.file == nil && s.size <= memoryLimit {
		s.memory = append(s.memory, p...)
		return len(p), nil
	}
	if s.file == nil {
		if err := s.spill(); err != nil {
			return 0, err
		}
	}
	return s.buffer.Write(p)
}

func (s *Spool) spill() (err error) {
	s.file, err = os.CreateTemp("", "fitd-*")
	if err != nil && s.Fallback != "" {
		s.file, err = os.CreateTemp(s.Fallback, ".new-*")
	}
	if err != nil {
		return err
	}
	// With no name, the file goes when the process does, however that ends.
	s.named = os.Remove(s.file.Name()) != nil
	s.buffer = bufio.NewWriterSize(s.file, 256<<10)
	_, err = s.buffer.Write(s.memory)
	s.memory = nil
	return err
}

// Reader returns all that was written.
func (s *Spool) Reader() (*io.SectionReader, error) {
	if s.file == nil {
		return io.NewSectionReader(bytes.NewReader(s.memory), 0, s.size), nil
	}
	return io.NewSectionReader(s.file, 0, s.size), s.buffer.Flush()
}

// Close frees the space.
func (s *Spool) Close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if s.named {
		err = errors.Join(err, os.Remove(s.file.Name()))
	}
	return err
}

// Frame is a run of bytes with a number that identifies it.
type Frame struct {
	Number int64
	Data   []byte
}

// A frame is stored as its whole length, number, data and length again, so that it can be found from either end.
const (
	lengthSize = 4
	numberSize = 8
)

// Append writes a frame.
func (s *Spool) Append(frame Frame) error {
	length := uint32(2*lengthSize + numberSize + len(frame.Data))
	stored := binary.BigEndian.AppendUint32(make([]byte, 0, length), length)
	stored = append(binary.BigEndian.AppendUint64(stored, uint64(frame.Number)), frame.Data...)
	_, err := s.Write(binary.BigEndian.AppendUint32(stored, length))
	return err
}

// Forward yields the frames, first to last.
func (s *Spool) Forward() iter.Seq2[Frame, error] {
	return func(yield func(Frame, error) bool) {
		for start := int64(0); start < s.size; {
			length, err := s.lengthAt(start)
			if err != nil {
				yield(Frame{}, err)
				return
			}
			if !yield(s.frameAt(start, length)) {
				return
			}
			start += length
		}
	}
}

// Backward yields the frames, last to first.
func (s *Spool) Backward() iter.Seq2[Frame, error] {
	return func(yield func(Frame, error) bool) {
		for end := s.size; end > 0; {
			length, err := s.lengthAt(end - lengthSize)
			if err != nil {
				yield(Frame{}, err)
				return
			}
			end -= length
			if !yield(s.frameAt(end, length)) {
				return
			}
		}
	}
}

func (s *Spool) lengthAt(offset int64) (int64, error) {
	stored, err := s.read(offset, lengthSize)
	if err != nil {
		return 0, err
	}
	return int64(binary.BigEndian.Uint32(stored)), nil
}

func (s *Spool) frameAt(start, length int64) (Frame, error) {
	stored, err := s.read(start+lengthSize, length-2*lengthSize)
	if err != nil {
		return Frame{}, err
	}
	return Frame{int64(binary.BigEndian.Uint64(stored)), stored[numberSize:]}, nil
}

func (s *Spool) read(offset, size int64) ([]byte, error) {
	all, err := s.Reader()
	if err != nil {
		return nil, err
	}
	data := make([]byte, size)
	_, err = all.ReadAt(data, offset)
	return data, err
}
