package store

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// blockBackups puts a file where their folder should be.
func blockBackups(s *Store) { check(os.WriteFile(string(s.backupFolder()), nil, 0o600)) }

func backupsOf(s *Store) string {
	var all []string
	for _, backup := range must(s.Backups()) {
		all = append(all, fmt.Sprint(backup.Reason, backup.LastEntry))
	}
	return strings.Join(all, " ")
}

// weekly plays two entries a week, in the weeks from one up to another.
func weekly(s *Store, from, to int) {
	for week := from; week < to; week++ {
		start := evening.AddDate(0, 0, 7*week)
		must(s.Write(start, "", mark(1)))
		must(s.Write(start.Add(SittingGap-time.Second), "", mark(-1)))
	}
}

func TestEachSittingIsBackedUpAndFiveAreKept(t *testing.T) {
	s := fresh(t)
	weekly(s, 0, 7)
	before := read(s.path)
	wantError(t, errorOf(s.Write(evening.AddDate(1, 0, 0), "", add(""))), "empty")
	if got := backupsOf(s); got != "sitting12 sitting10 sitting8 sitting6 sitting4" {
		t.Errorf("the backups are %s", got)
	}
	weekly(s, 7, 8)
	if !bytes.Equal(read(must(s.Backups())[0].Path), before) {
		t.Error("the newest backup is not the file from before the sitting")
	}
}

func TestEveryKindOfChangeCanBeginASitting(t *testing.T) {
	for name, change := range map[string]func(*Store) error{
		"undo": func(s *Store) error { return errorOf(s.Undo()) },
		"note": func(s *Store) error { return annotate(s, 1, "x") },
		"use":  func(s *Store) error { return s.Use("") },
	} {
		s := fresh(t)
		must(s.Write(time.Now().Add(-SittingGap), "", mark(1)))
		check(change(s))
		if must(s.Write(time.Now(), "", mark(1))); backupsOf(s) != "sitting1" {
			t.Errorf("after %s the backups are %q", name, backupsOf(s))
		}
	}
}

func TestAFailedBackupLosesNoMark(t *testing.T) {
	s := played(t, 2)
	blockBackups(s)
	must(s.Write(evening.AddDate(0, 0, 7), "", mark(1)))
	if wantLine(t, must(s.Read(0)).Warnings, "backup for this sitting failed"); stress(s) != 3 {
		t.Errorf("stress is %d, want 3", stress(s))
	}
}

func TestCopiesOfADamagedFileNeverPushOutGoodOnes(t *testing.T) {
	s := fresh(t)
	weekly(s, 0, 2)
	execute(s.path, `DELETE FROM log WHERE id = 1`)
	weekly(s, 2, 9)
	if wantLine(t, s.Warnings(), "fitd check"); !strings.HasSuffix(backupsOf(s), " sitting2") {
		t.Errorf("the backups are %s", backupsOf(s))
	}
}

func TestARestoreCanBeTakenBack(t *testing.T) {
	s := fresh(t)
	weekly(s, 0, 1)
	earlier := notes(s) + text(sheets(s))
	must(s.Write(evening.AddDate(0, 0, 7), "late", add("Vey")))
	latest := exported(s)

	must(s.Restore(must(s.Backups())[0], evening))
	if got := notes(s) + text(sheets(s)); got != earlier {
		t.Errorf("restored %s, want %s", got, earlier)
	}
	if e := must(s.Write(evening, "", add("Silas"))); e.WhoID != 3 {
		t.Errorf("the next id is %d, want 3, since Vey had 2", e.WhoID)
	}
	weekly(s, 2, 9)
	backups := must(s.Backups())
	must(s.Restore(backups[len(backups)-1], evening))
	want := bytes.Replace(latest, []byte(`"last_id": 2`), []byte(`"last_id": 3`), 1)
	if got := exported(s); !bytes.Equal(got, want) {
		t.Errorf("the replaced file came back as %s", got)
	}
}

func TestRestoreWorksWhateverBecameOfTheFile(t *testing.T) {
	for name, spoil := range map[string]func(*Store){
		"deleted": func(s *Store) { check(os.Remove(s.path)) },
		"emptied": func(s *Store) { check(os.WriteFile(s.path, nil, 0o600)) },
		"wiped":   func(s *Store) { check(os.WriteFile(s.path, wipe(1, 4)(read(s.path)), 0o600)) },
		"cut off in a write": func(s *Store) {
			w := interrupt(s, func() { must(s.Undo()) })
			check(os.WriteFile(s.path, w.torn(w.changed[:2]), 0o600))
			check(os.WriteFile(s.path+"-journal", w.journal(), 0o600))
		},
	} {
		s := holding(t, read(formatOneFile))
		want := exported(s)
		must(s.Write(evening, "", mark(1)))
		spoil(s)
		kept := must(s.Restore(must(s.Backups())[0], evening))
		if !bytes.Equal(exported(s), want) || (kept == "") != (name == "deleted") {
			t.Errorf("%s: the campaign is not the backup's, or %q was kept", name, kept)
		}
		wantSound(t, s)
	}
}

func TestABadBackupIsNotRestored(t *testing.T) {
	s := fresh(t)
	weekly(s, 0, 2)
	check(os.WriteFile(must(s.Backups())[0].Path, []byte("dear diary"), 0o600))
	before, backup := read(s.path), must(s.Backups())[0]
	wantError(t, errorOf(s.Restore(backup, evening)), backup.Path)
	if backup.Readable || !bytes.Equal(read(s.path), before) {
		t.Errorf("%+v changed the file", backup)
	}
}
