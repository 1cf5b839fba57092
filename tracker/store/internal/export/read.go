package export

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/history"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
	"github.com/fitd-cli/fitd/tracker/store/internal/spool"
)

// NewerError is the error for an export from a later release. Its value is the export's format.
type NewerError int64

func (e NewerError) Error() string { return fmt.Sprintf("the export is in format %d", int64(e)) }

// DiskError is trouble in keeping what was read. Any other error is a refusal of the export.
type DiskError struct{ Cause error }

func (e DiskError) Error() string { return e.Cause.Error() }

func onDisk(err error) error {
	if err == nil {
		return nil
	}
	return DiskError{err}
}

// Result is what an export holds besides its entries.
type Result struct {
	// Head has the sheets, LastID and Floor.
	Head record.Head
	// Warnings are worded for the player.
	Warnings []string
}

// Read checks an export of any format, and passes each entry to keep in the current
// format. It stops at the first bad one. It may put a temporary file in the folder given.
func Read(r io.Reader, folder string, keep func(record.LogRow) error) (result Result, err error) {
	d := document{source: newSource(r), keep: keep, checker: history.NewChecker(folder), seen: map[string]bool{}}
	d.early.Fallback = folder
	defer func() {
		if failed := errors.Join(d.checker.Close(), d.early.Close()); err == nil {
			err = onDisk(failed)
		}
	}()
	if err := d.readKeys(); err != nil {
		return result, err
	}
	if err := d.readSheets(); err != nil {
		return result, err
	}
	if err := d.walk(); err != nil {
		return result, err
	}
	return Result{d.head, d.warnings}, nil
}

// document is an export in the course of being read. Its keys may come in any order.
type document struct {
	*source
	keep    func(record.LogRow) error
	checker *history.Checker

	seen   map[string]bool
	format int64
	sheets value
	head   record.Head
	// early holds a log that comes before the format is known.
	early spool.Spool
	// unknown is the refusal of an unknown key, held back in case the format is newer.
	unknown  error
	warnings []string

	// entries counts the entries read so far, and lastEntry is the id of the latest.
	entries   int
	lastEntry int64
	// hasUndone means that an entry that waits for redo has been read.
	hasUndone bool
	// idsByName has the characters that the log names, to find one who was renamed by hand.
	idsByName map[tracker.Name]tracker.ID
}

func (d *document) warn(format string, args ...any) {
	d.warnings = append(d.warnings, fmt.Sprintf(format, args...))
}

// decode is as strict as the release that wrote the format.
func (d *document) decode(text []byte, into any) error {
	if d.format == 1 {
		return codec.DecodeLoosely(text, into)
	}
	return codec.Decode(text, into)
}

func (d *document) readKeys() error {
	const needs = `it needs "format", "campaign" and "log"`
	if token, err := d.token(); err != nil {
		return err
	} else if token.Kind() != '{' {
		return notAnExport(needs)
	}
	for d.PeekKind() != '}' {
		token, err := d.token()
		if err != nil {
			return err
		}
		if err := d.readKey(token.String()); err != nil {
			return err
		}
		if d.format > record.Format {
			return NewerError(d.format)
		}
		if d.unknown != nil && d.seen["format"] {
			return d.unknown
		}
	}
	if _, err := d.token(); err != nil {
		return err
	}
	if err := d.end(); err != nil {
		return err
	}
	if d.format < 1 || !d.seen["campaign"] || !d.seen["log"] {
		return notAnExport(needs)
	}
	return d.readEarlyLog()
}

func (d *document) readKey(typed string) (err error) {
	key := strings.ToLower(typed)
	if d.seen[key] {
		return notAnExport("line %d: %q is given twice", d.line(), key)
	}
	switch key {
	case "format":
		err = d.readNumber(key, &d.format)
	case "last_id":
		var id int64
		err = d.readNumber(key, &id)
		d.head.LastID = max(d.head.LastID, tracker.ID(id))
	case "undo_floor":
		err = d.readNumber(key, &d.head.Floor)
	case "campaign":
		d.sheets, err = d.value()
	case "log":
		err = d.readLog()
	default:
		if d.unknown == nil {
			d.unknown = notAnExport("line %d: unknown field %.60q", d.line(), typed)
		}
		_, err = d.value()
		return err
	}
	d.seen[key] = true
	return err
}

func (d *document) readNumber(key string, into *int64) error {
	v, err := d.value()
	if err != nil {
		return err
	}
	if codec.Decode(v.text, into) != nil || *into < 0 || *into > record.MaxID {
		return notAnExport("line %d: %q must be a whole number, not %.40s", v.line, key, v.text)
	}
	return nil
}

func (d *document) readLog() error {
	if token, err := d.token(); err != nil {
		return err
	} else if token.Kind() != '[' {
		return notAnExport(`line %d: "log" must be a list`, d.line())
	}
	for d.PeekKind() != ']' {
		v, err := d.value()
		if err != nil {
			return err
		}
		if d.format < 1 {
			err = onDisk(d.early.Append(spool.Frame{Number: int64(v.line), Data: v.text}))
		} else {
			err = d.readEntry(v)
		}
		if err != nil {
			return err
		}
	}
	_, err := d.token()
	return err
}

func (d *document) readEarlyLog() error {
	for frame, err := range d.early.Forward() {
		if err != nil {
			return onDisk(err)
		}
		if err := d.readEntry(value{text: frame.Data, line: int(frame.Number)}); err != nil {
			return err
		}
	}
	return nil
}

// walk checks every state that undo or redo can reach.
func (d *document) walk() error {
	findings, err := d.checker.Walk(d.head)
	if err != nil {
		return onDisk(err)
	}
	if findings.Redo != nil {
		return fmt.Errorf("%w\nTo import it all the same, delete the entries that are undone", findings.Redo)
	}
	if findings.Undo != nil && !findings.Undo.FromEdit {
		const advice = `To import it all the same, with undo stopping there, set "undo_floor": %d`
		return fmt.Errorf("%w\n"+advice, findings.Undo, findings.Undo.Entry)
	}
	if findings.Disagreement != "" {
		const warning = "the sheets disagree with the log, as after an edit by hand (%s)\n" +
			"The sheets were taken as they are. Undoing an older entry may take the edit back."
		d.warn(warning, tracker.Printable(findings.Disagreement))
	}
	if findings.Undo != nil {
		d.head.Floor = findings.Undo.Entry
		d.warn("entry %d does not fit the edited sheets, so undo stops short of it", d.head.Floor)
	}
	return nil
}
