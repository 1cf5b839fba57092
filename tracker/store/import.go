package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/internal/textfile"
)

const (
	maxImportMiB = 256
	// maxID is the largest whole number that every JSON tool keeps exact.
	maxID = 1 << 53
)

// Import loads an export into a campaign that holds no play, all or nothing.
func (s *Store) Import(r io.Reader) error {
	doc, err := readExport(r)
	if err != nil {
		return err
	}
	return s.update(func(tx *sql.Tx, c *tracker.Campaign) (err error) {
		var played bool
		if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM log)`).Scan(&played); err != nil {
			return err
		}
		if played || !c.Blank() {
			return refusal{fmt.Errorf("campaign %q already holds play: import under a new name", s.name)}
		}
		*c = doc.Campaign
		insert, err := tx.Prepare(insertRecord)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, insert.Close()) }()
		for _, r := range doc.Log {
			if err := r.insert(func(_ string, args ...any) (sql.Result, error) { return insert.Exec(args...) }); err != nil {
				return err
			}
		}
		return nil
	})
}

func readExport(r io.Reader) (doc document, err error) {
	text, err := textfile.Read(r, maxImportMiB)
	if err != nil {
		return doc, err
	}
	if err = decode(text, &doc); err != nil {
		// A newer format is unreadable too, but needs other advice.
		var header struct{ Format int64 }
		if json.Unmarshal(text, &header) != nil || header.Format <= format {
			return doc, fmt.Errorf("not a fitd export: %s", locate(text, err))
		}
		doc.Format = header.Format
	}
	switch {
	case doc.Format > format:
		return doc, newer("the export", doc.Format)
	case doc.Format < 1 || doc.Log == nil:
		return doc, errors.New(`not a fitd export: it needs "format", "campaign" and "log"`)
	}
	return doc, cmp.Or(checkPresent(text, doc), doc.validate())
}

// checkPresent refuses the missing keys that would pass for a true 0 or "no change".
func checkPresent(text []byte, doc document) error {
	var given struct {
		Campaign struct {
			Characters []struct{ Stress *int }
			Clocks     []struct{ Filled *int }
		}
		Log []struct{ Patch *struct{} }
	}
	if err := json.Unmarshal(text, &given); err != nil {
		return err
	}
	for i, ch := range given.Campaign.Characters {
		if ch.Stress == nil {
			return fmt.Errorf("%.60q: stress is missing", doc.Campaign.Characters[i].Name)
		}
	}
	for i, r := range given.Log {
		if r.Patch == nil {
			return fmt.Errorf("log entry %d: patch is missing", doc.Log[i].ID)
		}
	}
	for i, clock := range given.Campaign.Clocks {
		if clock.Filled == nil {
			return fmt.Errorf("%.60q: filled is missing", doc.Campaign.Clocks[i].Name)
		}
	}
	return nil
}

func locate(text []byte, err error) string {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("line %d: %v", textfile.Line(text, int(syntax.Offset)), syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("line %d: %q cannot be that %.40s", textfile.Line(text, int(wrong.Offset)), wrong.Field, wrong.Value)
	}
	if wrong, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Sprintf("the time %.40q should be written like 2026-03-14T19:00:00Z", wrong.Value)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return "the file is empty or cut short"
	}
	return fmt.Sprintf("%.200s", strings.TrimPrefix(err.Error(), "json: "))
}

func (d document) validate() error {
	if err := d.Campaign.Validate(); err != nil {
		return err
	}
	var lastID int64
	redoing := false
	for _, r := range d.Log {
		err := r.validate()
		switch {
		case err != nil:
		case r.ID <= lastID || r.ID > maxID:
			err = errors.New("ids must rise from 1")
		case r.State == done && redoing:
			err = errors.New("it is done, but follows an entry that waits for redo")
		case r.State == abandoned && r.Patch != patch{}:
			err = errors.New("an abandoned entry must have an empty patch")
		default:
			err = r.Event.Audit()
		}
		if err != nil {
			return fmt.Errorf("log entry %d: %w", r.ID, err)
		}
		lastID, redoing = r.ID, redoing || r.State == undone
	}
	// Every state that undo or redo can reach must be valid too.
	if err := d.walk(slices.Backward(d.Log), done); err != nil {
		return err
	}
	return d.walk(slices.All(d.Log), undone)
}

func (d document) walk(log func(func(int, record) bool), through state) (err error) {
	for _, r := range log {
		if r.State != through {
			continue
		}
		if d.Campaign, err = r.Patch.apply(d.Campaign); err != nil {
			return fmt.Errorf("the patch of log entry %d: %w", r.ID, err)
		}
	}
	return nil
}
