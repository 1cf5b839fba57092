package dbfile

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"iter"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Conn is an open database. It uses the driver directly, because the pool and
// the goroutines of database/sql would only slow a one-shot command down.
type Conn struct{ driver driverConn }

type driverConn interface {
	driver.Conn
	driver.ExecerContext
	driver.QueryerContext
	NewRestore(source string) (*sqlite.Backup, error)
}

// Columns are the values in one row of a query. Damage can put any type of value in
// any column, so the wrong type reads as zero, and is left for a checksum to find.
type Columns []driver.Value

// Int returns a column as a number.
func (c Columns) Int(column int) int64 {
	if value, ok := c[column].(int64); ok {
		return value
	}
	return 0
}

// Text returns a column as text.
func (c Columns) Text(column int) string {
	if value, ok := c[column].(string); ok {
		return value
	}
	return ""
}

// macOptions are for macOS. There only fullfsync gets past the drive's own cache, and the
// default VFS picks AFP locks on a network share, where this port of SQLite panics.
const macOptions = "&_pragma=fullfsync(1)&vfs=unix-posix"

// uri returns SQLite's name for a file, on a system named as in [runtime.GOOS].
func uri(system, path, options string) string {
	if system == "darwin" {
		options += macOptions
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return address.String()
}

func connect(path, options string) (*Conn, error) {
	opened, err := new(sqlite.Driver).Open(uri(runtime.GOOS, path, options))
	if err != nil {
		return nil, err
	}
	conn, ok := opened.(driverConn)
	if !ok {
		return nil, errors.Join(errors.New("the SQLite driver lacks a method"), opened.Close())
	}
	return &Conn{conn}, nil
}

// close also rolls back whatever was not committed.
func (c *Conn) close() error { return c.driver.Close() }

func numbered(args []any) []driver.NamedValue {
	values := make([]driver.NamedValue, len(args))
	for i, arg := range args {
		values[i] = driver.NamedValue{Ordinal: i + 1, Value: arg}
	}
	return values
}

// Exec runs statements. Each argument is an int64 or a string.
func (c *Conn) Exec(statements string, args ...any) error {
	_, err := c.driver.ExecContext(context.Background(), statements, numbered(args))
	return err
}

// WithPrepared prepares a statement once, for use to run many times.
func (c *Conn) WithPrepared(statement string, use func(exec func(args ...any) error) error) error {
	prepared, err := c.driver.Prepare(statement)
	if err != nil {
		return err
	}
	runner, ok := prepared.(driver.StmtExecContext)
	if !ok {
		return errors.Join(errors.New("the SQLite driver lacks a method"), prepared.Close())
	}
	err = use(func(args ...any) error {
		_, err := runner.ExecContext(context.Background(), numbered(args))
		return err
	})
	return errors.Join(err, prepared.Close())
}

// Rows yields the rows of a query, and ends at the first error. Each row is
// overwritten by the next.
func (c *Conn) Rows(query string, args ...any) iter.Seq2[Columns, error] {
	return func(yield func(Columns, error) bool) {
		rows, err := c.driver.QueryContext(context.Background(), query, numbered(args))
		if err != nil {
			yield(nil, err)
			return
		}
		defer rows.Close() //nolint:errcheck // it only repeats the error of the last step
		row := make(Columns, len(rows.Columns()))
		for {
			err := rows.Next(row)
			if errors.Is(err, io.EOF) || !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// First returns the first row of a query, which must have one.
func (c *Conn) First(query string, args ...any) (Columns, error) {
	for row, err := range c.Rows(query, args...) {
		return row, err
	}
	return nil, errors.New("a row is missing")
}

// CheckPages has SQLite check how the whole file is put together.
func (c *Conn) CheckPages() error {
	verdict, err := c.First(`PRAGMA integrity_check(1)`)
	if err != nil {
		return err
	}
	if verdict.Text(0) != "ok" {
		return errors.New(strings.TrimPrefix(verdict.Text(0), "*** in database main ***\n"))
	}
	return nil
}

// Code returns SQLite's primary result code for an error, or 0 if it has none.
func Code(err error) int {
	if fromSQLite, ok := errors.AsType[*sqlite.Error](err); ok {
		return fromSQLite.Code() & 0xff
	}
	return 0
}

// IsBusy reports whether an error means that another program has the file for now.
func IsBusy(err error) bool {
	return Code(err) == sqlite3.SQLITE_BUSY || errors.Is(err, errBusy) || errors.Is(err, ErrWAL) || isHeld(err)
}

// IsFull reports whether an error means that the disk is full.
func IsFull(err error) bool { return Code(err) == sqlite3.SQLITE_FULL || isDiskFull(err) }

// IsCorrupt reports whether an error from a query is caused by the file's content, and not
// by the disk. A garbled table name or length counts.
func IsCorrupt(err error) bool {
	switch Code(err) {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG:
		return true
	}
	return false
}
