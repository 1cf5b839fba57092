//go:build !linux

package lobby

import "syscall"

// setUserTimeout does nothing, so the system's own limit on retransmission applies.
func setUserTimeout(_, _ string, _ syscall.RawConn) error { return nil }
