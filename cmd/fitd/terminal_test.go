//go:build unix

package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience only bounds a test that has already failed; nothing is timed by it.
const patience = 30 * time.Second

// terminal is a program in a pseudo-terminal. Bubble Tea sends only the cells
// that change, so tests read an emulated screen.
type terminal struct {
	testing.TB
	cmd      *exec.Cmd
	pty, tty *os.File
	cooked   *term.State

	mu       sync.Mutex
	emulator *vt.Emulator
	raw      bytes.Buffer
	drawn    chan struct{}
}

func open(t testing.TB, cmd *exec.Cmd) *terminal {
	t.Helper()
	s := &terminal{TB: t, cmd: cmd, emulator: vt.NewEmulator(80, 24), drawn: make(chan struct{}, 1)}
	var err error
	s.pty, s.tty, err = pty.Open()
	check(errors.Join(err, pty.Setsize(s.pty, &pty.Winsize{Cols: 80, Rows: 24})))
	s.cooked = must(term.GetState(s.tty.Fd()))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = s.tty, s.tty, s.tty
	// With no controlling terminal, macOS leaves the device open for us to inspect afterwards.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	check(cmd.Start())
	t.Cleanup(func() {
		if cmd.ProcessState == nil {
			s.signal(syscall.SIGKILL)
		}
		check(errors.Join(s.tty.Close(), s.pty.Close()))
	})
	go relay(s, s.pty)
	go relay(s.pty, s.emulator) // the terminal's answers
	return s
}

// relay copies until either end is closed, which is how every test ends.
func relay(to io.Writer, from io.Reader) {
	for buffer := make([]byte, 1<<16); ; {
		n, err := from.Read(buffer)
		if err == nil {
			_, err = to.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

func (s *terminal) Write(output []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.raw.Write(output)
	select {
	case s.drawn <- struct{}{}:
	default:
	}
	return s.emulator.Write(output)
}

func (h home) screen(t testing.TB, args ...string) *terminal {
	return open(t, h.command(program("fitd"), args...)).sees("? help")
}

func (s *terminal) press(keys string) *terminal {
	must(s.pty.WriteString(keys))
	return s
}

// await waits until what the terminal holds passes a test.
func (s *terminal) await(what string, test func() bool) *terminal {
	s.Helper()
	for deadline := time.After(patience); ; {
		s.mu.Lock()
		passed, screen := test(), ansi.Strip(s.emulator.Render())
		s.mu.Unlock()
		if passed {
			return s
		}
		select {
		case <-s.drawn:
		case <-deadline:
			s.Fatalf("never saw %s:\n%s", what, screen)
		}
	}
}

func (s *terminal) sees(text string) *terminal {
	s.Helper()
	return s.await(text, func() bool { return strings.Contains(ansi.Strip(s.emulator.Render()), text) })
}

// wait returns the exit code.
func (s *terminal) wait() int {
	if err := s.cmd.Wait(); s.cmd.ProcessState == nil {
		s.Fatal(err)
	}
	return s.cmd.ProcessState.ExitCode()
}

func (s *terminal) signal(sig syscall.Signal) int {
	check(s.cmd.Process.Signal(sig))
	return s.wait()
}

func (s *terminal) restored() {
	s.Helper()
	s.await("the shell's screen and cursor", func() bool { return !s.emulator.IsAltScreen() && !s.emulator.CursorHidden() })
	if !reflect.DeepEqual(s.cooked, must(term.GetState(s.tty.Fd()))) {
		s.Error("the terminal was left in raw mode")
	}
}

func TestPlayQuitAndComeBack(t *testing.T) {
	h := newHome(t)
	s := h.screen(t, "--seed", "42").press("3\r").sees("SUCCESS").press("ASilas\r").sees("Silas's sheet")
	if code := s.press("000002\rp\rsq").wait(); code != 0 {
		t.Errorf("exit %d", code)
	}
	s.restored()

	s = h.screen(t).sees("Silas ■■■□□□□□□ 3/9")
	h.fitd("stress +2")
	s.sees("5/9").press("u").sees("3/9")
}

func TestSignalsLeaveTheCampaignWholeAndTheTerminalRestored(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM, syscall.SIGINT} {
		h := newHome(t)
		s := h.screen(t).press("ss").sees("2/9")
		if code := s.signal(sig); code != 0 || lookUp(h.fitd("status --json"), "characters.0.stress") != "2" {
			t.Errorf("%v: exit %d, then %s", sig, code, h.fitd("status"))
		}
		s.restored()
	}
}

func TestAPanicLeavesTheCampaignWholeAndTheTerminalRestored(t *testing.T) {
	h := newHome(t)
	h.fitd("stress 2")
	cmd := h.command(must(os.Executable()))
	cmd.Env = append(cmd.Env, "FITD_TEST_PANIC=1")
	s := open(t, cmd).sees("2/9").press("s")
	if code := s.wait(); code != exitFailed || lookUp(h.fitd("status --json"), "characters.0.stress") != "2" {
		t.Errorf("exit %d, then %s", code, h.fitd("status"))
	}
	s.restored()
}

func TestColourAndTheScreenAreOnlyWhereWanted(t *testing.T) {
	for _, c := range []struct {
		env, args, shows string
		colour           bool
	}{
		{"X=", "", "? help", true},
		{"X=", "odds 3", "Bargain+assist", true},
		{"NO_COLOR=yes", "", "? help", false},
		{"NO_COLOR=yes", "odds 3", "Bargain+assist", false},
		{"TERM=dumb", "", "fitd character add", false},
	} {
		cmd := newHome(t).command(program("fitd"), strings.Fields(c.args)...)
		cmd.Env = append(cmd.Env, c.env)
		s := open(t, cmd).sees(c.shows)
		s.mu.Lock()
		if got := bytes.Contains(s.raw.Bytes(), []byte("38;5;")); got != c.colour {
			t.Errorf("%s fitd %s: colour is %t", c.env, c.args, got)
		}
		s.mu.Unlock()
	}
}
