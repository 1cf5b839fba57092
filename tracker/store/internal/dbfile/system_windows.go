package dbfile

import (
	"os"

	"golang.org/x/sys/windows"
)

// tryLock takes SQLite's exclusive lock, if it is free, until the file is closed.
func tryLock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	start := &windows.Overlapped{Offset: lockStart}
	return windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, lockLength, 0, start) == nil
}

func isRunning(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Release() == nil
}

// syncFolder does nothing, since Windows cannot sync a folder.
func syncFolder(string) error { return nil }
