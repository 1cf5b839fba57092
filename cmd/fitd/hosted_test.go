//go:build unix

package main

import (
	"strings"
	"syscall"
	"testing"
)

func TestPlayingBesideTheHostedCampaignIsWarnedOf(t *testing.T) {
	h := newHome(t)
	expect := func(warning string, lines ...string) {
		t.Helper()
		for _, line := range lines {
			var stderr strings.Builder
			cmd := h.command(program("fitd"), strings.Fields(line)...)
			cmd.Stderr = &stderr
			check(cmd.Run())
			if got, _, _ := strings.Cut(stderr.String(), "\n"); got != warning {
				t.Errorf("fitd %s warns %q, want %q", line, got, warning)
			}
		}
	}
	const warning = "fitd: you are playing in Other, but hosting St.Ives: your players do not see this"
	h.fitd("campaign new St.Ives")
	table := h.host(t)
	expect("", "roll 2")
	expect(warning, "campaign new Other", "roll 2", "roll 2 --json", "note lost", "undo", "character use Scoundrel")
	expect("", "roll 2 --campaign Other", "roll 2 --campaign St.Ives", "odds 2")

	second := h.host(t)
	expect("", "roll 2")
	second.signal(syscall.SIGTERM)
	expect(warning, "roll 2")

	table.signal(syscall.SIGKILL)
	expect("", "roll 2")
}
