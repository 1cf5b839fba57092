//go:build unix

package main

import (
	"os"
	"strings"
	"testing"
)

func TestPlainKeepsColourAndTheScreenFromATerminal(t *testing.T) {
	h := newHome(t)
	for _, c := range []struct {
		line, last string
		hasEscapes bool
	}{
		{"roll 2", "Before", true},
		{"roll 2 --plain", "Odds before", false},
		{"--plain", "fitd help", false},
		{"host --plain --code lamp-black-crow " + onLoopback, "stop hosting", false},
	} {
		s := open(t, h.command(program("fitd"), strings.Fields(c.line)...)).sees(c.last)
		if strings.HasPrefix(c.line, "host") {
			s.sees("Players join with: ssh -p ").sees("The code is: lamp-black-crow").sees("The board is at: http://")
			check(s.cmd.Process.Signal(os.Interrupt))
		}
		code := s.wait()
		s.mu.Lock()
		if raw := s.raw.String(); code != 0 || strings.Contains(raw, "\x1b") != c.hasEscapes {
			t.Errorf("fitd %s exits %d, having written %q", c.line, code, raw)
		}
		s.mu.Unlock()
	}
}
