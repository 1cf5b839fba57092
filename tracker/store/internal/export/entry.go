package export

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/format1"
	"github.com/fitd-cli/fitd/tracker/store/internal/history"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// line is an entry as an export of either format holds it.
type line[Event any] struct {
	ID    int64                `json:"id"`
	Time  string               `json:"time"`
	State record.State         `json:"state"`
	Event codec.Located[Event] `json:"event"`
	Patch codec.Raw            `json:"patch"`
}

// entry is a checked entry of an export, in format 2.
type entry struct {
	row record.Row
	// largestID is the largest id of a character or a clock that it speaks of.
	largestID tracker.ID
	event     tracker.Event
}

// entryReader reads the entries of one format, on one goroutine at a time.
type entryReader struct {
	format  int64
	patches codec.Memo[patch]
}

// patch is a checked patch, in format 2.
type patch struct {
	text      string
	largestID tracker.ID
}

func (r *entryReader) read(v value) (entry, error) {
	if r.format == 1 {
		return readLine(r, v, func(old *format1.Event) (tracker.Entry, error) {
			event, err := old.Load()
			return tracker.Entry{Event: event}, err
		})
	}
	return readLine(r, v, (*record.Event).Load)
}

func readLine[Event any](r *entryReader, v value, load func(*Event) (tracker.Entry, error)) (entry, error) {
	// An event that is on one line, with its keys spelt as fitd spells them, is
	// stored as it stands. Encoding it afresh would take as long as decoding it.
	l := new(line[Event])
	var eventText []byte
	if codec.DecodeExactly(v.text, l) == nil {
		eventText = l.Event.In(v.text)
	} else {
		l = new(line[Event])
		if err := r.decode(v.text, l); err != nil {
			return entry{}, v.explain(err)
		}
	}
	loaded, err := load(&l.Event.Value)
	if err == nil {
		err = loaded.Audit()
	}
	if err == nil && (eventText == nil || bytes.ContainsRune(eventText, '\n')) {
		eventText, err = codec.Encode(&l.Event.Value)
	}
	if err != nil {
		return entry{}, v.inEntry(l.ID, err)
	}
	e := entry{row: record.Row{ID: l.ID, State: l.State, Event: string(eventText)}, event: loaded.Event}
	e.largestID = max(loaded.WhoID, loaded.ClockID)
	err = r.complete(&e, l.Time, l.Patch)
	if err == nil && l.ID < 1 {
		err = errors.New(`it needs an "id", and ids must rise from 1`)
	}
	return e, v.inEntry(l.ID, err)
}

func (r *entryReader) decode(text []byte, into any) error {
	if r.format == 1 {
		return codec.DecodeLoosely(text, into)
	}
	return codec.Decode(text, into)
}

// complete gives an entry its time and its patch.
func (r *entryReader) complete(e *entry, timeText string, patchText codec.Raw) error {
	if patchText.Kind() != '{' {
		return errors.New("patch is missing")
	}
	p, err := r.patches.Get(patchText, r.readPatch)
	if err != nil {
		return err
	}
	when, err := time.Parse(time.RFC3339, timeText)
	if err != nil {
		return fmt.Errorf("the time %.40q should be written like 2026-03-14T19:00:00Z", timeText)
	}
	e.row.Time, e.row.Patch, e.largestID = when.Unix(), p.text, max(e.largestID, p.largestID)
	if e.row.State == record.Abandoned && p.text != record.NoPatch {
		return errors.New("an abandoned entry must have an empty patch")
	}
	return e.row.Validate()
}

func (r *entryReader) readPatch(text []byte) (patch, error) {
	var p history.Patch
	var into any = &p
	if r.format == 1 {
		p.Old = new(format1.Patch)
		into = p.Old
	}
	if err := r.decode(text, into); err != nil {
		_, problem := describe(err)
		return patch{}, fmt.Errorf("in its patch, %s", problem)
	}
	if p.Old != nil && !reflect.ValueOf(p.Patch).IsZero() {
		return patch{}, errors.New(`a patch with "format1" takes no other key`)
	}
	if p.Old != nil && *p.Old == (format1.Patch{}) {
		p.Old = nil
	}
	encoded, err := codec.Encode(&p)
	if err != nil {
		return patch{}, err
	}
	return patch{string(encoded), p.LargestID()}, record.CheckID(p.LargestID())
}

// inEntry names an entry by its id, or by its place if it has none.
func (v value) inEntry(id int64, err error) error {
	if err != nil && id < 1 {
		return fmt.Errorf("item %d of the log, on line %d: %w", v.position, v.line, err)
	}
	return inEntry(id, err)
}

func inEntry(id int64, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("log entry %d: %w", id, err)
}
