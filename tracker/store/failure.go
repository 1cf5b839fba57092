package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
	"github.com/fitd-cli/fitd/tracker/store/internal/record"
)

// Failure is trouble with a file, which is left as it was. Any other error
// from this package is a refusal of what was asked.
type Failure struct {
	path, problem, advice string
	cause                 error
}

// Error has two lines: what is wrong with which file, and what to do.
func (f *Failure) Error() string { return fmt.Sprintf("%s %s\n%s", f.path, f.problem, f.advice) }

func (f *Failure) Unwrap() error { return f.cause }

// refusal marks a caller's mistake, so that [explain] does not take it for trouble with the file.
type refusal struct{ error }

// damage is the cause of a [Failure] that a repair could mend.
type damage struct{ error }

func (d damage) Unwrap() error { return d.error }

func oneLine(err error) string { return tracker.Printable(err.Error()) }

// command returns a command line that acts on this campaign.
func (s *Store) command(words string) string {
	if s.named {
		return fmt.Sprintf("fitd %s --campaign %q", words, s.name)
	}
	return "fitd " + words
}

func (s *Store) damageWarnings(faults []string) []string {
	var warnings []string
	for _, fault := range faults {
		warnings = append(warnings, fmt.Sprintf("%s: run %s", fault, s.command("repair")))
	}
	return warnings
}

func (s *Store) missing(cause error) error {
	advice := "Put the file back, or choose a backup from: " + s.command("backup list")
	return &Failure{s.path, "is missing", advice, cause}
}

const (
	adviceToUpdate = "Update fitd to open it."
	isForeign      = "is another program's SQLite file, not a campaign"
)

func newer(path string, format int64, advice string) error {
	problem := fmt.Sprintf("is in format %d, newer than this fitd reads (%d)", format, record.Format)
	return &Failure{path, problem, advice, nil}
}

// explain is [explain] for the campaign's own file. One wrong byte can make it look like a
// later release's or another program's, so the advice for those covers damage too.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	repair, backup := s.command("repair"), s.command("backup")
	if format, ok := errors.AsType[dbfile.NewerError](err); ok {
		const advice = "%s If no newer fitd has used it, it is damaged: go back with %s."
		return newer(s.path, int64(format), fmt.Sprintf(advice, adviceToUpdate, backup))
	}
	ways := fmt.Sprintf("Keep what can be read with %s, or go back with %s.", repair, backup)
	if errors.Is(err, dbfile.ErrForeign) {
		const advice = "Move it elsewhere, or use another campaign name. If it was a campaign, it is damaged. "
		return &Failure{s.path, isForeign, advice + ways, err}
	}
	return explain(s.path, err, "It was left as it is. "+ways)
}

// explainPlain is [explain] for a file other than a campaign's.
func explainPlain(path string, err error) error { return explain(path, err, "It was left as it is.") }

// explain turns an error from the disk into what a player can do about it.
func explain(path string, err error, ifDamaged string) error {
	if err == nil {
		return nil
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused.error
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if format, ok := errors.AsType[dbfile.NewerError](err); ok {
		return newer(path, int64(format), adviceToUpdate)
	}
	fail := func(problem, advice string) error { return &Failure{path, problem, advice, err} }
	game, isUnknownGame := errors.AsType[record.UnknownGameError](err)
	_, fromPath := errors.AsType[*fs.PathError](err)
	_, fromLink := errors.AsType[*os.LinkError](err)

	switch code := dbfile.Code(err); {
	case isUnknownGame:
		return fail(fmt.Sprintf("is of the game %.60q, which this fitd lacks", string(game)), adviceToUpdate)
	case errors.Is(err, dbfile.ErrForeign):
		return fail(isForeign, ifDamaged)
	case errors.Is(err, dbfile.ErrWAL):
		return fail("is open in another program, which has put it in WAL mode",
			"Nothing was changed. Close that program, then try again.")
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return fail("was still locked when the wait for it was given up", "Nothing was changed. Try again.")
	case dbfile.IsFull(err):
		return fail("cannot be saved: the disk is full", "Free some space, then try again.")
	case code == sqlite3.SQLITE_READONLY, code == sqlite3.SQLITE_CANTOPEN,
		errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return fail("cannot be used: it or its folder is read-only or not yours",
			"Change the permissions, or set FITD_HOME to a folder that you can write to.")
	case dbfile.IsBusy(err):
		return fail("has been locked by another program for a minute", "Close that program, then try again.")
	case code == sqlite3.SQLITE_IOERR, fromPath, fromLink:
		return fail(fmt.Sprintf("cannot be read or written (%s)", oneLine(err)),
			"Check the path and that the disk has space, then try again.")
	}
	return &Failure{path, fmt.Sprintf("is damaged (%s)", oneLine(err)), ifDamaged, damage{err}}
}
