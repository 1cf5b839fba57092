// Package textfile reads text as editors and shells really save it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Read returns all that a [Stream] gives, with \n line ends. It refuses more than limit MiB.
func Read(r io.Reader, limit int64) ([]byte, error) {
	saved, err := io.ReadAll(io.LimitReader(r, limit<<20+1))
	if err != nil {
		return nil, err
	}
	if int64(len(saved)) > limit<<20 {
		return nil, fmt.Errorf("the file is over the limit of %d MiB", limit)
	}
	text, err := io.ReadAll(NewStream(bytes.NewReader(saved)))
	if err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// Line returns the number of the line that holds a byte offset.
func Line(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}

// Stream gives a text as UTF-8, with composed accents and no byte-order mark. It takes UTF-8,
// or UTF-16 that has the mark. Anything else is refused, since a guess could garble names.
type Stream struct {
	text io.Reader
	// refusal is repeated, since a decoder reads on after an error that comes with some bytes.
	refusal error
	// Lines counts the line ends given so far.
	Lines int
}

// NewStream starts on a text.
func NewStream(r io.Reader) *Stream {
	decoder := transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)
	return &Stream{text: norm.NFC.Reader(transform.NewReader(r, decoder))}
}

func (s *Stream) Read(p []byte) (int, error) {
	if s.refusal != nil {
		return 0, s.refusal
	}
	n, err := s.text.Read(p)
	// UTF-16 with no mark can pass for UTF-8, but it has zero bytes, which TOML and JSON never do.
	if zero := bytes.IndexByte(p[:n], 0); zero >= 0 {
		n, err = zero, encoding.ErrInvalidUTF8
	}
	s.Lines += bytes.Count(p[:n], []byte("\n"))
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		const problem = "line %d: the text is not UTF-8, nor UTF-16 with a byte-order mark: save the file again as UTF-8"
		s.refusal = fmt.Errorf(problem, s.Lines+1)
		return n, s.refusal
	}
	return n, err
}
