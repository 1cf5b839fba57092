package export

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/format1"
	"github.com/fitd-cli/fitd/tracker/store/internal/history"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// entry is an item of an export's log. Every event of format 1 is also valid in the current format.
type entry struct {
	ID    int64            `json:"id"`
	Time  string           `json:"time"`
	State record.UndoState `json:"state"`
	Event record.Event     `json:"event"`
	Patch codec.Raw        `json:"patch"`
}

// readEntry checks the next item of the log, and keeps it.
func (d *document) readEntry(v value) error {
	d.entries++
	var e entry
	if err := d.decode(v.text, &e); err != nil {
		return v.explain(err)
	}
	if e.ID < 1 {
		return fmt.Errorf(`item %d of the log, on line %d: it needs an "id", and ids must rise from 1`, d.entries, v.line)
	}
	row, loaded, err := d.checkEntry(e)
	if err != nil {
		return fmt.Errorf("log entry %d: %w", e.ID, err)
	}
	d.lastEntry, d.hasUndone = row.ID, d.hasUndone || row.State == record.Undone
	d.head.LastID = max(d.head.LastID, loaded.WhoID, loaded.ClockID)
	d.rememberName(loaded)
	if err := d.checker.Add(row, loaded.Event); err != nil {
		return onDisk(err)
	}
	return onDisk(d.keep(row))
}

// checkEntry returns an entry in the current format, if it could have happened at this point in the log.
func (d *document) checkEntry(e entry) (row record.LogRow, loaded tracker.Entry, err error) {
	row = record.LogRow{ID: e.ID, State: e.State}
	if row.Event, err = encodeEvent(&e.Event); err != nil {
		return row, loaded, err
	}
	if loaded, err = e.Event.Load(); err != nil {
		return row, loaded, err
	}
	if err := loaded.Audit(); err != nil {
		return row, loaded, err
	}
	if row.Patch, err = d.readPatch(e.Patch); err != nil {
		return row, loaded, err
	}
	if row.Time, err = parseTime(e.Time); err != nil {
		return row, loaded, err
	}
	return row, loaded, d.checkRow(row)
}

func (d *document) checkRow(row record.LogRow) error {
	switch {
	case row.ID <= d.lastEntry || row.ID > record.MaxID:
		return errors.New("ids must rise from 1")
	case row.State == record.Done && d.hasUndone:
		return errors.New("it is done, but follows an entry that waits for redo")
	case row.State == record.Abandoned && row.Patch != record.NoPatch:
		return errors.New("an abandoned entry must have an empty patch")
	}
	return row.Validate()
}

// encodeEvent also composes the accents in the event's names. Its notes and its seed stay
// as they were typed, since a seed with other bytes rolls other dice.
func encodeEvent(event *record.Event) (string, error) {
	text, err := codec.Encode(event)
	if err != nil || norm.NFC.IsNormal(text) {
		return string(text), err
	}
	typed := *event
	if *event, err = withComposedAccents(typed); err != nil {
		return "", err
	}
	event.Note, event.EarlierNotes, event.Dice = typed.Note, typed.EarlierNotes, typed.Dice
	text, err = codec.Encode(event)
	return string(text), err
}

// withComposedAccents writes each accented letter in a record as one character,
// as names must be. Reading the file does that too, but cannot see into a \u escape.
func withComposedAccents[Record any](decoded Record) (composed Record, err error) {
	text, err := codec.Encode(decoded)
	if err != nil {
		return composed, err
	}
	err = codec.Decode(norm.NFC.Bytes(text), &composed)
	return composed, err
}

// parseTime reads RFC 3339, which allows small letters and a space for the T. The zone may lack its colon.
func parseTime(text string) (int64, error) {
	usual := strings.ToUpper(strings.Replace(text, " ", "T", 1))
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700"} {
		if when, err := time.Parse(layout, usual); err == nil {
			return when.Unix(), nil
		}
	}
	return 0, fmt.Errorf("the time %.40q should be written like 2026-03-14T19:00:00Z", text)
}

// readPatch returns a patch in the current format, and notes the ids that it uses.
func (d *document) readPatch(text codec.Raw) (string, error) {
	if text.Kind() != '{' {
		return "", errors.New("patch is missing")
	}
	var p history.Patch
	var into any = &p
	if d.format == 1 {
		p.Old = new(format1.Patch)
		into = p.Old
	}
	if err := d.decode(text, into); err != nil {
		_, problem := describe(err)
		return "", fmt.Errorf("in its patch, %s", problem)
	}
	if p.Old != nil && !reflect.ValueOf(p.Patch).IsZero() {
		return "", errors.New(`a patch with "format1" takes no other key`)
	}
	if p.Old != nil && *p.Old == (format1.Patch{}) {
		p.Old = nil
	}
	if err := record.CheckID(p.LargestID()); err != nil {
		return "", err
	}
	d.head.LastID = max(d.head.LastID, p.LargestID())
	encoded, err := codec.Encode(&p)
	return norm.NFC.String(string(encoded)), err
}
