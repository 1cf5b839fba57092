//go:build !linux

package lobby

import "syscall"

// giveUpOnVanishedPeers leaves it to the system's own limit on retransmission.
func giveUpOnVanishedPeers(_, _ string, _ syscall.RawConn) error { return nil }
