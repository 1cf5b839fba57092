package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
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

// refusal carries a caller's mistake out of a transaction, past [explain].
type refusal struct{ error }

func newer(path string, version int64) error {
	return &Failure{path, fmt.Sprintf("is in format %d, newer than this fitd reads (%d)", version, format), "Update fitd to open it.", nil}
}

func (s *Store) explain(err error) error { return explain(s.path, err) }

// explain turns an error from the disk into what a player can do about it.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused.error
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	code := 0
	if fromSQLite, ok := errors.AsType[*sqlite.Error](err); ok {
		code = fromSQLite.Code() & 0xff
	}
	_, fromPath := errors.AsType[*fs.PathError](err)
	_, fromLink := errors.AsType[*os.LinkError](err)

	problem, advice := fmt.Sprintf("is damaged (%v)", err), "It was left as it is. Restore a copy of it, or import an export under another campaign name."
	switch {
	case code == sqlite3.SQLITE_FULL, errors.Is(err, syscall.ENOSPC):
		problem, advice = "cannot be saved: the disk is full", "Free some space, then try again."
	case code == sqlite3.SQLITE_READONLY, code == sqlite3.SQLITE_CANTOPEN, errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		problem, advice = "cannot be used: it or its folder is read-only or not yours", "Change the permissions, or set FITD_HOME to a folder that you can write to."
	case code == sqlite3.SQLITE_BUSY:
		problem, advice = "has been locked by another program for a minute", "Close that program, then try again."
	case code == sqlite3.SQLITE_IOERR, fromPath, fromLink:
		problem, advice = fmt.Sprintf("cannot be read or written (%v)", err), "Check the path and that the disk has space, then try again."
	}
	return &Failure{path, problem, advice, err}
}
