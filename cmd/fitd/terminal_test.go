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

// timeout only bounds a test that has already failed; nothing is timed by it.
const timeout = 30 * time.Second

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
	return openSized(t, cmd, 80, 24)
}

func openSized(t testing.TB, cmd *exec.Cmd, width, height uint16) *terminal {
	t.Helper()
	s := &terminal{TB: t, cmd: cmd, emulator: vt.NewEmulator(int(width), int(height)), drawn: make(chan struct{}, 1)}
	var err error
	s.pty, s.tty, err = pty.Open()
	check(errors.Join(err, pty.Setsize(s.pty, &pty.Winsize{Cols: width, Rows: height})))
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
	for deadline := time.After(timeout); ; {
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
	// Leaving raw mode prints nothing, so there is no output to wait for.
	for deadline := time.Now().Add(timeout); !reflect.DeepEqual(s.cooked, must(term.GetState(s.tty.Fd()))); {
		if time.Now().After(deadline) {
			s.Fatal("the terminal was left in raw mode")
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// resume does what a shell's fg does, until the screen is back.
func (s *terminal) resume() *terminal {
	s.Helper()
	// The program may not yet have stopped, and would then miss a single signal.
	again := time.NewTicker(50 * time.Millisecond)
	defer again.Stop()
	for deadline := time.Now().Add(timeout); time.Now().Before(deadline); <-again.C {
		check(s.cmd.Process.Signal(syscall.SIGCONT))
		s.mu.Lock()
		isBack := s.emulator.IsAltScreen()
		s.mu.Unlock()
		if isBack {
			break
		}
	}
	return s.sees("? help")
}
