package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"github.com/fitd-cli/fitd/tracker"
)

const shareNothing, shareReading = 0, windows.FILE_SHARE_READ

// holdOpen opens a file as a backup tool does, until the function that it returns is called.
func holdOpen(path string, share uint32) (release func()) {
	name := must(windows.UTF16PtrFromString(path))
	handle := must(windows.CreateFile(name, windows.GENERIC_READ, share, nil, windows.OPEN_EXISTING, 0, 0))
	return func() { check(windows.CloseHandle(handle)) }
}

// holdLocked shares a file, but locks its bytes.
func holdLocked(path string) (release func()) {
	file := must(os.Open(path))
	handle, start := windows.Handle(file.Fd()), new(windows.Overlapped)
	check(windows.LockFileEx(handle, windows.LOCKFILE_EXCLUSIVE_LOCK, 0, 1<<31, 0, start))
	return func() { check(errors.Join(windows.UnlockFileEx(handle, 0, 1<<31, 0, start), file.Close())) }
}

func TestWindowsWaitsForAHeldCampaign(t *testing.T) {
	for name, hold := range map[string]func(path string) func(){
		"not shared":         func(path string) func() { return holdOpen(path, shareNothing) },
		"shared for reading": func(path string) func() { return holdOpen(path, shareReading) },
		"locked":             holdLocked,
	} {
		s := played(t, 1)
		release := hold(s.path)
		if _, err := s.Stamp(); err != nil {
			t.Errorf("%s: an open screen would be told %v", name, err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		// The file is let go only once the wait has been announced.
		_, err := s.WithContext(ctx).WithWaitNotice(func(string) { release() }).Write(evening, "", mark(2))
		cancel()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if stress(s) != 2 {
			t.Errorf("%s: stress is %d, want 2", name, stress(s))
		}
	}
}

func TestWindowsWaitsForAHeldChoiceOfCampaign(t *testing.T) {
	home := Home(t.TempDir())
	other := must(home.Create("Other", tracker.Blades()))
	time.AfterFunc(300*time.Millisecond, holdOpen(home.currentPath(), shareReading))
	if err := home.Use(other); err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(300*time.Millisecond, holdOpen(home.currentPath(), shareNothing))
	if name, err := home.Current(); name != "Other" || err != nil {
		t.Errorf("%q is in use: %v", name, err)
	}
}

func TestWindowsLeavesAHeldBackupForTheNextSitting(t *testing.T) {
	s := fresh(t)
	weekly(s, 0, 6)
	release := holdOpen(must(s.Backups())[4].Path, shareReading)
	weekly(s, 6, 7)
	release()
	weekly(s, 7, 8)
	if len(must(s.Backups())) != 5 || s.Warnings() != nil {
		t.Errorf("the backups are %s, with the warnings %q", backupsOf(s), s.Warnings())
	}
}

func TestWindowsErrorsAreGivenTheirCauses(t *testing.T) {
	for number, want := range map[windows.Errno]string{
		5: "permissions", 32: "locked by another program", 33: "locked by another program",
		39: "the disk is full", 112: "the disk is full",
	} {
		wantError(t, fresh(t).explain(&fs.PathError{Op: "write", Path: "default.db", Err: number}), want)
	}
}

func TestWindowsClearsTheTempFileOfAProcessThatCanStillBeOpened(t *testing.T) {
	s := played(t, 1)
	ended := exec.Command(os.Args[0], "-test.run=^$")
	check(ended.Start())
	handle := must(windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(ended.Process.Pid)))
	defer func() { check(windows.CloseHandle(handle)) }()
	check(ended.Wait())

	running := fmt.Sprintf(".new-%d-1", os.Getpid())
	for _, name := range []string{running, fmt.Sprintf(".new-%d-1", ended.Process.Pid)} {
		check(os.WriteFile(filepath.Join(string(s.home), name), nil, 0o600))
	}
	if must(s.Write(evening, "", mark(1))); files(s) != running+" default.db" {
		t.Errorf("there is %s", files(s))
	}
}
