// Package tables reads and writes the tables of a campaign's file. It reads
// either format as format 2, and never passes on what fails its checksum.
package tables

import (
	"errors"
	"fmt"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/codec"
	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/format1"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Schema makes the tables. The spare holds a second copy of the sheets, on a page of its own.
const Schema = `
CREATE TABLE campaign (id INTEGER PRIMARY KEY, sheets TEXT, checksum INTEGER);
CREATE TABLE spare (id INTEGER PRIMARY KEY, sheets TEXT, checksum INTEGER);
CREATE TABLE log (id INTEGER PRIMARY KEY, previous INTEGER, time INTEGER, state TEXT, event TEXT, patch TEXT,
	checksum INTEGER);`

// Book is a campaign as one transaction sees it. Changes to it stay in memory until [Book.Save].
type Book struct {
	Head record.Head
	// Campaign is the head's sheets as they were read. It shares nothing with them.
	Campaign tracker.Campaign
	// Faults describe the damage that was read around.
	Faults []string

	// tx is nil for a campaign that has no file.
	tx *dbfile.Tx
	// headless means that the head says nothing true of the log.
	headless bool
	pending  []record.Row
	// abandon is the range of entries that can no longer be redone.
	abandon Gap

	// Only a repair has these: rows to stand in the log's gaps, in order, and what is left of damaged ones.
	found   []record.Row
	remains map[remnant]bool
}

// Blank returns a new campaign, with an empty log.
func Blank(game record.Game) (*Book, error) {
	loaded, err := game.Load()
	if err != nil {
		return nil, err
	}
	c := tracker.NewCampaign(loaded)
	sheets, err := record.SheetsOf(c, game)
	if err != nil {
		return nil, err
	}
	b := &Book{Head: record.NewHead(sheets), Campaign: c}
	return b, codec.Load(b.Head.Sheets, &b.Campaign)
}

// Open reads the sheets.
func Open(tx *dbfile.Tx) (*Book, error) {
	b := &Book{tx: tx}
	if b.isOld() {
		return b, b.loadOld()
	}
	err := b.load("campaign")
	if err != nil && b.load("spare") == nil {
		b.Faults, err = append(b.Faults, "the sheets are damaged, so their spare copy was read"), nil
	}
	return b, err
}

// Headless returns the log of a file whose sheets are lost, with other sheets to stand in.
func Headless(tx *dbfile.Tx, head record.Head) *Book {
	head.Last = record.MaxID
	return &Book{Head: head, tx: tx, headless: true}
}

// WithHead returns the log of a [Headless] book, with other sheets again.
func (b *Book) WithHead(head record.Head) *Book {
	other := Headless(b.tx, head)
	other.found = b.found
	return other
}

// UncheckedSheets returns each copy of the sheets that SQLite can reach, whatever its checksum.
func UncheckedSheets(tx *dbfile.Tx) [][]byte {
	var copies [][]byte
	for _, table := range []string{"campaign", "spare"} {
		if row, err := tx.First(`SELECT sheets FROM ` + table); err == nil {
			copies = append(copies, []byte(row.Text(0)))
		}
	}
	return copies
}

func (b *Book) isOld() bool { return b.tx != nil && b.tx.Format == 1 }

func (b *Book) sheetsText(table string) (text []byte, newest int64, err error) {
	// The end of the log comes along for less than a query of its own would cost.
	row, err := b.tx.First(`SELECT sheets, checksum, (SELECT max(id) FROM log) FROM ` + table)
	if dbfile.IsCorrupt(err) {
		row, err = b.tx.First(`SELECT sheets, checksum, -1 FROM ` + table)
	}
	if err != nil {
		return nil, 0, err
	}
	if text = []byte(row.Text(0)); record.Checksum(text) != row.Int(1) {
		return nil, 0, errors.New("the sheets fail their checksum")
	}
	return text, row.Int(2), nil
}

func (b *Book) load(table string) error {
	text, newest, err := b.sheetsText(table)
	if err != nil {
		return err
	}
	b.Head = record.Head{}
	if err := codec.Decode(text, &b.Head); err != nil {
		return err
	}
	if newest > b.Head.Last {
		for item, err := range Headless(b.tx, b.Head).Forward(b.Head.Last) {
			if err != nil {
				return err
			}
			if item.Row.ID != 0 {
				return errors.New("the sheets are older than the log")
			}
		}
	}
	if b.Campaign, err = b.Head.Sheets.Campaign(); err != nil {
		return err
	}
	if newest < 0 {
		b.Faults = append(b.Faults, "the end of the log cannot be read")
	}
	return nil
}

// loadOld gives ids by position, so they are the same before and after a migration.
func (b *Book) loadOld() error {
	row, err := b.tx.First(`SELECT sheets, (SELECT max(id) FROM log NOT INDEXED) FROM campaign`)
	if dbfile.IsCorrupt(err) {
		b.Faults = append(b.Faults, "the end of the log cannot be read")
		row, err = b.tx.First(`SELECT sheets, ? FROM campaign`, int64(record.MaxID))
	}
	if err != nil {
		return err
	}
	sheets, err := format1.ReadSheets([]byte(row.Text(0)))
	if err != nil {
		return errors.New("the sheets cannot be read")
	}
	b.Head = record.NewHead(sheets)
	b.Head.Last, b.Head.Cursor = row.Int(1), row.Int(1)
	b.Campaign, err = b.Head.Sheets.Campaign()
	return err
}

// FindCursor works out the cursor, where the head does not hold it.
func (b *Book) FindCursor() error {
	if !b.isOld() && !b.headless {
		return nil
	}
	for item, err := range b.Backward(b.Head.Last) {
		switch {
		case err != nil:
			return err
		case item.Row.State == record.Done:
			b.Head.Cursor = item.Row.ID
			return nil
		case item.Lost.Last != 0:
			b.Head.Cursor = item.Lost.Last
			return nil
		}
	}
	b.Head.Cursor = 0
	return nil
}

// Inspect reads the whole file, and describes all the damage that checksums and SQLite can see.
func (b *Book) Inspect() ([]string, error) {
	faults := b.Faults
	if b.tx == nil {
		return nil, nil
	}
	if !b.isOld() && faults == nil {
		first, _, badFirst := b.sheetsText("campaign")
		spare, _, badSpare := b.sheetsText("spare")
		if badFirst != nil || badSpare != nil || string(first) != string(spare) {
			faults = append(faults, "the spare copy of the sheets is damaged")
		}
	}
	if !b.isOld() && !b.matchesSchema() {
		faults = append(faults, "the definition of a table has changed")
	}
	var lost Gaps
	for item, err := range b.Forward(0) {
		if err != nil {
			return nil, err
		}
		lost.Add(item.Lost)
	}
	if lost.Count > 0 {
		faults = append(faults, lost.String()+" damaged")
	}
	if err := b.tx.CheckPages(); err != nil {
		faults = append(faults, fmt.Sprintf("SQLite reports: %.200s", tracker.Printable(err.Error())))
	}
	return faults, nil
}

// matchesSchema catches a table that can be read but not written correctly, as when it has lost its primary key.
func (b *Book) matchesSchema() bool {
	for row, err := range b.tx.Rows(`SELECT sql FROM sqlite_schema WHERE name IN ('campaign', 'spare', 'log')`) {
		if err != nil || !strings.Contains(Schema, row.Text(0)) {
			return false
		}
	}
	return true
}

// Whole reports whether a file has checksums, and passes them all.
func Whole(tx *dbfile.Tx) bool {
	if tx.Format == 1 {
		return false
	}
	b, err := Open(tx)
	if err != nil {
		return false
	}
	faults, err := b.Inspect()
	return err == nil && len(faults) == 0
}
