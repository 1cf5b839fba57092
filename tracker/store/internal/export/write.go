// Package export writes and reads a whole campaign as JSON, an entry at a time.
package export

import (
	"fmt"
	"io"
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
	if _, err := fmt.Fprintf(w, opening, record.Format, toASCII(string(indented))); err != nil {
		return err
	}
	separator := "\n    "
	head, err := log(func(row record.LogRow) error {
		err := writeRow(w, separator, row)
		separator = ",\n    "
		return err
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "\n  ],\n  \"last_id\": %d,\n  \"undo_floor\": %d\n}\n", head.LastID, head.Floor)
	return err
}

func writeRow(w io.Writer, separator string, row record.LogRow) error {
	const line = `%s{"id":%d,"time":%q,"state":%q,"event":%s,"patch":%s}`
	when := time.Unix(row.Time, 0).UTC().Format(time.RFC3339)
	_, err := fmt.Fprintf(w, line, separator, row.ID, when, row.State, toASCII(row.Event), toASCII(row.Patch))
	return err
}

// toASCII escapes the rest of Unicode in some JSON, since Windows PowerShell
// would garble it on its way to a file.
func toASCII(encoded string) []byte {
	text := make([]byte, 0, len(encoded))
	for _, r := range encoded {
		if r < utf8.RuneSelf {
			text = append(text, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	return text
}
