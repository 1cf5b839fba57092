//go:build unix

package dbfile

import (
	"errors"
	"os"
	"syscall"
)

// tryLock takes SQLite's exclusive lock, if it is free, until the file is closed.
func tryLock(file *os.File) bool {
	lock := syscall.Flock_t{Type: syscall.F_WRLCK, Start: lockStart, Len: lockLength}
	return syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &lock) == nil
}

// isHeld is always false, since only Windows lets a program keep others from opening a file.
func isHeld(error) bool { return false }

func isDiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

func renameOver(from, to string) error { return os.Rename(from, to) }

func isRunning(pid int) bool { return !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }

// syncFolder makes a new name in the folder survive a power cut, where the
// file system can do that.
func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	if err = folder.Sync(); errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		err = nil
	}
	return errors.Join(err, folder.Close())
}
