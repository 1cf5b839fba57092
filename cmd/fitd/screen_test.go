//go:build unix

package main

import (
	"bytes"
	"database/sql"
	"os"
	"strings"
	"syscall"
	"testing"
	"unicode"
)

func TestPlayQuitAndComeBack(t *testing.T) {
	h := newHome(t)
	s := h.screen(t, "--seed", "42").press("3\r").sees("SUCCESS").press("ASilas\r").sees("Silas's sheet")
	if code := s.press("000002\rp\rsq").wait(); code != 0 {
		t.Errorf("exit %d", code)
	}
	s.restored()

	s = h.screen(t).sees("─ Silas ─").sees("■ ■ ■ □ □ □ □ □ □   3/9")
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

func TestSuspendingGivesTheTerminalBack(t *testing.T) {
	s := newHome(t).screen(t).press("s").sees("1/9").press("\x1a")
	s.restored()
	s.resume().press("s").sees("2/9")
}

func TestAScreenStoppedFromOutsideIsDrawnAgain(t *testing.T) {
	s := newHome(t).screen(t)
	check(s.cmd.Process.Signal(syscall.SIGSTOP))
	must(s.tty.WriteString("\x1b[2Jthe shell"))
	s.sees("the shell").resume().press("s").sees("1/9")
}

func TestAPinnedScreenKeepsItsCharacter(t *testing.T) {
	h := newHome(t)
	h.fitd("character add Vey")
	h.fitd("character add Silas")
	s := h.screen(t, "--as", "Vey").sees("› Vey")
	h.fitd("character add Nock")
	s.sees("Nock").press("s").sees("› Vey   ■□□□□□□□□ 1/9").press("q").wait()
	if status := h.fitd("status --json"); lookUp(status, "active") != "Nock" {
		t.Errorf("the pinned screen changed who is active: %s", status)
	}
}

func TestQuittingOnALockedFileSaysWhatWasNotSaved(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.fitd("stress 2")
	s := h.screen(t).sees("2/9")
	db := must(sql.Open("sqlite", h.file()))
	db.SetMaxOpenConns(1)
	must(db.Exec(`BEGIN IMMEDIATE`))

	s.press("s").sees("Waiting to save").press("\t").sees("[Resist]").press("q")
	if code := s.wait(); code != exitFailed {
		t.Errorf("exit %d", code)
	}
	s.sees("NOT SAVED").restored()
	check(db.Close())
}

func (s *terminal) wasSent(sequence string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return bytes.Contains(s.raw.Bytes(), []byte(sequence))
}

func (h home) terminalWith(t *testing.T, env, args string) *terminal {
	cmd := h.command(program("fitd"), strings.Fields(args)...)
	cmd.Env = append(cmd.Env, env)
	return open(t, cmd)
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
		s := newHome(t).terminalWith(t, c.env, c.args).sees(c.shows)
		if got := s.wasSent("38;5;"); got != c.colour {
			t.Errorf("%s fitd %s: colour is %t", c.env, c.args, got)
		}
	}
}

func TestPlainTerminalsGetASCII(t *testing.T) {
	for env, wantsASCII := range map[string]bool{"LANG=C": true, "TERM=vt100": true, "LANG=en_GB.UTF-8": false} {
		s := newHome(t).terminalWith(t, env, "").sees("? help")
		s.mu.Lock()
		isASCII := !bytes.ContainsFunc(s.raw.Bytes(), func(r rune) bool { return r > unicode.MaxASCII })
		s.mu.Unlock()
		if isASCII != wantsASCII {
			t.Errorf("%s: ASCII is %t", env, isASCII)
		}
	}
}

func TestTheMouseCanBeLeftToTheTerminal(t *testing.T) {
	const reportClicks = "\x1b[?1002h"
	for args, wantsMouse := range map[string]bool{"": true, "--no-mouse": false} {
		s := newHome(t).terminalWith(t, "X=", args).sees("? help")
		if got := s.wasSent(reportClicks); got != wantsMouse {
			t.Errorf("fitd %s: the mouse is taken: %t", args, got)
		}
	}
}
