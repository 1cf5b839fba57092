// Package dbfile opens a campaign's SQLite file safely: it takes the locks,
// checks the header, settles any journal, and makes and replaces whole files.
// It knows nothing of the tables inside.
package dbfile

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

const (
	// timeout is how long a call waits for another program's lock.
	timeout = time.Minute
	// longWait is how long a wait lasts before the player is told of it.
	longWait = time.Second
	// SQLite itself waits only briefly, so that a wait can be given up.
	readOptions = "mode=rw&_pragma=busy_timeout(25)"
	// A rollback journal, unlike a write-ahead log, leaves one file at rest.
	writeOptions = readOptions + "&_pragma=synchronous(extra)"
)

var errBusy = errors.New("the file is locked")

// ErrWAL is the error for a write to a file that another program keeps open in WAL mode.
var ErrWAL = errors.New("another program has it open in WAL mode")

// File is a campaign's file, which need not exist.
type File struct {
	Path string
	// Newest is the latest format that may be opened.
	Newest int64
	// IsIntact reports whether a file's own checksums show that no write to it was left half done.
	IsIntact func(*Tx) bool
	// BeforeRollback keeps a copy of a file that a journal, which may not be its own, is about to change.
	BeforeRollback func(content *io.SectionReader) error
	// Waiting, if not nil, is called once in each long wait for another program's lock.
	Waiting func(path string)
}

// Tx is a transaction that holds its lock.
type Tx struct {
	*Conn
	// Format is the version that the file declares.
	Format int64

	header header
	handle *os.File
}

// View runs a read. The error for a file that is not there is [fs.ErrNotExist].
func (f File) View(ctx context.Context, read func(*Tx) error) error {
	return f.hold(ctx, os.O_RDONLY, func(path string, handle *os.File) error {
		// The pragma takes the lock, which BEGIN alone would put off.
		return f.transact(path, handle, readOptions, `BEGIN; PRAGMA schema_version`, read)
	})
}

// Update runs a write, which lasts only if it ends with [Tx.Commit] or
// [Tx.Overwrite]. It takes the whole lock first, and so never waits later.
func (f File) Update(ctx context.Context, write func(*Tx) error) error {
	return f.hold(ctx, os.O_RDWR, func(path string, handle *os.File) error {
		return f.transactToWrite(path, handle, write)
	})
}

func (f File) transactToWrite(path string, handle *os.File, write func(*Tx) error) error {
	return f.transact(path, handle, writeOptions, `BEGIN EXCLUSIVE`, func(tx *Tx) error {
		if tx.header.usesWAL() {
			return tx.leaveWAL()
		}
		return write(tx)
	})
}

// leaveWAL undoes another program's switch to a write-ahead log. A change would
// stay in that log, where neither a [Stamp] nor a backup would see it.
func (tx *Tx) leaveWAL() error {
	err := tx.Exec(`ROLLBACK; PRAGMA journal_mode = DELETE`)
	switch {
	case IsBusy(err):
		return ErrWAL
	case err != nil:
		return err
	}
	return errBusy // the lock was let go, so the write must start again
}

// Commit returns when the transaction is on the disk.
func (tx *Tx) Commit() error { return tx.Exec(`COMMIT`) }

// Bytes returns the file as it was when the transaction began. Nothing may have been written yet.
func (tx *Tx) Bytes() (*io.SectionReader, error) { return contents(tx.handle) }

func contents(handle *os.File) (*io.SectionReader, error) {
	info, err := handle.Stat()
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(handle, 0, info.Size()), nil
}

// hold calls attempt with this process's turn on the file, and again while
// another program has it locked. A writer must pass [os.O_RDWR]: if a Windows
// program shares the file only for reading, SQLite would call it read-only.
func (f File) hold(ctx context.Context, flag int, attempt func(path string, handle *os.File) error) error {
	path := realPath(f.Path)
	return f.retry(ctx, func() error {
		return gateOf(path).pass(ctx, flag, func(handle *os.File) error {
			if err := f.checkJournal(path, handle); err != nil {
				return err
			}
			return attempt(path, handle)
		})
	})
}

// retry calls attempt until the file is not busy, or the timeout has passed.
func (f File) retry(ctx context.Context, attempt func() error) error {
	start, announced := time.Now(), false
	for {
		err := attempt()
		waited := time.Since(start)
		if !IsBusy(err) || waited > timeout {
			return err
		}
		// A brief wait is enough for another fitd, and any other program is likely to stay.
		if waited > longWait && errors.Is(err, ErrWAL) {
			return err
		}
		if waited > longWait && !announced && f.Waiting != nil {
			f.Waiting(f.Path)
			announced = true
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(rand.N(10 * time.Millisecond)): // random, so that two writers do not keep colliding
		}
	}
}

// realPath follows links, since locks and the journal belong to the file itself.
func realPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

func (f File) transact(path string, handle *os.File, options, begin string, run func(*Tx) error) (err error) {
	// Merely opening someone else's database can change it.
	if _, err := f.inspect(handle); err != nil && !journalHasHeader(path) {
		return err
	}
	conn, err := connect(path, options)
	if err != nil {
		return err
	}
	// Deferred, so that a panic lets go of the lock too.
	defer func() {
		if failed := conn.close(); err == nil {
			err = failed
		}
	}()
	if err := conn.Exec(begin); err != nil {
		return err
	}
	// The file could have changed before the lock was taken.
	stamp, err := f.inspect(handle)
	if err != nil {
		return err
	}
	if stamp.size%stamp.header.pageSize() != 0 {
		return errCutShort
	}
	return run(&Tx{Conn: conn, Format: stamp.header.format(), header: stamp.header, handle: handle})
}
