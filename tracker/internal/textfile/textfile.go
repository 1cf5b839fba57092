// Package textfile reads text as editors and shells really save it.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Read returns the text as UTF-8 with \n line ends, composed accents and no
// byte-order mark. It takes UTF-8 and UTF-16, and refuses more than limit MiB.
func Read(r io.Reader, limit int64) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r, limit<<20+1))
	if err != nil {
		return nil, err
	}
	if int64(len(text)) > limit<<20 {
		return nil, fmt.Errorf("the file is over the limit of %d MiB", limit)
	}
	return io.ReadAll(NewStream(bytes.NewReader(text)))
}

// byteOrder knows UTF-16 by its mark, or by the zero half of its first character.
func byteOrder(text []byte) (order unicode.Endianness, wide bool) {
	if len(text) < 2 {
		return order, false
	}
	if text[0] == 0xFE && text[1] == 0xFF || text[0] == 0 {
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, text[0] == 0xFF && text[1] == 0xFE || text[1] == 0
}

// Line returns the number of the line that holds a byte offset.
func Line(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}

// Stream gives the same text as [Read] without holding it all, and has no limit.
type Stream struct {
	text io.Reader
	// Lines counts the line ends given so far.
	Lines int
}

// NewStream starts on a text. An error in reading comes from the first Read.
func NewStream(r io.Reader) *Stream {
	buffered := bufio.NewReaderSize(r, 64<<10)
	start, err := buffered.Peek(2)
	var text io.Reader = buffered
	if err != nil && !errors.Is(err, io.EOF) {
		text = failedReader{err}
	} else if order, wide := byteOrder(start); wide {
		text = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(buffered)
	}
	return &Stream{text: transform.NewReader(transform.NewReader(text, new(cleaner)), norm.NFC)}
}

func (s *Stream) Read(p []byte) (int, error) {
	n, err := s.text.Read(p)
	s.Lines += bytes.Count(p[:n], []byte("\n"))
	return n, err
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// cleaner drops byte-order marks at the start, makes every line end \n, and
// refuses what is not UTF-8.
type cleaner struct {
	lines              int
	begun, afterReturn bool
}

func (c *cleaner) Reset() { *c = cleaner{} }

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if plain := plainPrefix(src[read:]); plain > 0 {
			copied := copy(dst[written:], src[read:read+plain])
			written, read, c.begun, c.afterReturn = written+copied, read+copied, true, false
			if copied < plain {
				return written, read, transform.ErrShortDst
			}
			continue
		}
		r, size := utf8.DecodeRune(src[read:])
		switch {
		case !atEOF && !utf8.FullRune(src[read:]):
			return written, read, transform.ErrShortSrc
		case r == utf8.RuneError && size == 1:
			// The old code pages cannot be told apart, and a guess would garble names.
			const problem = "line %d: the text is not UTF-8: save the file again with the encoding UTF-8"
			return written, read, fmt.Errorf(problem, c.lines+1)
		case written+size > len(dst):
			return written, read, transform.ErrShortDst
		case r == '\ufeff' && !c.begun, r == '\n' && c.afterReturn:
		case r == '\r', r == '\n':
			dst[written] = '\n'
			written, c.lines, c.begun = written+1, c.lines+1, true
		default:
			written, c.begun = written+copy(dst[written:], src[read:read+size]), true
		}
		read, c.afterReturn = read+size, r == '\r'
	}
	return written, read, nil
}

// plainPrefix returns how many bytes at the start are ASCII and no line end.
func plainPrefix(text []byte) int {
	for i, b := range text {
		if b >= utf8.RuneSelf || b == '\r' || b == '\n' {
			return i
		}
	}
	return len(text)
}
