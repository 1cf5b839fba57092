package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Cobra refuses to run a program whose parent is explorer.exe, unless it is
// told not to. This test starts a copy of itself under that name to be the parent.
func TestADoubleClickIsNotTurnedAway(t *testing.T) {
	explorer := program("explorer")
	if !strings.HasSuffix(os.Args[0], "explorer.exe") {
		copyProgram(must(os.Executable()), explorer)
		out, err := exec.Command(explorer, "-test.v", "-test.run=^"+t.Name()+"$").CombinedOutput()
		if err != nil || !strings.Contains(string(out), "--- PASS") {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	cmd := newHome(t).command(program("fitd"), "roll", "3", "--dice", "642", "--json")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("started by explorer.exe: %v\n%s", err, out)
	}
}
