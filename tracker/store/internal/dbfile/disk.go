package dbfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// tempPrefix begins the name of a file that is still being written. The id of
// the process that writes it comes next.
const tempPrefix = ".new-"

// withTempFile calls fill to write a file under a hidden name, and then use to put it in
// its place. Whatever is then left under the hidden name is removed.
func withTempFile(folder string, fill func(*os.File) error, use func(temp string) error) (err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(folder, fmt.Sprintf("%s%d-*", tempPrefix, os.Getpid()))
	if err != nil {
		return err
	}
	defer func() {
		if failed := whenFree(func() error { return remove(temp.Name()) }); err == nil {
			err = failed
		}
	}()
	err = func() (err error) {
		defer func() { err = errors.Join(err, temp.Close()) }()
		return fill(temp)
	}()
	if err != nil {
		return err
	}
	return use(temp.Name())
}

// WriteFile writes a file whole or not at all, and returns when it is on the disk.
// Only its owner can read it, whoever could read the file that it replaces.
func WriteFile(path string, content io.Reader) error {
	fill := func(temp *os.File) error {
		if _, err := io.Copy(temp, content); err != nil {
			return err
		}
		return temp.Sync()
	}
	return withTempFile(filepath.Dir(path), fill, func(temp string) error { return rename(temp, path) })
}

// ReadFile is [os.ReadFile], but waits for a file that another program holds.
func ReadFile(path string) (content []byte, err error) {
	err = whenFree(func() (err error) {
		content, err = os.ReadFile(path)
		return err
	})
	return content, err
}

// whenFree retries one call on a file for as long as another program holds that file.
func whenFree(call func() error) error { return File{}.retry(context.Background(), call) }

func rename(from, to string) error {
	if err := whenFree(func() error { return renameOver(from, to) }); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(to))
}

// MakeFolder makes a folder that survives a power cut.
func MakeFolder(path string) error {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(path))
}

// RemoveAbandoned removes the temporary files that killed processes have left in a folder.
func RemoveAbandoned(folder string) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if isAbandoned(entry) {
			err = errors.Join(err, remove(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}

func isAbandoned(entry fs.DirEntry) bool {
	rest, isTemp := strings.CutPrefix(entry.Name(), tempPrefix)
	owner, random, hasOwner := strings.Cut(strings.TrimSuffix(rest, "-journal"), "-")
	pid, err := strconv.Atoi(owner)
	if !isTemp || err != nil || strings.Trim(random, "0123456789") != "" {
		return false
	}
	if hasOwner && !isRunning(pid) {
		return true
	}
	// Release 1 named no owner, and a process's id is used again in time.
	longest := time.Minute
	if hasOwner {
		longest = 24 * time.Hour
	}
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > longest
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Exists reports whether a name is taken, even by a link to nothing.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
