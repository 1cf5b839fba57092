package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/tracker"
)

// lockProbe is the variable that makes the test program only try a file's lock.
const lockProbe = "FITD_TEST_PROBE_LOCK"

const exitLocked = 3

func probeLock(path string) {
	if _, err := must(sql.Open("sqlite", path)).Exec(`BEGIN IMMEDIATE`); err != nil {
		os.Exit(exitLocked)
	}
	os.Exit(0)
}

func isLockedToOtherProcesses(path string) bool {
	probe := exec.Command(os.Args[0])
	probe.Env = append(os.Environ(), lockProbe+"="+path)
	exit, failed := errors.AsType[*exec.ExitError](probe.Run())
	return failed && exit.ExitCode() == exitLocked
}

// lockAsAnotherProgram holds a transaction open until the function that it returns is called.
func lockAsAnotherProgram(t *testing.T, path, begin string) (unlock func()) {
	db := must(sql.Open("sqlite", path))
	must(db.Exec(begin))
	t.Cleanup(func() { check(db.Close()) })
	return func() { must(db.Exec(`ROLLBACK`)) }
}

// POSIX would drop the lock if any of these calls opened the file and closed it.
func TestOtherCallsNeverTakeAWritersLockAway(t *testing.T) {
	s := played(t, 1)
	if isLockedToOtherProcesses(s.path) {
		t.Fatal("the file is locked at rest")
	}
	must(s.Write(evening, "", func(c *tracker.Campaign) (tracker.Event, error) {
		brief, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		other := reopen(s).WithContext(brief)
		must(other.Stamp())
		if _, err := other.Read(0); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a read during a write gave %v", err)
		}
		if !isLockedToOtherProcesses(s.path) {
			t.Error("the writer has lost its lock")
		}
		return c.MarkStress("", 1)
	}))
}

func TestAWaitForALockCanBeGivenUpAndStallsNothingElse(t *testing.T) {
	for _, begin := range []string{`BEGIN EXCLUSIVE`, `BEGIN IMMEDIATE`, `BEGIN; SELECT * FROM campaign`} {
		s := played(t, 1)
		other := must(s.Home().Create("Other", tracker.Blades()))
		unlock := lockAsAnotherProgram(t, s.path, begin)
		ctx, cancel := context.WithCancel(t.Context())
		givenUp, waiter := make(chan error), make(chan error)
		go func() { givenUp <- errorOf(s.WithContext(ctx).Write(evening, "", mark(1))) }()
		go func() { waiter <- errorOf(s.Write(evening, "", mark(2))) }()

		must(other.Write(evening, "", mark(1)))
		must(s.Stamp())
		if begin != `BEGIN EXCLUSIVE` {
			must(s.Read(0))
		}
		cancel()
		if err := <-givenUp; !errors.Is(err, context.Canceled) {
			t.Errorf("after %s, got %v", begin, err)
		}
		unlock()
		check(<-waiter)
		// With nothing to wait for, an ended context is no hindrance.
		if must(s.WithContext(ctx).Write(evening, "", mark(4))); stress(s) != 6 {
			t.Errorf("after %s, stress is %d, want 6", begin, stress(s))
		}
	}
}

func TestALongWaitIsAnnouncedOnce(t *testing.T) {
	t.Parallel() // it mostly waits
	s := played(t, 1)
	var notices []string
	unlock := func() {}
	waiter := s.WithWaitNotice(func(path string) {
		notices = append(notices, path)
		time.AfterFunc(100*time.Millisecond, unlock)
	})
	must(waiter.Write(evening, "", mark(1)))
	unlock = lockAsAnotherProgram(t, s.path, `BEGIN IMMEDIATE`)
	must(waiter.Write(evening, "", mark(1)))
	if len(notices) != 1 || notices[0] != s.path || stress(s) != 2 {
		t.Errorf("the notices are %q, and stress is %d", notices, stress(s))
	}
}

func TestNoChangeIsSavedInAnotherProgramsWriteAheadLog(t *testing.T) {
	t.Parallel() // it mostly waits
	s := played(t, 2)
	nextWeek(s, "3")
	other := must(sql.Open("sqlite", s.path))
	must(other.Exec(`PRAGMA journal_mode = WAL; SELECT * FROM campaign`))
	wantError(t, errorOf(s.Write(evening, "refused", mark(1))), "WAL mode")
	wantError(t, errorOf(s.Restore(must(s.Backups())[0], evening)), "WAL mode")
	if notes(s) != "1 2 3" {
		t.Errorf("the log is %s", notes(s))
	}

	check(other.Close())
	must(s.Write(evening, "4", mark(1)))
	// A program that only reads would keep later changes in the log, if the mode had stayed.
	reader := must(sql.Open("sqlite", s.path))
	defer func() { check(reader.Close()) }()
	must(reader.Exec(`SELECT * FROM campaign`))
	before := must(s.Stamp())
	must(s.Write(evening, "5", mark(1)))
	if must(s.Stamp()) == before || notes(s) != "1 2 3 4 5" || files(s) != "default.backups default.db" {
		t.Errorf("an open screen would miss a change: the log is %s, in %s", notes(s), files(s))
	}
}

func TestGoroutinesShareAStore(t *testing.T) {
	for name, s := range map[string]*Store{"new": fresh(t), "format 1": holding(t, read(formatOneFile))} {
		before := len(must(s.Read(-1)).Log)
		var wg sync.WaitGroup
		for actor := range tracker.ID(4) {
			wg.Go(func() {
				for range 5 {
					must(s.As(actor).Write(evening, "", mark(0)))
					must(s.Stamp())
					must(s.Read(3))
				}
			})
		}
		wg.Wait()
		if added := len(must(s.Read(-1)).Log) - before; added != 20 {
			t.Errorf("%s: %d entries were added, want 20", name, added)
		}
		wantSound(t, s)
	}
}

func TestTheStampChangesWithEveryWriteAndNoRead(t *testing.T) {
	s := fresh(t)
	seen := map[Stamp]bool{must(s.Stamp()): true}
	for i := range 5 {
		must(s.Write(evening, "", mark(1)))
		seen[must(s.Stamp())] = true
		must(s.Read(-1))
		if seen[must(s.Stamp())] = true; len(seen) != i+2 {
			t.Fatalf("%d stamps after %d writes", len(seen), i+1)
		}
	}
}
