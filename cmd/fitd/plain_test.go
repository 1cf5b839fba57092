package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// drawing finds what a screen reader cannot follow: anything but ASCII, an escape, a column, a rule or an arrow.
var drawing = regexp.MustCompile(`(?m)^.*([^ -~\n]|  |^ |---|===|->|^[!>]).*$`)

func TestEveryCommandCanBePlain(t *testing.T) {
	// These print a file for another program to read.
	document := regexp.MustCompile(`(?m)^fitd (game show|.*--format).*`)
	forEachCommand(t, func(cmd *cobra.Command, h home, examples string) {
		script := "export FITD_PLAIN=1\n" + cmd.CommandPath() + " --help\n" + document.ReplaceAllString(examples, "")
		out, err := h.command("sh", "-ec", script).CombinedOutput()
		if line := drawing.Find(out); line != nil || err != nil || len(out) == 0 {
			t.Errorf("%s: %v, with the line %q in\n%s", cmd.CommandPath(), err, line, out)
		}
	})
}

// The session that is recorded for a release reaches what the examples do not: traumas, death, other games, refusals.
func TestAWholeSessionCanBePlain(t *testing.T) {
	skipIfShort(t, "a long journey")
	h := homeForSession(t)
	for _, line := range splitLines(must(os.ReadFile("testdata/released/session.txt"))) {
		switch {
		case line == "" || strings.HasPrefix(line, "#"):
		case regexp.MustCompile(`^(game show|export|completion|host)|--format| > `).MatchString(line):
			h.runFacts(line)
		default:
			args := strings.Fields(line + " --plain")
			for i := range args {
				args[i] = strings.ReplaceAll(args[i], "␣", " ")
			}
			out, err := h.command(program("fitd"), args...).CombinedOutput()
			if found := drawing.Find(out); found != nil || len(out) == 0 {
				t.Errorf("fitd %s: %v, with the line %q in\n%s", line, err, found, out)
			}
		}
	}
}
