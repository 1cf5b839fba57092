//go:build unix

package main

import (
	"reflect"
	"testing"
	"time"
)

// The same evening is played in the shell and at the screen. Both must write the same log, odds included.
func TestCommandsAndKeysAgree(t *testing.T) {
	shell, keyboard := crewOf(t, "Vey", "Silas"), crewOf(t, "Vey", "Silas")
	for _, h := range []home{shell, keyboard} {
		h.fitd("clock add Vault 8")
		h.fitd("ability add Shadow")
		h.fitd("stress 24")
	}
	s := openSized(t, keyboard.command(program("fitd")), 100, 40).sees("Silas rolls")
	for _, step := range []struct{ command, keys, shows string }{
		{"stress +1", "s", "25/30"},
		{"roll prowl --push --assist-by Vey --position desperate --tick Vault --dice 5321", "paowd5321\r", "PARTIAL"},
		{"resist prowess --dice 1", "rd1\r", "TRAUMA"},
		{"trauma Cold", "tCold\r", "Cold"},
		{"stress +1", "s", "1/30"},
		{"undo", "u", "Undone"},
		{"flashback 1 bribe", "F1 bribe\r", "bribe"},
	} {
		shell.fitd(step.command)
		s.press(step.keys).sees(step.shows)
	}
	s.press("q").wait()

	byCommand, byKey := shell.snapshot(), keyboard.snapshot()
	if !reflect.DeepEqual(byCommand.Campaign, byKey.Campaign) || len(byCommand.Log) != len(byKey.Log) {
		t.Fatalf("by command:\n%s\nby key:\n%s", shell.fitd("log --full"), keyboard.fitd("log --full"))
	}
	for i, want := range byCommand.Log {
		got := byKey.Log[i]
		if got.Time, want.Time = (time.Time{}), (time.Time{}); !reflect.DeepEqual(got, want) {
			t.Errorf("entry %d by command:\n%+v\nby key:\n%+v", want.ID, want, got)
		}
	}
}
