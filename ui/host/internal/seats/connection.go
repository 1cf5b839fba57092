package seats

import (
	"io"
	"net"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// connection is what is known of one client.
type connection struct {
	socket     net.Conn
	hasSession atomic.Bool

	// These are set before the session is served.
	hasTerminal bool
	terminal    ssh.Pty
	// resizes closes when the client closes its session.
	resizes <-chan ssh.Window
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection {
	return ctx.Value(connectionKey{}).(*connection)
}

func openOneSession(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	if connectionOf(ctx).hasSession.Swap(true) {
		channel.Reject(gossh.Prohibited, "a connection has one seat") //nolint:errcheck // the client has gone
		return
	}
	ssh.DefaultSessionHandler(server, conn, channel, ctx)
}

// acceptRequest accepts a shell, and also a command so that it can be refused in
// words. It records the terminal now, since a later call of Pty would race with a resize.
func acceptRequest(session ssh.Session, request string) bool {
	if request == "subsystem" {
		return false
	}
	c := connectionOf(session.Context())
	c.terminal, c.resizes, c.hasTerminal = session.Pty()
	return true
}

// hangUp ends the connection, and with it every read and write that is waiting on it.
func (c *connection) hangUp() {
	c.socket.Close() //nolint:errcheck // it may have closed already, and nobody is left to tell
}

// keepAlive hangs up on a client that stops answering, as when a laptop sleeps.
// An idle player is left alone, since their client answers for them.
func (c *connection) keepAlive(ctx ssh.Context, timeout time.Duration) {
	conn := ctx.Value(ssh.ContextKeyConn).(gossh.Conn)
	ticker := time.NewTicker(timeout / 2)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		deadline := time.AfterFunc(timeout, c.hangUp)
		_, _, err := conn.SendRequest("keepalive@openssh.com", true, nil)
		deadline.Stop()
		if err != nil {
			return
		}
	}
}

// timeoutWriter hangs up on a client that stops taking its output.
type timeoutWriter struct {
	io.Writer
	timeout time.Duration
	hangUp  func()
}

func (w timeoutWriter) Write(output []byte) (int, error) {
	deadline := time.AfterFunc(w.timeout, w.hangUp)
	defer deadline.Stop()
	return w.Writer.Write(output)
}

// throttledReader slows a flood of input to 32 kB a second, and never delays a key.
type throttledReader struct {
	io.Reader
	readyAt time.Time
}

func (r *throttledReader) Read(buffer []byte) (int, error) {
	const timePerByte = time.Second / 32_000
	time.Sleep(time.Until(r.readyAt))
	n, err := r.Reader.Read(buffer)
	r.readyAt = time.Now().Add(time.Duration(n) * timePerByte)
	return n, err
}
