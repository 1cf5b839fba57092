package store

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/tracker"
)

func TestCampaignNamesStayInTheFolderOnEverySystem(t *testing.T) {
	home := Home(t.TempDir())
	for _, name := range []string{
		"../out", `..\out`, "/etc/x", "..", ".hidden", "c:x", "a\x00b", "",
		"NUL", "com1.x", "COM¹", "lpt³.y", "CON .x", "aux .", "conin$", "CONOUT$.x",
	} {
		if _, err := home.Create(name, tracker.Blades()); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
	odd := []string{"100% #1 & Crow's", "COM10", "Con artists", strings.Repeat("𠮷", 60)}
	for _, name := range odd {
		weekly(must(home.Create(name, tracker.Blades())), 0, 2)
	}
	if _, err := home.Create("100% #1 & CROW'S", tracker.Blades()); err == nil {
		t.Error("a campaign was made twice")
	}
	if got, want := fmt.Sprint(must(home.Names())), fmt.Sprint(append([]string{"default"}, odd...)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFileThatAnotherProgramNamedCanBePlayed(t *testing.T) {
	s := played(t, 2)
	for _, name := range []string{
		"default (Lyssa's conflicted copy from the old laptop in the attic 2026-03-14 190000)", "two  spaces ",
	} {
		check(os.WriteFile(s.home.pathOf(name), read(s.path), 0o600))
		if !slices.Contains(must(s.home.Names()), name) {
			t.Fatalf("%q is not listed", name)
		}
		check(s.home.Use(must(s.home.Open(name))))
		if current := must(s.home.Open("")); current.Name() != name || notes(current) != "1 2" {
			t.Errorf("%q is in use, want %q", current.Name(), name)
		}
	}
}

func TestLosingTheChoiceOfCampaignIsNeverSilent(t *testing.T) {
	s := played(t, 2)
	home := s.home
	warnings := func() []string { return must(must(home.Open("")).Read(0)).Warnings }
	check(must(home.Reserve("Copy")).Import(strings.NewReader(string(exported(s)))))
	if warnings() != nil {
		t.Errorf("nothing is lost yet, but: %q", warnings())
	}
	for _, garbled := range []string{"", "\x00\x00\x00", "../x\n", "\xff\xfe"} {
		check(os.WriteFile(home.currentPath(), []byte(garbled), 0o600))
		wantLine(t, warnings(), "names no campaign")
	}
	check(os.Remove(home.currentPath()))
	wantLine(t, warnings(), "is missing")
	if check(home.Use(s)); warnings() != nil {
		t.Errorf("after a new choice: %q", warnings())
	}
}

func TestOnlyAbandonedTempFilesAreCleared(t *testing.T) {
	s := played(t, 1)
	ended := exec.Command(os.Args[0], "-test.run=^$")
	check(ended.Run())
	live := fmt.Sprintf(".new-%d-1", os.Getpid())
	for name, age := range map[string]time.Duration{
		fmt.Sprintf(".new-%d-1", ended.Process.Pid): 0, live: time.Hour,
		".new-123": time.Hour, ".new-123-journal": time.Hour, ".new-ideas": time.Hour,
	} {
		path := filepath.Join(string(s.home), name)
		check(os.WriteFile(path, nil, 0o600))
		check(os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
	}
	if must(s.Write(evening, "", mark(1))); files(s) != live+" .new-ideas default.db" {
		t.Errorf("there is %s", files(s))
	}
}

func TestAPrivateFileReplacesOneThatAnyoneCouldRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "key")
	check(WritePrivate(path, []byte("old")))
	check(os.Chmod(path, 0o644))
	check(WritePrivate(path, []byte("new")))
	if files := must(os.ReadDir(filepath.Dir(path))); string(read(path)) != "new" || len(files) != 1 {
		t.Errorf("it holds %q, among %v", read(path), files)
	}
	if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("its mode is %o", mode)
	}
}
