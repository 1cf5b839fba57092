// Package textfile reads text as editors and shells really save it.
package textfile

import (
	"bytes"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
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
