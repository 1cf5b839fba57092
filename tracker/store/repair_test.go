package store

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
)

// logRoot is the page at the root of the log table, counted from 0.
const logRoot = 3

// nextWeek makes a change that begins a sitting, and so a backup.
func nextWeek(s *Store, note string) { must(s.Write(evening.AddDate(0, 0, 7), note, mark(0))) }

func TestRepairReadsThePagesThatSQLiteCannotReach(t *testing.T) {
	skipIfShort(t)
	long := played(t, 60)
	for n := range 12 { // this entry comes to fill several pages
		check(annotate(long, 30, fmt.Sprint(n, strings.Repeat("é", 490))))
	}
	// Entries that are given up shrink, and may leave earlier versions behind.
	for range 25 {
		must(long.Undo())
	}
	must(long.Write(evening, "", mark(0)))
	must(long.Undo())
	for name, whole := range map[string]*Store{"many pages": long, "one page": played(t, 3)} {
		edits := []func([]byte) []byte{func(file []byte) []byte {
			file[logRoot*pageSize] ^= 1
			return file
		}}
		if whole == long {
			edits = append(edits, wipe(logRoot, logRoot+1))
		}
		for i, edit := range edits {
			s := holding(t, edit(read(whole.path)))
			repaired := must(s.Repair(evening))
			if repaired.SetAside == "" || repaired.Lost != nil || !bytes.Equal(exported(s), exported(whole)) {
				t.Errorf("%s, damage %d: got %+v", name, i, repaired)
			}
		}
	}
}

func TestRepairReadsTheLoosePagesOfFormatOne(t *testing.T) {
	skipIfShort(t)
	whole := holding(t, read(formatOneFile))
	s := holding(t, wipe(2, 3)(read(formatOneFile)))
	if must(s.Repair(evening)); notes(s) != notes(whole) || text(sheets(s)) != text(sheets(whole)) {
		t.Errorf("the log is %q", notes(s))
	}
	wantSound(t, s)
}

func TestRepairRebuildsTheSheetsFromLoosePages(t *testing.T) {
	skipIfShort(t)
	whole := played(t, 60)
	s := holding(t, wipe(0, logRoot+1)(read(whole.path)))
	if must(s.Repair(evening)); notes(s) != notes(whole) || text(sheets(s)) != text(sheets(whole)) {
		t.Errorf("the log is %q, and the sheets are %s", notes(s), text(sheets(s)))
	}
	wantSound(t, s)
}

func TestRepairTakesFromABackupWhatIsProvablyTheSame(t *testing.T) {
	for _, c := range []struct {
		spoil, taken string
		isExact      bool
	}{
		{`UPDATE log SET event = '{' WHERE id = 3`, "log entry 3 is", true},
		{`UPDATE log SET checksum = 1 WHERE id = 6`, "log entry 6 is", true},
		{`UPDATE log SET patch = '' WHERE id = 6`, "log entry 6 is", true},
		{`DELETE FROM log WHERE id IN (1, 3, 4)`, "log entries 1, 3 to 4 are", false},
	} {
		s := played(t, 6)
		nextWeek(s, "7")
		check(annotate(s, 5, "a later note"))
		want := exported(s)
		execute(s.path, c.spoil)
		repaired := must(s.Repair(evening))
		wantLine(t, repaired.Borrowed, c.taken+" taken from backup 1")
		if !bytes.Equal(exported(s), want) || (repaired.Lost == nil) != c.isExact || repaired.InBackups != nil {
			t.Errorf("after %s, got %+v and the log %s", c.spoil, repaired, notes(s))
		}
		wantError(t, untilRefused(s.Undo), "nothing to undo")
	}
}

func TestRepairBorrowsFromBeforeAMigrationAndPastADamagedBackup(t *testing.T) {
	s := holding(t, read(formatOneFile))
	must(s.Write(evening, "", mark(1)))
	execute(s.path, `DELETE FROM log WHERE id = 4`)
	nextWeek(s, "")
	wantLine(t, must(s.Repair(evening)).Borrowed, "log entry 4 is taken from backup 2")
	wantError(t, untilRefused(s.Undo), "nothing to undo")
	wantSound(t, s)
}

func TestRepairOnlyNamesWhatABackupMayHold(t *testing.T) {
	skipIfShort(t)
	setStress := func(s *Store, to tracker.Stress, note string) {
		must(s.Write(evening.AddDate(0, 0, 7), note, func(c *tracker.Campaign) (tracker.Event, error) {
			return c.SetStress("", to)
		}))
	}
	for name, playOn := range map[string]func(*Store){
		"it was undone since": func(s *Store) {
			for range 3 {
				must(s.Undo())
			}
			nextWeek(s, "later")
		},
		"its number was given out again": func(s *Store) {
			check(os.WriteFile(s.path, read(played(t, 3).path), 0o600))
			setStress(s, 8, "other")
			setStress(s, 1, "another")
		},
	} {
		for _, statement := range []string{`DELETE FROM log WHERE id = 4`, `UPDATE log SET event = '{' WHERE id = 4`} {
			s := played(t, 5)
			nextWeek(s, "6")
			playOn(s)
			execute(s.path, statement)
			repaired := must(s.Repair(evening))
			wantLine(t, repaired.Lost, "log entry 4 is lost")
			wantLine(t, repaired.InBackups, "has log entry 4,")
			if repaired.Borrowed != nil || slices.Contains(strings.Fields(notes(s)), "4") {
				t.Errorf("an entry was taken though %s: %+v", name, repaired)
			}
			wantSound(t, s)
		}
	}
}
