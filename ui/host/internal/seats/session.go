package seats

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"github.com/charmbracelet/colorprofile"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/table"
	"github.com/fitd-cli/fitd/ui/host/internal/lobby"
)

// The largest window that is drawn. The host holds several copies of every cell.
const maxColumns, maxRows = 500, 200

// framesPerSecond is the most that Bubble Tea allows. A change waits up to a frame, and an idle seat draws none.
const framesPerSecond = 120

var errBug = errors.New("a bug in fitd ended this screen. The table is still open, so join again")

// serveSession seats a player, or says why not.
func (s *Server) serveSession(session ssh.Session) {
	c := connectionOf(session.Context())
	ctx, cancel := context.WithCancel(session.Context())
	defer cancel()
	sizes := c.followWindow(cancel)
	output := timeoutWriter{session, s.Timeout, c.hangUp}

	var seat *table.Seat
	err := c.check(session)
	if err == nil {
		seat, err = s.takeSeat(session)
	}
	if err == nil {
		lobby.Admit(c.socket)
		go c.keepAlive(session.Context(), s.Timeout)
		defer context.AfterFunc(s.stopping, cancel)()
		err = s.runScreen(ctx, session, seat, output, sizes)
		err = errors.Join(err, s.Door.Leave(seat))
	}

	// The timer bounds these last writes. They fail only if the client has gone, and then nobody can be told.
	time.AfterFunc(s.Timeout, c.hangUp)
	switch {
	case err != nil:
		fmt.Fprintf(session.Stderr(), "fitd: %v\n", err) //nolint:errcheck // see above
		session.Exit(1)                                  //nolint:errcheck // see above
	case s.stopping.Err() != nil:
		<-s.closed
		fmt.Fprintln(output, s.farewell) //nolint:errcheck // see above
	}
}

// check refuses a session that is not for a screen.
func (c *connection) check(session ssh.Session) error {
	switch window := c.terminal.Window; {
	case session.RawCommand() != "":
		return errors.New("a seat runs no commands: join with nothing after the host's name")
	case !c.hasTerminal:
		return errors.New("a seat needs a terminal: join from one, or add -t to ssh")
	case window.Width > maxColumns || window.Height > maxRows:
		const refusal = "a window of %dx%d is over the limit of %dx%d: make it smaller, and join again"
		return fmt.Errorf(refusal, window.Width, window.Height, maxColumns, maxRows)
	}
	return nil
}

// followWindow passes on the window's latest size, and calls onClose when the client
// closes the session. An unread size is replaced, since blocking would stall the connection.
func (c *connection) followWindow(onClose func()) <-chan tea.WindowSizeMsg {
	sizes := make(chan tea.WindowSizeMsg, 1)
	if !c.hasTerminal {
		return sizes
	}
	go func() {
		defer onClose()
		for window := range c.resizes {
			select {
			case <-sizes:
			default:
			}
			sizes <- sizeOf(window)
		}
	}()
	return sizes
}

// sizeOf caps a window's size at the limit, and assumes 80x24 if the client gave none.
func sizeOf(window ssh.Window) tea.WindowSizeMsg {
	if window.Width <= 0 || window.Height <= 0 {
		return tea.WindowSizeMsg{Width: 80, Height: 24}
	}
	return tea.WindowSizeMsg{Width: min(window.Width, maxColumns), Height: min(window.Height, maxRows)}
}

// runScreen runs a player's screen until they quit or ctx ends.
func (s *Server) runScreen(
	ctx context.Context, session ssh.Session, seat *table.Seat, output io.Writer, sizes <-chan tea.WindowSizeMsg,
) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	terminal := connectionOf(session.Context()).terminal
	player := Player{Seat: seat, Name: session.User(), Environment: environmentOf(terminal.Term, session.Environ())}

	if runtime.GOOS == "windows" {
		output = indexWriter{output}
	}
	screen := &recovering{stop: stop, build: func() tea.Model { return s.Screen(ctx, player) }}
	size := sizeOf(terminal.Window)
	program := tea.NewProgram(screen,
		tea.WithContext(ctx), tea.WithInput(&throttledReader{Reader: session}), tea.WithOutput(output),
		tea.WithEnvironment(player.Environment), tea.WithColorProfile(colorprofile.Env(player.Environment)),
		tea.WithWindowSize(size.Width, size.Height), tea.WithoutSignalHandler(), tea.WithFilter(neverSuspend),
		tea.WithFPS(framesPerSecond),
	)
	go func() {
		for {
			select {
			case size := <-sizes:
				program.Send(size)
			case <-ctx.Done():
				return
			}
		}
	}()
	// Any other error is the connection's, or the player's way of leaving.
	if _, err := program.Run(); errors.Is(err, tea.ErrProgramPanic) {
		screen.bug.CompareAndSwap(nil, new(err.Error()))
	}
	if bug := screen.bug.Load(); bug != nil {
		s.Report(fmt.Errorf("a bug in fitd ended the seat of %.60q: %s", player.Name, *bug))
		return errBug
	}
	return nil
}

// neverSuspend keeps a seat from stopping the host's whole process.
func neverSuspend(_ tea.Model, msg tea.Msg) tea.Msg {
	if _, isSuspend := msg.(tea.SuspendMsg); isSuspend {
		return nil
	}
	return msg
}

// characterNamed returns the character that a user name picks, or 0.
func (s *Server) characterNamed(user string) tracker.ID {
	if user == "" { // this would pick the active character
		return 0
	}
	campaign := s.Table.Public().Campaign
	ch, err := campaign.Character(tracker.Name(user))
	if err != nil {
		return 0
	}
	return ch.ID
}
