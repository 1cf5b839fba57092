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

// Draft is the path of a finished database that has no name of its own yet. A
// campaign is always built as one, so it is never seen half made.
type Draft string

// Build has fill write a database of the newest format beside the file, and
// then passes it to use, after which it is gone.
func (f File) Build(fill func(*Conn) error, use func(Draft) error) error {
	write := func(draft *os.File) error { return f.fillDraft(draft, fill) }
	return withDraft(filepath.Dir(realPath(f.Path)), write, func(draft string) error { return use(Draft(draft)) })
}

func (f File) fillDraft(draft *os.File, fill func(*Conn) error) (err error) {
	// A draft that fails is thrown away, so it needs no journal.
	conn, err := connect(draft.Name(), "mode=rw&_pragma=journal_mode(off)&_pragma=synchronous(off)")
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
	return draft.Sync()
}

// Publish makes a draft the file. If there already is one, the error is [fs.ErrExist].
func (f File) Publish(ctx context.Context, draft Draft) error {
	err := os.Link(string(draft), f.Path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		// Some file systems, such as a memory stick's, have no links.
		if Present(f.Path) {
			return fs.ErrExist
		}
		err = rename(string(draft), f.Path)
	}
	if err != nil {
		return err
	}
	if Present(journalOf(f.Path)) {
		// A deleted file may have left this, and other programs would trust it.
		settled := func(string, *os.File) error { return nil }
		if err := f.hold(context.WithoutCancel(ctx), os.O_RDONLY, settled); err != nil {
			return err
		}
	}
	return syncFolder(filepath.Dir(f.Path))
}

// Overwrite ends a write by replacing every page with those of a draft, all or
// nothing. The file stays the same file, so those who wait for its lock are safe.
func (tx *Tx) Overwrite(draft Draft) error {
	// The copy needs a transaction of its own, and this mode keeps the lock until then.
	if err := tx.Exec(`PRAGMA locking_mode = EXCLUSIVE; ROLLBACK`); err != nil {
		return err
	}
	copying, err := tx.driver.NewRestore(uri(runtime.GOOS, string(draft), "mode=ro&immutable=1"))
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
// draft in their place. The file is locked meanwhile, if it can be.
func (f File) Replace(ctx context.Context, run func(old *io.SectionReader, put func(Draft) error) error) error {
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
		return run(nil, func(draft Draft) error { return f.Publish(ctx, draft) })
	}
	if err != nil || byRenaming == nil {
		return err
	}
	return byRenaming()
}

// replaceByRenaming needs no lock, since nobody can be using a file that cannot be opened.
func replaceByRenaming(path string, run func(*io.SectionReader, func(Draft) error) error) error {
	handle, err := os.Open(path)
	if err != nil {
		return err
	}
	defer handle.Close() //nolint:errcheck // it was only read, and may be closed already
	old, err := contents(handle)
	if err != nil {
		return err
	}
	return run(old, func(draft Draft) error {
		// Windows cannot replace a file that is open.
		if err := errors.Join(handle.Close(), setJournalAside(path)); err != nil {
			return err
		}
		return rename(string(draft), path)
	})
}
