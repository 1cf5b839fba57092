package lobby

import (
	"errors"
	"syscall"

	"golang.org/x/sys/unix"
)

// setUserTimeout has Linux drop a connection whose data has gone unacknowledged
// for half a minute, as when a phone leaves the network. The default is 15 minutes.
func setUserTimeout(_, _ string, socket syscall.RawConn) error {
	const milliseconds = 30_000
	var failed error
	err := socket.Control(func(fd uintptr) {
		failed = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, milliseconds)
	})
	// Some sandboxes lack the option, and can do without it.
	if errors.Is(failed, unix.ENOPROTOOPT) {
		return err
	}
	return errors.Join(err, failed)
}
