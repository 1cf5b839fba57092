package record

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/internal/mirror"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
)

// UndoState is where an entry stands in the undo history.
type UndoState string

// The states of an entry.
const (
	Done      UndoState = "done"
	Undone    UndoState = "undone"    // and can be redone
	Abandoned UndoState = "abandoned" // undone, and then something else happened
)

// NoPatch is the patch of an entry that changed no sheet, or is abandoned.
const NoPatch = "{}"

// LogRow is a log entry as it is stored. Its JSON stays text, since most readers want only part of it.
type LogRow struct {
	ID int64
	// Previous is the number of the entry before, by which a missing one is noticed.
	Previous int64
	// Time is in Unix seconds.
	Time  int64
	State UndoState
	// Event and Patch are the JSON of an [Event] and a [Patch].
	Event, Patch string
}

// Log is a whole campaign as a stream: it passes every row to keep, in order,
// and then returns the head that goes with them.
type Log func(keep func(LogRow) error) (Head, error)

// Checksum covers every field.
func (r LogRow) Checksum() int64 {
	text := make([]byte, 0, 64+len(r.Event)+len(r.Patch))
	for _, number := range []int64{r.ID, r.Previous, r.Time} {
		text = binary.BigEndian.AppendUint64(text, uint64(number))
	}
	for _, part := range []string{string(r.State), r.Event, r.Patch} {
		text = append(append(text, part...), '\n')
	}
	return Checksum(text)
}

// Checksum returns the CRC-32 of stored text.
func Checksum(text []byte) int64 { return int64(crc32.ChecksumIEEE(text)) }

// Validate checks everything but the JSON.
func (r LogRow) Validate() error {
	switch {
	case r.State != Done && r.State != Undone && r.State != Abandoned:
		return fmt.Errorf("state %.30q is not %s, %s or %s", r.State, Done, Undone, Abandoned)
	case r.Time < 0 || r.Time >= time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC).Unix():
		return errors.New("its time is missing or out of range")
	}
	return nil
}

// Abandon gives up an entry that waits for redo.
func (r *LogRow) Abandon() { r.State, r.Patch = Abandoned, NoPatch }

// Entry returns the entry, if it is valid.
func (r LogRow) Entry() (tracker.Entry, error) {
	var event Event
	if err := codec.Decode([]byte(r.Event), &event); err != nil {
		return tracker.Entry{}, err
	}
	entry, err := event.Load()
	entry.ID, entry.Time, entry.Undone = r.ID, time.Unix(r.Time, 0).UTC(), r.State != Done
	return entry, err
}

// SetEvent stores all of an entry but its number, time and state.
func (r *LogRow) SetEvent(entry tracker.Entry) error {
	text, err := codec.Encode(mirror.Store[Event](entry))
	r.Event = string(text)
	return err
}

// SetPatch stores a patch.
func (r *LogRow) SetPatch(patch Patch) error {
	text, err := codec.Encode(patch)
	r.Patch = string(text)
	return err
}

// Load returns the entry without its number, time and state, if it is valid.
func (e *Event) Load() (tracker.Entry, error) {
	entry := tracker.Entry{Event: e.Event, Actor: e.Actor, WhoID: e.WhoID, ClockID: e.ClockID, EarlierNotes: e.EarlierNotes}
	return entry, ValidateEntry(entry)
}

// ValidateEntry checks that an entry can be shown.
func ValidateEntry(entry tracker.Entry) error {
	for _, id := range []tracker.ID{entry.Actor, entry.WhoID, entry.ClockID} {
		if err := CheckID(id); err != nil {
			return err
		}
	}
	for _, note := range entry.EarlierNotes {
		if _, err := tracker.ParseNote(string(note)); err != nil {
			return err
		}
		if tracker.Printable(string(note)) != string(note) {
			return fmt.Errorf("the earlier note %.30q holds a control character: use plain text", note)
		}
	}
	return entry.Validate()
}
