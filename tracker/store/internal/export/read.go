package export

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/format1"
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

// Read checks an export of any format, and passes each entry to keep in format
// 2. It stops at the first bad one. It may spill into the folder given.
func Read(r io.Reader, folder string, keep func(record.Row) error) (result Result, err error) {
	d := document{source: newSource(r), keep: keep, trail: history.NewTrail(folder), seen: map[string]bool{}}
	d.early.Fallback = folder
	defer func() {
		if failed := errors.Join(d.trail.Close(), d.early.Close()); err == nil {
			err = onDisk(failed)
		}
	}()
	if err := d.readKeys(); err != nil {
		return result, err
	}
	if err := d.readSheets(); err != nil {
		return result, err
	}
	warnings, err := d.walk()
	if d.editedGame != "" {
		warnings = append(warnings, d.editedGame)
	}
	return Result{d.head, warnings}, err
}

// document is an export in the course of being read. Its keys may come in any order.
type document struct {
	*source
	keep  func(record.Row) error
	trail *history.Trail

	seen   map[string]bool
	format int64
	sheets value
	head   record.Head
	// early holds a log that comes before the format is known.
	early spool.Spool
	// unknown is the refusal of an unknown key, held back in case the format is newer.
	unknown error
	// editedGame is the warning that a built-in game was edited, or "".
	editedGame string

	lastEntry int64
	redoing   bool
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

func (d *document) newChecker() *checker { return &checker{format: d.format, accept: d.accept} }

func (d *document) readLog() error {
	if token, err := d.token(); err != nil {
		return err
	} else if token.Kind() != '[' {
		return notAnExport(`line %d: "log" must be a list`, d.line())
	}
	entries := d.newChecker()
	for d.PeekKind() != ']' {
		v, err := d.value()
		if err != nil {
			// An entry that is still being checked may be wrong too, and comes first.
			if earlier := entries.finish(); earlier != nil {
				return earlier
			}
			return err
		}
		if d.format < 1 {
			err = onDisk(d.early.Append(spool.Frame{Number: int64(v.line), Data: v.text}))
		} else {
			err = entries.add(v)
		}
		if err != nil {
			return err
		}
	}
	if err := entries.finish(); err != nil {
		return err
	}
	_, err := d.token()
	return err
}

func (d *document) readEarlyLog() error {
	entries := d.newChecker()
	for frame, err := range d.early.Forward() {
		if err != nil {
			return onDisk(err)
		}
		if err := entries.add(value{text: frame.Data, line: int(frame.Number)}); err != nil {
			return err
		}
	}
	return entries.finish()
}

func (d *document) accept(e entry) error {
	switch {
	case e.row.ID <= d.lastEntry || e.row.ID > record.MaxID:
		return inEntry(e.row.ID, errors.New("ids must rise from 1"))
	case e.row.State == record.Done && d.redoing:
		return inEntry(e.row.ID, errors.New("it is done, but follows an entry that waits for redo"))
	}
	d.lastEntry, d.redoing = e.row.ID, d.redoing || e.row.State == record.Undone
	d.head.LastID = max(d.head.LastID, e.largestID)
	if err := d.trail.Add(e.row, e.event); err != nil {
		return onDisk(err)
	}
	return onDisk(d.keep(e.row))
}

func (d *document) readSheets() (err error) {
	var sheets record.Sheets
	if d.format == 1 {
		sheets, err = format1.ReadSheets(d.sheets.text)
	} else {
		err = codec.Decode(d.sheets.text, &sheets)
	}
	if err != nil {
		return d.sheets.explain(err)
	}
	if err := checkPresent(d.sheets.text); err != nil {
		return err
	}
	if err := record.CheckID(sheets.LargestID()); err != nil {
		return err
	}
	if id := sheets.Game.BuiltIn; id != "" && d.format > 1 {
		if sheets.Game, d.editedGame, err = readBuiltIn(id, d.sheets.text); err != nil {
			return err
		}
	}
	c, err := sheets.Campaign()
	if err != nil {
		return err
	}
	// Storing them again turns an empty list typed by hand into none.
	game := sheets.Game
	if game.BuiltIn == "" {
		if game, err = codec.Store[record.Game](c.Game); err != nil {
			return err
		}
	}
	if sheets, err = record.SheetsOf(c, game); err != nil {
		return err
	}
	// Every id may stay, but whatever was added or copied by hand needs one of its own.
	d.head.Sheets, d.head.LastID = sheets, max(d.head.LastID, sheets.LargestID())
	d.head.SetSheets(sheets)
	d.head.Floor = min(d.head.Floor, d.lastEntry)
	return nil
}

// checkPresent refuses the missing keys that would pass for a true 0.
func checkPresent(sheets []byte) error {
	var given struct {
		Characters []struct {
			Name   string
			Stress *int
		}
		Clocks []struct {
			Name   string
			Filled *int
		}
	}
	if err := codec.Peek(sheets, &given); err != nil {
		return err
	}
	for _, ch := range given.Characters {
		if ch.Stress == nil {
			return fmt.Errorf("%.60q: stress is missing", ch.Name)
		}
	}
	for _, clock := range given.Clocks {
		if clock.Filled == nil {
			return fmt.Errorf("%.60q: filled is missing", clock.Name)
		}
	}
	return nil
}

// walk checks every state that undo or redo can reach.
func (d *document) walk() (warnings []string, err error) {
	verdict, err := d.trail.Walk(d.head)
	if err != nil {
		return nil, onDisk(err)
	}
	if verdict.Redo != nil {
		return nil, fmt.Errorf("%w\nTo import it all the same, delete the entries that are undone", verdict.Redo)
	}
	if verdict.Undo != nil && !verdict.Undo.Explained {
		const advice = `To import it all the same, with undo stopping there, set "undo_floor": %d`
		return nil, fmt.Errorf("%w\n"+advice, verdict.Undo, verdict.Undo.Entry)
	}
	if verdict.Disagreement != "" {
		const warning = "the sheets disagree with the log, as after an edit by hand (%s)\n" +
			"The sheets were taken as they are. Undoing an older entry may take the edit back."
		warnings = append(warnings, fmt.Sprintf(warning, tracker.Printable(verdict.Disagreement)))
	}
	if verdict.Undo != nil {
		d.head.Floor = verdict.Undo.Entry
		const warning = "entry %d does not fit the edited sheets, so undo stops short of it"
		warnings = append(warnings, fmt.Sprintf(warning, d.head.Floor))
	}
	return warnings, nil
}
