package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"unicode"
	"unicode/utf16"

	"github.com/fitd-cli/fitd/tracker"
)

// document is a whole campaign as JSON.
type document struct {
	Format   int64            `json:"format"`
	Campaign tracker.Campaign `json:"campaign"`
	Log      []record         `json:"log"`
}

// Export returns the whole campaign as JSON, with a line for each log entry.
// It is built in memory, so that a slow reader never holds up a writer.
func (s *Store) Export() ([]byte, error) {
	c := tracker.NewCampaign(tracker.Blades())
	var log []byte
	err := s.view(func(tx *sql.Tx) (err error) {
		var verdict string
		if err := tx.QueryRow(`PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
			return err
		}
		if verdict != "ok" {
			return errors.New(tracker.Printable(verdict))
		}
		if c, err = loadSheets(tx); err != nil {
			return err
		}
		separator := "\n    "
		for r, err := range records(tx, `ORDER BY id`) {
			if err != nil {
				return err
			}
			line, err := json.Marshal(r)
			if err != nil {
				return err
			}
			log, separator = appendASCII(append(log, separator...), line), ",\n    "
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	sheets, err := json.MarshalIndent(c, "  ", "  ")
	text := fmt.Appendf(nil, "{\n  \"format\": %d,\n  \"campaign\": %s,\n  \"log\": [", format, appendASCII(nil, sheets))
	return append(append(text, log...), "\n  ]\n}\n"...), err
}

// appendASCII escapes the rest of Unicode, which Windows PowerShell would
// garble on its way to a file.
func appendASCII(text, encoded []byte) []byte {
	for _, r := range string(encoded) {
		if r <= unicode.MaxASCII {
			text = append(text, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	return text
}
