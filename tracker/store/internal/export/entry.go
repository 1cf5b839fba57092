package export

import (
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
type line[Event, Patch any] struct {
	ID    int64        `json:"id"`
	Time  string       `json:"time"`
	State record.State `json:"state"`
	Event Event        `json:"event"`
	Patch *Patch       `json:"patch"`
}

// entry is a checked entry of an export, in format 2.
type entry struct {
	row  record.Row
	move []byte
	// largestID is the largest id of a character or a clock that it speaks of.
	largestID tracker.ID
}

func readOldEntry(v value) (entry, error) {
	var old line[format1.Event, format1.Patch]
	if err := codec.DecodeLoosely(v.text, &old); err != nil {
		return entry{}, v.explain(err)
	}
	event, err := old.Event.Load()
	if err != nil {
		return entry{}, inEntry(old.ID, err)
	}
	e, err := old.check(event, format1.Wrap)
	return e, inEntry(old.ID, err)
}

func readEntry(v value) (entry, error) {
	var l line[record.Event, history.Patch]
	if err := codec.Decode(v.text, &l); err != nil {
		return entry{}, v.explain(err)
	}
	loaded, err := l.Event.Load()
	if err != nil {
		return entry{}, inEntry(l.ID, err)
	}
	e, err := l.check(loaded.Event, func(patch string) string { return patch })
	if err != nil {
		return e, inEntry(l.ID, err)
	}
	if l.Patch.Old != nil && !reflect.ValueOf(l.Patch.Patch).IsZero() {
		return e, inEntry(l.ID, errors.New(`a patch with "format1" takes no other key`))
	}
	e.largestID = max(loaded.Actor, loaded.WhoID, loaded.ClockID, l.Patch.LargestID())
	return e, inEntry(l.ID, record.CheckID(e.largestID))
}

func inEntry(id int64, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("log entry %d: %w", id, err)
}

// check audits a line whose event is valid, and encodes it afresh. Wrap makes its patch one of format 2.
func (l line[Event, Patch]) check(event tracker.Event, wrap func(patch string) string) (e entry, err error) {
	if l.Patch == nil {
		return e, errors.New("patch is missing")
	}
	when, err := time.Parse(time.RFC3339, l.Time)
	if err != nil {
		return e, fmt.Errorf("the time %.40q should be written like 2026-03-14T19:00:00Z", l.Time)
	}
	eventText, err := codec.Encode(&l.Event)
	if err != nil {
		return e, err
	}
	patchText, err := codec.Encode(l.Patch)
	if err != nil {
		return e, err
	}
	e.row = record.Row{
		ID: l.ID, Time: when.Unix(), State: l.State, Event: string(eventText), Patch: wrap(string(patchText)),
	}
	if err := e.row.Validate(); err != nil {
		return e, err
	}
	if l.State == record.Abandoned && e.row.Patch != record.NoPatch {
		return e, errors.New("an abandoned entry must have an empty patch")
	}
	if err := event.Audit(); err != nil {
		return e, err
	}
	e.move, err = history.EncodeMove(e.row, event)
	return e, err
}

// checker checks entries on other goroutines, a batch at a time, and passes
// them on in order. Only a few batches are ever held.
type checker struct {
	read   func(value) (entry, error)
	accept func(entry) error

	filling      []value
	fillingBytes int
	running      []*batch
	runningBytes int
}

type batch struct {
	bytes   int
	done    chan struct{}
	entries []entry
	// err is the refusal of the entry after the last one.
	err error
}

const (
	batchBytes      = 64 << 10
	maxRunningBytes = 8 * batchBytes
)

func (c *checker) add(v value) error {
	c.filling, c.fillingBytes = append(c.filling, v), c.fillingBytes+len(v.text)
	if c.fillingBytes < batchBytes {
		return nil
	}
	c.start()
	return c.drain(maxRunningBytes)
}

func (c *checker) finish() error {
	c.start()
	return c.drain(0)
}

func (c *checker) start() {
	values, b := c.filling, &batch{bytes: c.fillingBytes, done: make(chan struct{})}
	c.running, c.runningBytes = append(c.running, b), c.runningBytes+b.bytes
	c.filling, c.fillingBytes = nil, 0
	go func() {
		defer close(b.done)
		for _, v := range values {
			var e entry
			if e, b.err = c.read(v); b.err != nil {
				return
			}
			b.entries = append(b.entries, e)
		}
	}()
}

// drain accepts the oldest batches, until at most so many bytes are left running.
func (c *checker) drain(most int) error {
	for c.runningBytes > most {
		b := c.running[0]
		c.running, c.runningBytes = c.running[1:], c.runningBytes-b.bytes
		<-b.done
		for _, e := range b.entries {
			if err := c.accept(e); err != nil {
				return err
			}
		}
		if b.err != nil {
			return b.err
		}
	}
	return nil
}
