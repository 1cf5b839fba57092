package dbfile

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// tryLock takes SQLite's exclusive lock, if it is free, until the file is closed.
func tryLock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	start := &windows.Overlapped{Offset: lockStart}
	return windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, lockLength, 0, start) == nil
}

// isHeld reports whether an error means that another program, such as a backup
// tool, has the file open and does not share it.
func isHeld(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

func isDiskFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

// renameOver is [os.Rename]. That reports a held target as "access denied", so
// the target is first opened for deletion, which gives the true cause.
func renameOver(from, to string) error {
	name, err := windows.UTF16PtrFromString(to)
	if err != nil {
		return err
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	target, err := windows.CreateFile(name, windows.DELETE, shareAll, nil, windows.OPEN_EXISTING, 0, 0)
	if isHeld(err) {
		return &fs.PathError{Op: "replace", Path: to, Err: err}
	}
	if err == nil {
		if err := windows.CloseHandle(target); err != nil {
			return err
		}
	}
	return os.Rename(from, to)
}

// isRunning is true when in doubt. A process that has ended can still be opened
// for as long as anyone has a handle to it.
func isRunning(pid int) bool {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return !errors.Is(err, windows.ERROR_INVALID_PARAMETER)
	}
	defer windows.CloseHandle(process) //nolint:errcheck // it was only queried
	state, err := windows.WaitForSingleObject(process, 0)
	return err != nil || state != windows.WAIT_OBJECT_0
}

// syncFolder does nothing, since Windows cannot sync a folder.
func syncFolder(string) error { return nil }
