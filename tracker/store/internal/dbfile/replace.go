package dbfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// TempFile is the path of a finished database that is not yet in its place. A campaign is
// always built as one, so it is never seen half made.
type TempFile string

// Build calls fill to write a temporary database of the newest format beside the file. It
// passes that to use, and then removes it.
func (f File) Build(fill func(*Conn) error, use func(TempFile) error) error {
	write := func(temp *os.File) error { return f.fillTempFile(temp, fill) }
	return withTempFile(filepath.Dir(realPath(f.Path)), write, func(temp string) error { return use(TempFile(temp)) })
}

func (f File) fillTempFile(temp *os.File, fill func(*Conn) error) (err error) {
	// A temporary file that fails is thrown away, so it needs no journal.
	conn, err := connect(temp.Name(), "mode=rw&_pragma=journal_mode(off)&_pragma=synchronous(off)")
	if err != nil {
		return err
	}
	defer func() {
		if failed := conn.close(); err == nil {
			err = failed
		}
	}()
	const begin = `PRAGMA page_size = %d; BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d`
	if err := conn.Exec(fmt.Sprintf(begin, pageSize, applicationID, f.Newest)); err != nil {
		return err
	}
	if err := fill(conn); err != nil {
		return err
	}
	if err := conn.Exec(`COMMIT`); err != nil {
		return err
	}
	return temp.Sync()
}

// Publish gives a temporary file the campaign's name. If that is taken, the error is [fs.ErrExist].
func (f File) Publish(ctx context.Context, temp TempFile) error {
	err := os.Link(string(temp), f.Path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		// Some file systems, such as a memory stick's, have no links.
		if Exists(f.Path) {
			return fs.ErrExist
		}
		err = rename(string(temp), f.Path)
	}
	if err != nil {
		return err
	}
	if Exists(journalOf(f.Path)) {
		// A deleted file may have left this, and other programs would trust it.
		settled := func(string, *os.File) error { return nil }
		if err := f.hold(context.WithoutCancel(ctx), os.O_RDONLY, settled); err != nil {
			return err
		}
	}
	return syncFolder(filepath.Dir(f.Path))
}

// Overwrite ends a write by replacing every page with those of a temporary file, all or
// nothing. The file stays the same file, so those who wait for its lock are safe.
func (tx *Tx) Overwrite(temp TempFile) error {
	// The copy needs a transaction of its own, and this mode keeps the lock until then.
	if err := tx.Exec(`PRAGMA locking_mode = EXCLUSIVE; ROLLBACK`); err != nil {
		return err
	}
	copying, err := tx.driver.NewRestore(uri(runtime.GOOS, string(temp), "mode=ro&immutable=1"))
	if err != nil {
		return err
	}
	const allPages = -1
	_, err = copying.Step(allPages)
	if failed := copying.Finish(); err == nil {
		err = failed
	}
	return err
}

// Replace is for a file that may be too damaged to open, or missing. It gives
// run the file's bytes (nil if there is no file), and a function that puts a
// temporary file in their place. The file is locked meanwhile, if it can be.
func (f File) Replace(ctx context.Context, run func(old *io.SectionReader, put func(TempFile) error) error) error {
	var found bool
	var byRenaming func() error
	err := f.hold(ctx, os.O_RDWR, func(path string, handle *os.File) error {
		found = true
		locked := false
		err := f.transactToWrite(path, handle, func(tx *Tx) error {
			if tx.header.pageSize() != pageSize {
				return nil
			}
			old, err := tx.Bytes()
			if err != nil {
				return err
			}
			locked = true
			return run(old, tx.Overwrite)
		})
		if locked || IsBusy(err) {
			return err
		}
		byRenaming = func() error { return replaceByRenaming(path, run) }
		return nil
	})
	if !found && errors.Is(err, fs.ErrNotExist) {
		return run(nil, func(temp TempFile) error { return f.Publish(ctx, temp) })
	}
	if err != nil || byRenaming == nil {
		return err
	}
	return byRenaming()
}

// replaceByRenaming needs no lock, since nobody can be using a file that cannot be opened.
func replaceByRenaming(path string, run func(*io.SectionReader, func(TempFile) error) error) error {
	handle, err := os.Open(path)
	if err != nil {
		return err
	}
	defer handle.Close() //nolint:errcheck // it was only read, and may be closed already
	old, err := contents(handle)
	if err != nil {
		return err
	}
	return run(old, func(temp TempFile) error {
		// Windows cannot replace a file that is open.
		if err := errors.Join(handle.Close(), setJournalAside(path)); err != nil {
			return err
		}
		return rename(string(temp), path)
	})
}
