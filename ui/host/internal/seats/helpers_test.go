package seats

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	gossh "golang.org/x/crypto/ssh"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/tracker/table/door"
	"github.com/fitd-cli/fitd/ui/host/internal/code"
	"github.com/fitd-cli/fitd/ui/host/internal/lobby"
)

// testTimeout only bounds a test that has already failed; nothing is timed by it.
const testTimeout = 30 * time.Second

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// probe is a screen that says what it was given, and misbehaves on request.
type probe struct {
	Player
	breaking bool
	content  string
}

type flood struct{}

func (p *probe) say(words ...any) tea.Cmd { return tea.Raw(fmt.Sprintln(words...)) }

func (p *probe) Init() tea.Cmd {
	ch, _ := p.Seat.View().Campaign.CharacterWithID(p.Seat.Pinned())
	return p.say(fmt.Sprintf("seated as %q, guest %v, with %v.", ch.Name, p.Seat.IsGuest(), p.Environment))
}

func (p *probe) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		return p, p.say(fmt.Sprintf("size %dx%d.", msg.Width, msg.Height))
	case flood:
		again := tea.Tick(50*time.Millisecond, func(time.Time) tea.Msg { return flood{} })
		return p, tea.Sequence(tea.Raw(strings.Repeat("x", 1<<20)), again)
	case tea.KeyPressMsg:
		return p, p.press(msg.String())
	}
	return p, nil
}

func (p *probe) press(key string) tea.Cmd {
	switch key {
	case "q":
		return tea.Quit
	case "z":
		return tea.Sequence(tea.Suspend, p.say("still running."))
	case "f":
		return func() tea.Msg { return flood{} }
	case "1", "2":
		p.content = strings.Repeat("   column "+key+"\n", 3)
		return nil
	case "U":
		panic("in Update")
	case "V":
		p.breaking = true
	case "C":
		return tea.Batch(p.say(""), func() tea.Msg { panic("in a command") })
	}
	return p.say("pressed " + key + ".")
}

func (p *probe) View() tea.View {
	if p.breaking {
		panic("in View")
	}
	return tea.View{Content: p.content, AltScreen: true, KeyboardEnhancements: tea.KeyboardEnhancements{
		ReportEventTypes: true, ReportAlternateKeys: true, ReportAllKeysAsEscapeCodes: true, ReportAssociatedText: true,
	}}
}

// testServer listens on loopback with Vey and Silas in its crew. Its code is "open".
type testServer struct {
	*testing.T
	*Server
	address string
	reports chan error
	close   func()
}

func startServer(t *testing.T, timeout time.Duration) *testServer {
	t.Parallel()
	file := must(store.Home(t.TempDir()).Open(""))
	for _, name := range []string{"Vey Dalmore", "Silas"} {
		add := func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCharacter(name) }
		must(file.Write(time.Now(), "", add))
	}
	listener := must(lobby.Listen("127.0.0.1:0"))
	ts := &testServer{T: t, address: listener.Addr().String(), reports: make(chan error, 10)}
	table := must(table.OpenTable(file, time.Now))
	ts.Server = must(Serve(listener, Options{
		Door:  must(door.Open(filepath.Join(t.TempDir(), "links"), table, false, func(err error) { t.Error(err) })),
		Table: table, Code: must(code.Chosen("open")),
		Key: must(LoadKey(filepath.Join(t.TempDir(), "key"))), Timeout: timeout,
		Screen: func(_ context.Context, player Player) tea.Model { return &probe{Player: player} },
		Report: func(err error) { ts.reports <- err },
	}))
	ts.close = sync.OnceFunc(func() {
		ctx, cancel := context.WithTimeout(context.Background(), testTimeout)
		defer cancel()
		must(0, errors.Join(ts.Close(ctx, "Good night."), ts.Table.Close()))
	})
	t.Cleanup(func() {
		if ts.close(); len(ts.reports) > 0 {
			t.Error(<-ts.reports)
		}
	})
	return ts
}

func (ts *testServer) eventually(what string, test func() bool) {
	ts.Helper()
	for deadline := time.Now().Add(testTimeout); !test(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatal("it never happened that " + what)
		}
	}
}

func (ts *testServer) awaitGuests(count int) {
	ts.Helper()
	ts.eventually(fmt.Sprint("there were ", count, " guests"), func() bool {
		return len(ts.Table.Public().Guests) == count
	})
}

// client is a real SSH connection, and all that it has been sent.
type client struct {
	*testServer
	conn    *freezable
	ssh     *gossh.Client
	session *gossh.Session
	keys    io.Writer

	outputMu sync.Mutex
	output   strings.Builder
}

// freezable is a connection that can stop being read, as if its machine had left the network.
type freezable struct {
	net.Conn
	frozen sync.Mutex
}

func (f *freezable) Read(buffer []byte) (int, error) {
	n, err := f.Conn.Read(buffer)
	f.frozen.Lock()
	defer f.frozen.Unlock()
	return n, err
}

func (ts *testServer) dial(user string, auth ...gossh.AuthMethod) (*client, error) {
	c := &client{testServer: ts, conn: &freezable{Conn: must(net.Dial("tcp", ts.address))}}
	ts.Cleanup(c.hangUp)
	conn, channels, requests, err := gossh.NewClientConn(c.conn, ts.address, &gossh.ClientConfig{
		User: user, Auth: auth, HostKeyCallback: gossh.FixedHostKey(ts.Key.PublicKey()),
		BannerCallback: func(banner string) error { _, err := c.Write([]byte(banner)); return err },
	})
	if err != nil {
		return c, err
	}
	c.ssh = gossh.NewClient(conn, channels, requests)
	c.session = must(c.ssh.NewSession())
	c.session.Stdout, c.session.Stderr, c.keys = c, c, must(c.session.StdinPipe())
	return c, nil
}

func (c *client) hangUp() {
	if err := c.conn.Close(); err != nil && !errors.Is(err, net.ErrClosed) {
		c.Error(err)
	}
}

// login has given the code, but asked for nothing yet.
func (ts *testServer) login(user string) *client { return must(ts.dial(user, gossh.Password("open"))) }

func (c *client) shell(columns, rows int) *client {
	must(0, c.session.RequestPty("xterm", rows, columns, nil))
	must(0, c.session.Shell())
	return c
}

func (ts *testServer) join(user string) *client { return ts.login(user).shell(80, 24).sees("seated") }

func (c *client) Write(output []byte) (int, error) {
	c.outputMu.Lock()
	defer c.outputMu.Unlock()
	return c.output.Write(output)
}

func (c *client) sent() string {
	c.outputMu.Lock()
	defer c.outputMu.Unlock()
	return c.output.String()
}

func (c *client) sees(text string) *client {
	c.Helper()
	deadline := time.Now().Add(testTimeout)
	for ; !strings.Contains(ansi.Strip(c.sent()), text); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.Fatalf("never saw %q in %q", text, c.sent())
		}
	}
	return c
}

// shows waits until a terminal that was sent all the output would have some text on it.
func (c *client) shows(text string) {
	c.Helper()
	for deadline := time.Now().Add(testTimeout); ; time.Sleep(5 * time.Millisecond) {
		terminal := vt.NewEmulator(80, 24)
		go io.Copy(io.Discard, terminal) //nolint:errcheck // nothing wants its answers to queries
		must(terminal.WriteString(c.sent()))
		must(0, terminal.InputPipe().(io.Closer).Close())
		if strings.Contains(terminal.String(), text) {
			return
		}
		if time.Now().After(deadline) {
			c.Fatalf("never saw %q in:\n%s", text, terminal)
		}
	}
}

func (c *client) press(keys string) *client {
	must(io.WriteString(c.keys, keys))
	return c
}

// exits waits for the session to end with a status, and hangs up.
func (c *client) exits(want int) *client {
	c.Helper()
	status, err := 0, c.session.Wait()
	if exit, hasStatus := errors.AsType[*gossh.ExitError](err); hasStatus {
		status = exit.ExitStatus()
	} else if err != nil {
		status = -1
	}
	if status != want {
		c.Errorf("the session ended with %v, after %q", err, c.sent())
	}
	c.hangUp()
	return c
}
