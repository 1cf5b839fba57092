// Package backups keeps the copies of one campaign's file, in a folder beside it.
package backups

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fitd-cli/fitd/tracker/store/internal/dbfile"
)

// Reason is why a copy was made.
type Reason string

// Only the first two kinds are ever removed.
const (
	Sitting   Reason = "sitting"   // before its first change
	Migration Reason = "migration" // before a change of format
	Replaced  Reason = "replaced"  // by a restore
	Rollback  Reason = "rollback"  // before a journal changed it
	Damaged   Reason = "damaged"   // and set aside by a repair
)

// kept is how many of the copies made before a sitting or a migration are kept.
const kept = 5

const timeLayout = "20060102T150405Z"

// Folder is the path of a folder of backups.
type Folder string

// FolderOf returns the folder for a campaign's file.
func FolderOf(path string) Folder { return Folder(strings.TrimSuffix(path, ".db") + ".backups") }

// Copy is one file in the folder, named SERIAL-TIME-REASON.db.
type Copy struct {
	Path   string
	Time   time.Time
	Reason Reason
	// serial orders the copies, whatever the clock said.
	serial int
}

// List returns the copies, newest first. It ignores any other file.
func (f Folder) List() ([]Copy, error) {
	entries, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var copies []Copy
	for _, entry := range entries {
		name, isCampaign := strings.CutSuffix(entry.Name(), ".db")
		parts := strings.Split(name, "-")
		if !isCampaign || len(parts) != 3 {
			continue
		}
		serial, badSerial := strconv.Atoi(parts[0])
		when, badTime := time.Parse(timeLayout, parts[1])
		reason := Reason(parts[2])
		isKnown := slices.Contains([]Reason{Sitting, Migration, Replaced, Rollback, Damaged}, reason)
		if badSerial == nil && badTime == nil && isKnown {
			copies = append(copies, Copy{filepath.Join(string(f), entry.Name()), when, reason, serial})
		}
	}
	slices.SortFunc(copies, func(a, b Copy) int { return cmp.Compare(b.serial, a.serial) })
	return copies, nil
}

// Add returns the path of a new copy when it is on the disk. If the newest is
// the same already, as after a change that was cut short, that one is returned.
func (f Folder) Add(content *io.SectionReader, at time.Time, reason Reason) (string, error) {
	if err := dbfile.MakeFolder(string(f)); err != nil {
		return "", err
	}
	if err := dbfile.RemoveAbandoned(string(f)); err != nil {
		return "", err
	}
	copies, err := f.List()
	if err != nil {
		return "", err
	}
	serial := 1
	if len(copies) > 0 {
		serial = copies[0].serial + 1
	}
	if reason == Sitting || reason == Migration {
		// The change that was cut short may have left a newer copy, of the half-written file.
		copies = slices.DeleteFunc(copies, func(c Copy) bool { return c.Reason == Rollback })
	}
	if len(copies) > 0 && copies[0].Reason == reason && hasContent(copies[0].Path, content) {
		return copies[0].Path, nil
	}
	path := filepath.Join(string(f), fmt.Sprintf("%04d-%s-%s.db", serial, at.UTC().Format(timeLayout), reason))
	return path, dbfile.WriteFile(path, io.NewSectionReader(content, 0, content.Size()))
}

// hasContent reports whether a file can be read and has exactly this content.
func hasContent(path string, content *io.SectionReader) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // it was only read
	ours, theirs := make([]byte, 64<<10), make([]byte, 64<<10)
	for offset := int64(0); ; offset += int64(len(ours)) {
		n, ourEnd := content.ReadAt(ours, offset)
		m, theirEnd := file.ReadAt(theirs, offset)
		if !bytes.Equal(ours[:n], theirs[:m]) {
			return false
		}
		if ourEnd != nil || theirEnd != nil {
			return errors.Is(ourEnd, io.EOF) && errors.Is(theirEnd, io.EOF)
		}
	}
}

// Prune removes all but the newest five of the copies made before a sitting or a migration.
func (f Folder) Prune() error {
	copies, err := f.List()
	copies = slices.DeleteFunc(copies, func(c Copy) bool { return c.Reason != Sitting && c.Reason != Migration })
	for _, old := range copies[min(kept, len(copies)):] {
		// One that another program holds can wait for the next sitting.
		if failed := os.Remove(old.Path); !dbfile.IsBusy(failed) {
			err = errors.Join(err, failed)
		}
	}
	return err
}
