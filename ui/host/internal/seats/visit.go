package seats

import (
	"io"
	"net"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// visit is one connection.
type visit struct {
	conn       net.Conn
	hasSession atomic.Bool

	// These are set before the session is served.
	hasTerminal bool
	terminal    ssh.Pty
	// resizes closes when the client closes its session.
	resizes <-chan ssh.Window
}

type visitKey struct{}

func visitOf(ctx ssh.Context) *visit {
	return ctx.Value(visitKey{}).(*visit)
}

func openOneSession(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	if visitOf(ctx).hasSession.Swap(true) {
		channel.Reject(gossh.Prohibited, "a connection has one seat") //nolint:errcheck // the client has gone
		return
	}
	ssh.DefaultSessionHandler(server, conn, channel, ctx)
}

// keepTerminal copies the terminal while nothing can resize it. Asking the
// session for it later would race with a change of window. It accepts a
// command only so that the refusal can be in words.
func keepTerminal(session ssh.Session, request string) bool {
	if request == "subsystem" {
		return false
	}
	v := visitOf(session.Context())
	v.terminal, v.resizes, v.hasTerminal = session.Pty()
	return true
}

// hangUp ends the connection, and with it every read and write that is waiting on it.
func (v *visit) hangUp() {
	v.conn.Close() //nolint:errcheck // it may have closed already, and nobody is left to tell
}

// keepAlive hangs up on a client that stops answering, as when a laptop sleeps.
// A player who only touches no key is left alone, since their client answers for them.
func (v *visit) keepAlive(ctx ssh.Context, patience time.Duration) {
	conn := ctx.Value(ssh.ContextKeyConn).(gossh.Conn)
	ticker := time.NewTicker(patience)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		deadline := time.AfterFunc(2*patience, v.hangUp)
		_, _, err := conn.SendRequest("keepalive@openssh.com", true, nil)
		if deadline.Stop(); err != nil {
			return
		}
	}
}

// impatientWriter gives up on a client that stops taking its output.
type impatientWriter struct {
	io.Writer
	patience time.Duration
	giveUp   func()
}

func (w impatientWriter) Write(output []byte) (int, error) {
	defer time.AfterFunc(w.patience, w.giveUp).Stop()
	return w.Writer.Write(output)
}

// pacedReader slows a flood of input to 32 kB a second, and never delays a key.
type pacedReader struct {
	io.Reader
	readyAt time.Time
}

func (r *pacedReader) Read(buffer []byte) (int, error) {
	const timePerByte = time.Second / 32_000
	time.Sleep(time.Until(r.readyAt))
	n, err := r.Reader.Read(buffer)
	r.readyAt = time.Now().Add(time.Duration(n) * timePerByte)
	return n, err
}
