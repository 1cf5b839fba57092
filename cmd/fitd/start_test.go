//go:build linux

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

const releaseOneCommit = "d22c61b0ce74f036447dce5eb8b4d20f06c8289f"

// buildForRelease builds fitd with the flags of .ci/release.
func buildForRelease(b *testing.B) string {
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", program("fitd-release"), ".")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program("fitd-release")
}

// buildReleaseOne builds release 1 from git's history with a plain go build, and skips the benchmark without it.
func buildReleaseOne(b *testing.B) string {
	if exec.Command("git", "cat-file", "-e", releaseOneCommit).Run() != nil {
		b.Skip("release 1 is not in this clone's history")
	}
	const script = `git -C ../.. archive "$1" | tar -x -C "$2" && cd "$2" && go build -o "$3" ./cmd/fitd`
	cmd := exec.Command("sh", "-c", script, "sh", releaseOneCommit, b.TempDir(), program("fitd-1"))
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program("fitd-1")
}

// BenchmarkStart has the release build against an empty Go program. The
// targets are 3 for the odds and 5 for a saved roll.
func BenchmarkStart(b *testing.B) {
	h, release, empty := crewOfFour(b), buildForRelease(b), build("./testdata/empty", "empty")
	for _, line := range []string{"version", "odds prowl --push", "roll prowl"} {
		b.Run(strings.Fields(line)[0], func(b *testing.B) { sideBySide(b, h.timed(release, line), h.timed(empty, "")) })
	}
}

// BenchmarkStartAgainstReleaseOne has a plain go build of each, on campaigns
// that each made for itself. The target is 1.25 for every command.
func BenchmarkStartAgainstReleaseOne(b *testing.B) {
	old := buildReleaseOne(b)
	for _, c := range []struct {
		name string
		// lines take turns, so that a command which cannot be repeated is followed by its opposite.
		lines []string
	}{
		{"version", []string{"version"}},
		{"help", []string{"help"}},
		{"complete", []string{"__complete roll pr"}},
		{"odds", []string{"odds prowl --push"}},
		{"odds-clock", []string{"odds clock 8 --pool 3 --danger 6"}},
		{"table", []string{"table"}},
		{"status", []string{"status"}},
		{"log", []string{"log"}},
		{"recap", []string{"recap"}},
		{"export", []string{"export"}},
		{"game-list", []string{"game list"}},
		{"campaign-list", []string{"campaign list"}},
		{"roll", []string{"roll prowl"}},
		{"group", []string{"group prowl --with Vey,Nock --dice 6,4/5,2/4,1"}},
		{"d20", []string{"d20 13"}},
		{"stress", []string{"stress +1", "stress -1"}},
		{"clock-tick", []string{"clock tick Vault 1", "clock tick Vault -1"}},
		{"undo-redo", []string{"undo", "redo"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			sideBySide(b, playing(b, program("fitd"), c.lines), playing(b, old, c.lines))
		})
	}
}

// playing starts a campaign with a build of fitd, and returns a timer of the lines, one after another.
func playing(b *testing.B, fitd string, lines []string) func() time.Duration {
	h := newHome(b)
	for _, name := range []string{"Vey", "Nock", "Quill", "Silas"} {
		h.timed(fitd, "character add "+name+" prowl=2 skirmish=1 sway=1 hunt=1 study=2")()
	}
	h.timed(fitd, "clock add Vault 8")()
	for range 20 {
		h.timed(fitd, "roll prowl")()
	}
	turn := -1
	return func() time.Duration {
		turn++
		return h.timed(fitd, lines[turn%len(lines)])()
	}
}
