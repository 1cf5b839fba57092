package store

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
)

// leaves returns each value in some JSON that holds no other, by its path. It skips patches.
func leaves(path string, value any) map[string]string {
	found := map[string]string{}
	switch value := value.(type) {
	case object:
		for key, inner := range value {
			if key != "patch" {
				maps.Copy(found, leaves(path+"."+key, inner))
			}
		}
	case []any:
		for i, inner := range value {
			maps.Copy(found, leaves(fmt.Sprintf("%s[%d]", path, i), inner))
		}
	}
	if len(found) == 0 {
		found[path] = fmt.Sprintf("%#v", value)
	}
	return found
}

func TestAnExportHasEveryKeyThatReleaseOnePrinted(t *testing.T) {
	scum := string(read("testdata/format1-scum.json"))
	for name, old := range map[string]string{
		"a player's game": string(read(formatOneExport)),
		"a built-in game": scum,
		"a free push":     replaceFirst(scum, `"push_cost": 2`, `"push_cost": 0`),
		"no conditions":   replaceFirst(scum, `"traumas": \[[^]]*\]`, `"traumas": []`),
	} {
		s := imported(t, old)
		// A note has its entry written afresh, as today's play would write it.
		for _, entry := range must(s.Read(-1)).Log {
			check(annotate(s, entry.ID, string(entry.Note)))
		}
		got := leaves("", parse(exported(s)))
		for path, want := range leaves("", parse([]byte(old))) {
			if got[path] != want && path != ".format" {
				t.Errorf("with %s, %s is %q, want %s", name, path, got[path], want)
			}
		}
	}
}

func TestEachBuiltInGameComesBackFromAnExportAsItself(t *testing.T) {
	for id, game := range tracker.Games() {
		s := imported(t, string(exported(must(Home(t.TempDir()).Create("Ours", game)))))
		if !bytes.Contains(read(s.path), fmt.Appendf(nil, `"game":{"built_in":%q}`, id)) || s.Warnings() != nil {
			t.Errorf("%s is no longer built in: %q", id, s.Warnings())
		}
	}
}

func TestImportKeepsAnEditToABuiltInGameAndSaysSo(t *testing.T) {
	clean := string(exported(played(t, 3)))
	for _, c := range []struct {
		key, pattern, with string
		edit               func(*tracker.Game)
	}{
		{"push_cost", `"push_cost": 2`, `"push_cost": 0`, func(g *tracker.Game) { g.PushCost = 0 }},
		{"name", `Blades in the Dark`, `Ours`, func(g *tracker.Game) { g.Name = "Ours" }},
		{"resist_cost", `"7": -1`, `"7": 0`, func(g *tracker.Game) { g.ResistCost[7] = 0 }},
		{"traumas", `"Cold",`, ``, func(g *tracker.Game) { g.Conditions = g.Conditions[1:] }},
		{"trauma_kills", `"blades"`, `"blades", "trauma_kills": true`, func(g *tracker.Game) { g.TraumaKills = true }},
	} {
		s, want := imported(t, replaceFirst(clean, c.pattern, c.with)), tracker.Blades()
		c.edit(&want)
		if !reflect.DeepEqual(sheets(s).Game, want) {
			t.Errorf("with %s edited, the game is\n%s", c.key, sheets(s).Game.TOML())
		}
		wantLine(t, s.Warnings(), fmt.Sprintf("%q differs", c.key))
		wantSound(t, s)
	}
	withoutOne := strings.NewReader(replaceFirst(clean, `"1": 5,`, ``))
	wantError(t, fresh(t).Import(withoutOne), "resist_cost")
}
