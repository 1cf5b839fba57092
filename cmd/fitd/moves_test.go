package main

import (
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/cli"
)

func TestEveryRollHasItsCommands(t *testing.T) {
	for _, kind := range tracker.RollKinds() {
		name := strings.Replace(string(kind), "action", "roll", 1)
		cmd, _, err := cli.CommandTree().Find([]string{name})
		if err != nil || cmd.Name() != name {
			t.Errorf("%s has no command: add it to moves", kind)
			continue
		}
		firstExample, _, _ := strings.Cut(cmd.Example, "\n")
		h, example := newHome(t), strings.Fields(firstExample)[1:]
		for id, game := range tracker.Games() {
			if !tracker.Blades().Has(kind) && game.Has(kind) {
				h.fitd("campaign new " + id + " --game " + id)
			}
		}
		h.fitd("character add Vey")
		h.fitd("character add Silas")
		for _, prefix := range []string{"", "odds "} {
			line := prefix + strings.Join(example, " ") + " --json"
			if got := lookUp(h.fitd(line), "kind"); got != string(kind) {
				t.Errorf("fitd %s is of the kind %s, want %s", line, got, kind)
			}
		}
	}
}

func TestEveryNewEventIsUndoneAndRedoneWhole(t *testing.T) {
	h := newHome(t)
	state := func() string { return h.fitd("status --json") + h.fitd("ability --json") }
	lines := []string{
		"character add Vey tinker=2 prowl=1", "ability add Foresight", "ability add Steady",
		"character add Silas prowl=2", "ability add Shadow",
		"clock add Alarm 4 --danger", "clock set Alarm --name Bell --segments 6 --secret", "score",
		"roll prowl --push --use Shadow --assist-by Vey --use Foresight --pos desperate --set-up effect --dice 4111",
		"group prowl --as Vey --with Silas+push --follow Silas --tick Bell --dice 4/111", "dismiss",
		"armor heavy --harm 3\tShot", "resist prowess --clock Bell --ticks 3 --armor --for Vey --dice 4",
		"consequence --harm 1\tCut", "count heat +8", "count coin 2", "downtime",
		"fortune --reading entanglement --dice 11", "fortune --healer Vey --dice 61", "raise",
		"clock tick healing -1", "train playbook", "stress 0", "vice --dice 66", "overindulge brag",
		"fortune --reading incarceration --dice 11", "ability remove Shadow",
	}
	for _, line := range lines[:fewerIfShort(len(lines), 2)] {
		before := state()
		if err := h.command(program("fitd"), strings.Split(line, " ")...).Run(); err != nil {
			t.Fatalf("fitd %s: %v", line, err)
		}
		after := state()
		h.fitd("undo")
		undone := state()
		h.fitd("redo")
		if after == before || undone != before || state() != after {
			t.Errorf("fitd %s: changed %v, undone %v, redone %v",
				line, after != before, undone == before, state() == after)
		}
	}
}
