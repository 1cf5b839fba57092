// Package seats gives each player a screen over SSH. A connection gets one
// session, which is the screen: no shell, command, subsystem or forwarding.
package seats

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/tracker/table/door"
	"github.com/fitd-cli/fitd/ui/host/internal/code"
	"github.com/fitd-cli/fitd/ui/host/internal/lobby"
)

const (
	// loginTimeout is enough to check a fingerprint, ask for the code and type it.
	loginTimeout = 2 * time.Minute
	// wrongCodeDelay comes before the answer to each wrong code.
	wrongCodeDelay     = 500 * time.Millisecond
	triesPerConnection = 3
)

// Options say who gets a seat, and what they see there.
type Options struct {
	Table table.Table
	Door  *door.Door
	Code  code.Code
	Key   gossh.Signer
	// Screen makes a player's screen, which lasts until ctx ends.
	Screen func(ctx context.Context, player Player) tea.Model
	// Timeout is how long a client may leave a keepalive unanswered, or its output
	// unread, before it loses its seat. Keepalives are half that time apart.
	Timeout time.Duration
	// Report is told of trouble that no client caused.
	Report func(error)
}

// Player is someone who has been given a seat.
type Player struct {
	Seat *table.Seat
	// Name is the user name that they gave, and may be anything.
	Name string
	// Environment has the few variables that describe their terminal.
	Environment []string
}

// Getenv returns one of the player's variables, or "".
func (p Player) Getenv(name string) string { return getenv(p.Environment, name) }

// Server is the SSH server of one table.
type Server struct {
	Options
	listener net.Listener
	ssh      *ssh.Server
	guard    *code.Guard
	// stopping is cancelled by Stop.
	stopping context.Context
	stop     context.CancelFunc
	// closed is closed once farewell is set.
	closed   chan struct{}
	farewell string

	mu sync.Mutex
	// seated counts the connections that have had a seat, until they hang up.
	seated sync.WaitGroup
}

// Serve seats the players who come to a listener, until [Server.Close].
func Serve(listener net.Listener, options Options) (*Server, error) {
	s := &Server{
		Options: options, listener: listener, guard: code.NewGuard(options.Code, time.Now), closed: make(chan struct{}),
	}
	s.stopping, s.stop = context.WithCancel(context.Background())
	var err error
	if s.ssh, err = wish.NewServer(wish.WithVersion("fitd"), ssh.EmulatePty(), s.configure); err != nil {
		return nil, err
	}
	go func() {
		if err := s.ssh.Serve(listener); s.stopping.Err() == nil {
			s.Report(fmt.Errorf("no more players can join: %w", err))
		}
	}()
	return s, nil
}

// configure lists all that a client may ask for. The rest is refused by default.
func (s *Server) configure(server *ssh.Server) error {
	server.AddHostKey(s.Key)
	server.Banner = "This is a fitd table. The password is the code on the host's screen.\r\n"
	server.HandshakeTimeout = loginTimeout
	server.ConnCallback = func(ctx ssh.Context, conn net.Conn) net.Conn {
		ctx.SetValue(connectionKey{}, &connection{socket: conn})
		return conn
	}
	server.ServerConfigCallback = func(ssh.Context) *gossh.ServerConfig {
		return &gossh.ServerConfig{PasswordCallback: s.checkCode, MaxAuthTries: triesPerConnection}
	}
	server.ChannelHandlers = map[string]ssh.ChannelHandler{"session": openOneSession}
	server.RequestHandlers = map[string]ssh.RequestHandler{}
	server.SessionRequestCallback = acceptRequest
	server.SubsystemHandlers = map[string]ssh.SubsystemHandler{}
	server.Handler = s.serveSession
	return nil
}

func (s *Server) checkCode(client gossh.ConnMetadata, typed []byte) (*gossh.Permissions, error) {
	isRight, wait := s.guard.Try(lobby.Origin(client.RemoteAddr()), string(typed))
	switch {
	case isRight:
		return &gossh.Permissions{}, nil
	case wait > 0:
		const refusal = "Too many wrong codes from your address. Wait %s, and try again.\r\n"
		wait = wait.Truncate(time.Second) + time.Second
		return nil, &gossh.BannerError{Err: ssh.ErrPermissionDenied, Message: fmt.Sprintf(refusal, wait)}
	default:
		time.Sleep(wrongCodeDelay)
		return nil, ssh.ErrPermissionDenied
	}
}

// takeSeat asks the door for a seat. To the door, one user name at one address is one device.
func (s *Server) takeSeat(session ssh.Session) (*table.Seat, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopping.Err() != nil {
		return nil, errors.New("the host has closed the table")
	}
	device := fmt.Sprintf("ssh %.30s@%s", strings.ToLower(session.User()), lobby.Origin(session.RemoteAddr()))
	seat, err := s.Door.Admit(door.DeviceID(device), device, s.characterNamed(session.User()))
	if err == nil {
		s.seated.Add(1)
		context.AfterFunc(session.Context(), s.seated.Done)
	}
	return seat, err
}

// Stop ends every screen, so that nothing more is asked of the table. The players wait for [Server.Close].
func (s *Server) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
}

// Close sends each player the farewell, and gives them until ctx ends to hang up.
func (s *Server) Close(ctx context.Context, farewell string) error {
	s.Stop()
	s.farewell = farewell
	close(s.closed)
	allGone := make(chan struct{})
	go func() {
		s.seated.Wait()
		close(allGone)
	}()
	select {
	case <-allGone:
	case <-ctx.Done():
	}
	// The listener is closed twice, in case Serve has not yet registered it.
	for _, err := range []error{s.ssh.Close(), s.listener.Close()} {
		if err != nil && !errors.Is(err, net.ErrClosed) {
			return err
		}
	}
	return nil
}
