//go:build linux

package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// Two hosts with the same campaign and seed get the same keys, so no wording is expected here.
func TestAWindowsHostDrawsASeatAsThisOneDoes(t *testing.T) {
	windowsProgram := os.Getenv("FITD_TEST_WINDOWS_PROGRAM")
	if windowsProgram == "" {
		t.Skip("only in .ci/windows")
	}
	linuxHome, windowsHome := crewOf(t, "Vey", "Silas"), newHome(t)
	linuxHome.fitd("clock add Vault 8")
	check(os.CopyFS(string(windowsHome), os.DirFS(string(linuxHome))))

	flags := []string{"--seed", "crows", "--no-motion"}
	wine := exec.Command("wine", slices.Concat([]string{windowsProgram, "host", "--headless"}, strings.Fields(onLoopback), flags)...)
	wine.Env = append(os.Environ(), "FITD_HOME=Z:"+string(windowsHome), "TZ=UTC")
	onWindows := startHost(t, wine).seat("vey").sees("Vey")
	onLinux := linuxHome.host(t, flags...).seat("vey").sees("Vey")

	// The keys push, roll, mark stress, change the pool, and move through the fields and tabs.
	for _, key := range "p\rs+-jjjkk\tjjj\tjj\tjj?" {
		onLinux.press(string(key))
		onWindows.press(string(key))
		onWindows.comesToMatch(onLinux)
	}
	if rolls := windowsHome.rolls(); len(rolls) != 1 {
		t.Errorf("the Windows host saved %d rolls", len(rolls))
	}
}

// comesToMatch waits until two terminals show the same text, after giving both time to redraw.
func (s *terminal) comesToMatch(other *terminal) {
	s.Helper()
	text := func(s *terminal) string {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.emulator.String()
	}
	for deadline := time.Now().Add(timeout); time.Now().Before(deadline); {
		time.Sleep(300 * time.Millisecond)
		if text(s) == text(other) {
			return
		}
	}
	s.Fatalf("got:\n%s\nwant:\n%s", text(s), text(other))
}
