package export

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/tracker/internal/textfile"
)

// These bound the sheets and each entry, and with them the memory that an import
// takes. They are well above the largest that fitd can write.
const (
	maxValueMiB = 16
	maxObjects  = 30_000
	maxCommas   = 500_000
)

// value is a piece of an export, with the number of its first line.
type value struct {
	text []byte
	line int
}

// source reads an export's JSON piece by piece.
type source struct {
	*jsontext.Decoder
	text *textfile.Stream
	// pending counts the bytes read for the next piece, and blank the white space that ends them.
	pending, blank int
	// failed is an error from the text, and not from its JSON.
	failed error
}

func newSource(r io.Reader) *source {
	s := &source{text: textfile.NewStream(r)}
	s.Decoder = jsontext.NewDecoder(s, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return s
}

// Read feeds the decoder, which keeps all that it is given until a piece ends.
func (s *source) Read(p []byte) (n int, err error) {
	for s.pending <= maxValueMiB<<20 {
		n, err = s.text.Read(p)
		if err != nil && !errors.Is(err, io.EOF) {
			s.failed = err
		}
		s.blank += n
		if len(bytes.TrimLeft(p[:n], " \t\r\n")) > 0 {
			s.blank = 0
		}
		// No name or note is this long, so more white space can only be padding.
		if isPadding := s.blank > 64<<10; !isPadding || err != nil {
			s.pending += n
			return n, err
		}
	}
	s.failed = fmt.Errorf("line %d: the sheets or an entry are over the limit of %d MiB", s.line(), maxValueMiB)
	return 0, s.failed
}

// line returns the number of the line on which the last piece ended.
func (s *source) line() int { return 1 + s.text.Lines - bytes.Count(s.UnreadBuffer(), []byte("\n")) }

func (s *source) token() (jsontext.Token, error) {
	token, err := s.ReadToken()
	s.pending = 0
	return token, s.explain(err)
}

// value returns the next whole value.
func (s *source) value() (value, error) {
	text, err := s.ReadValue()
	if err != nil {
		return value{}, s.explain(err)
	}
	s.pending = 0
	line := s.line() - bytes.Count(text, []byte("\n"))
	// The three bytes "{}," can decode to a struct of hundreds.
	if bytes.Count(text, []byte("{")) > maxObjects || bytes.Count(text, []byte(",")) > maxCommas {
		return value{}, notAnExport("line %d: the sheets or an entry hold too many values", line)
	}
	return value{text: bytes.Clone(text), line: line}, nil
}

// end refuses anything that is left.
func (s *source) end() error {
	if _, err := s.ReadToken(); errors.Is(err, io.EOF) {
		return nil
	}
	if s.failed != nil {
		return s.failed
	}
	return notAnExport("line %d: more text follows the end", s.line())
}

func notAnExport(format string, args ...any) error {
	return fmt.Errorf("not a fitd export: "+format, args...)
}

func (s *source) explain(err error) error {
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case err == nil:
		return nil
	case s.failed != nil:
		return s.failed
	case !isSyntax, errors.Is(err, io.ErrUnexpectedEOF):
		return notAnExport("the file is empty or cut short")
	}
	ahead := int(max(syntax.ByteOffset-s.InputOffset(), 0))
	unread := s.UnreadBuffer()
	line := s.line() - 1 + textfile.Line(unread, ahead)
	if hasSpareComma(unread, ahead) {
		return notAnExport("line %d: there is a comma too many", line)
	}
	return notAnExport("line %d: %.200v", line, syntax.Err)
}

// hasSpareComma reports whether a syntax error is at a comma or just after one,
// as when the last item of a list has been deleted by hand.
func hasSpareComma(text []byte, offset int) bool {
	offset = min(offset, len(text))
	before, rest := bytes.TrimSpace(text[:offset]), text[offset:]
	isAtEnd := bytes.HasPrefix(rest, []byte("]")) || bytes.HasPrefix(rest, []byte("}"))
	return bytes.HasPrefix(rest, []byte(",")) || isAtEnd && bytes.HasSuffix(before, []byte(","))
}

// explain says where in the export a value could not be decoded, and why.
func (v value) explain(err error) error {
	offset, problem := describe(err)
	return notAnExport("line %d: %s", v.line-1+textfile.Line(v.text, int(offset)), problem)
}

// describe words an error from decoding for the player.
func describe(err error) (offset int64, problem string) {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return syntax.ByteOffset, fmt.Sprintf("%.60q: %.200v", syntax.JSONPointer.LastToken(), syntax.Err)
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return 0, err.Error()
	}
	path := strings.ReplaceAll(strings.TrimPrefix(string(wrong.JSONPointer), "/"), "/", ".")
	switch {
	case errors.Is(err, json.ErrUnknownName):
		return wrong.ByteOffset, fmt.Sprintf("unknown field %.60q", wrong.JSONPointer.LastToken())
	case wrong.GoType == reflect.TypeFor[odds.Fraction]() && wrong.JSONKind == '"':
		return wrong.ByteOffset, wrong.Err.Error()
	case path == "":
		return wrong.ByteOffset, fmt.Sprintf("that %s does not belong here", kindOf(wrong.JSONKind))
	}
	return wrong.ByteOffset, fmt.Sprintf("%.100q cannot be that %s", path, kindOf(wrong.JSONKind))
}

func kindOf(kind jsontext.Kind) string {
	switch kind {
	case '"':
		return "text"
	case '0':
		return "number"
	case '[':
		return "list"
	case '{':
		return "object"
	}
	return "value"
}
