// Package export writes and reads a whole campaign as JSON, an entry at a time.
package export

import (
	"fmt"
	"io"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Write writes the sheets for editing by hand, and then a line for each entry.
func Write(w io.Writer, sheets record.Sheets, log record.Log) error {
	shown, err := showSheets(sheets)
	if err != nil {
		return err
	}
	text, err := codec.Encode(shown)
	if err != nil {
		return err
	}
	indented := codec.Raw(text)
	if err := indented.Indent(jsontext.WithIndentPrefix("  "), jsontext.WithIndent("  ")); err != nil {
		return err
	}
	const opening = "{\n  \"format\": %d,\n  \"campaign\": %s,\n  \"log\": ["
	if _, err := fmt.Fprintf(w, opening, record.Format, appendASCII(nil, string(indented))); err != nil {
		return err
	}
	var line []byte
	separator := "\n    "
	head, err := log(func(row record.Row) error {
		line = appendRow(append(line[:0], separator...), row)
		separator = ",\n    "
		_, err := w.Write(line)
		return err
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "\n  ],\n  \"last_id\": %d,\n  \"undo_floor\": %d\n}\n", head.LastID, head.Floor)
	return err
}

func appendRow(line []byte, row record.Row) []byte {
	line = strconv.AppendInt(append(line, `{"id":`...), row.ID, 10)
	line = time.Unix(row.Time, 0).UTC().AppendFormat(append(line, `,"time":"`...), time.RFC3339)
	line = append(append(line, `","state":"`...), row.State...)
	line = appendASCII(append(line, `","event":`...), row.Event)
	line = appendASCII(append(line, `,"patch":`...), row.Patch)
	return append(line, '}')
}

// appendASCII escapes the rest of Unicode, which Windows PowerShell would
// garble on its way to a file.
func appendASCII(text []byte, encoded string) []byte {
	const digits = "0123456789abcdef"
	start := 0
	for i, r := range encoded {
		if r < utf8.RuneSelf {
			continue
		}
		_, size := utf8.DecodeRuneInString(encoded[i:])
		text, start = append(text, encoded[start:i]...), i+size
		for _, unit := range utf16.AppendRune(make([]uint16, 0, 2), r) {
			text = append(text, '\\', 'u', digits[unit>>12], digits[unit>>8&15], digits[unit>>4&15], digits[unit&15])
		}
	}
	return append(text, encoded[start:]...)
}
