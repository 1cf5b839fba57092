package store

import (
	"encoding/json"
	"maps"
	"reflect"
	"testing"
)

// testdata/make-format2 wrote these files with the real program.
func TestFormatTwoOpensWhole(t *testing.T) {
	skipIfShort(t)
	for _, name := range []string{"format2", "format2-threats"} {
		t.Run(name, func(t *testing.T) { opensWhole(t, read("testdata/"+name+".db"), read("testdata/"+name+".json")) })
	}
}

func opensWhole(t *testing.T, file, export []byte) {
	fixture := parse(export)
	log := fixture["log"].([]any)
	for name, s := range map[string]*Store{"file": holding(t, file), "export": imported(t, string(export))} {
		if !reflect.DeepEqual(parse(must(s.Export())), fixture) || s.Warnings() != nil {
			t.Errorf("the %s did not open whole: %q", name, s.Warnings())
		}
		// An export passes stored text on as it is, so the entries are also compared once decoded.
		for i, entry := range must(s.Read(-1)).Log {
			got, want := parse(must(json.Marshal(entry.Event))), maps.Clone(log[i].(object)["event"].(object))
			for _, key := range []string{"actor_id", "character_id", "clock_id", "earlier_notes"} {
				delete(want, key)
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("the %s has %v, want %v", name, got, want)
			}
		}
		if redone := must(s.Redo()); redone.Note != "waits for redo" {
			t.Errorf("the %s redid %+v", name, redone)
		}
		latest := text(sheets(s))
		wantError(t, untilRefused(s.Undo), "nothing to undo")
		if c := sheets(s); !c.Blank() || len(c.Clocks)+len(c.Counters)+len(c.Abilities) > 0 || c.Phase != "" {
			t.Errorf("undoing all of the %s left %s", name, text(c))
		}
		if wantError(t, untilRefused(s.Redo), "nothing to redo"); text(sheets(s)) != latest {
			t.Errorf("redoing all of the %s left %s", name, text(sheets(s)))
		}
		wantSound(t, s)
	}
}
