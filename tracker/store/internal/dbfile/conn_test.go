package dbfile

import (
	"database/sql"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// emptyFile returns a campaign's file with no tables.
func emptyFile(t *testing.T) File {
	file := File{Path: filepath.Join(t.TempDir(), "100% #1.db"), Newest: 1}
	publish := func(temp TempFile) error { return file.Publish(t.Context(), temp) }
	if err := file.Build(func(*Conn) error { return nil }, publish); err != nil {
		t.Fatal(err)
	}
	return file
}

// SQLite ignores an option that it does not know, so these tests ask it what took effect.
func TestAWriteIsSyncedAsFullyAsTheSystemAllows(t *testing.T) {
	const extra = 3 // see sqlite.org/pragma.html#pragma_synchronous
	err := emptyFile(t).Update(t.Context(), func(tx *Tx) error {
		row, err := tx.First(`SELECT * FROM pragma_synchronous, pragma_journal_mode, pragma_fullfsync`)
		if err != nil {
			return err
		}
		if row.Int(0) != extra || row.Text(1) != "delete" || (row.Int(2) == 1) != (runtime.GOOS == "darwin") {
			t.Errorf("synchronous, journal_mode and fullfsync are %v", row)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestSQLiteHeedsTheOptionsForMacOS(t *testing.T) {
	fullfsync := func(address *url.URL) (on bool, err error) {
		db, err := sql.Open("sqlite", address.String())
		if err != nil {
			return false, err
		}
		defer db.Close() //nolint:errcheck // it was only read
		err = db.QueryRow(`PRAGMA fullfsync`).Scan(&on)
		return on, err
	}
	address, err := url.Parse(uri("darwin", emptyFile(t).Path, writeOptions))
	if err != nil {
		t.Fatal(err)
	}
	if runtime.GOOS != "darwin" {
		// Only macOS has that VFS. Elsewhere, the refusal shows that SQLite was asked for it.
		if _, err := fullfsync(address); err == nil || !strings.Contains(err.Error(), "no such vfs: unix-posix") {
			t.Errorf("got %v, want the VFS with plain locks to be asked for", err)
		}
		options := address.Query()
		options.Del("vfs")
		address.RawQuery = options.Encode()
	}
	if on, err := fullfsync(address); !on || err != nil {
		t.Errorf("fullfsync is off: %v", err)
	}
}
