package store

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
)

func roll(move tracker.Move, faces string) Change {
	return func(c *tracker.Campaign) (tracker.Event, error) { return c.Roll(move, tracker.Dice{Typed: faces}) }
}

// Release 1 made these files. In each, Ace has harm of levels 1 and 2, and has
// made a recovery roll of 4 and a risky 6. The player's own game is Scum and
// Villainy by name and by its actions, with a push that costs 3.
func TestReleaseOneCampaignsOfScumAndVillainy(t *testing.T) {
	const builtIn, own = "gambits true, healing 4/6, harm [{2 Shot}]", "gambits false, healing 0/4, harm [{1 Shot}]"
	for name, c := range map[string]struct {
		store *Store
		want  string
	}{
		"the built-in game": {holding(t, read("testdata/format1-scum.db")), builtIn},
		"its export":        {imported(t, string(read("testdata/format1-scum.json"))), builtIn},
		"a player's file":   {holding(t, read("testdata/format1-own.db")), own},
	} {
		before := sheets(c.store)
		must(c.store.Write(evening, "", roll(tracker.Fortune{Pool: 1, Reading: tracker.Recovery}, "4")))
		after := sheets(c.store)
		ace, clock := after.Characters[0], after.HealingClock(after.Characters[0])
		got := fmt.Sprintf("gambits %t, healing %d/%d, harm %v",
			after.Game.IsSpendable("gambits"), clock.Filled, clock.Segments, ace.Harm)
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
		if must(c.store.Undo()); text(sheets(c.store)) != text(before) {
			t.Errorf("%s: undo did not bring the sheets back", name)
		}
		if _, err := c.store.Check(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestThreatsAndAGamesWordsAreStoredWhole(t *testing.T) {
	game := tracker.Games()["deep-cuts"]
	game.Words.Stress, game.TraumaPasses = "strain", true
	s := must(Home(t.TempDir()).Create("Ours", game))
	threats := tracker.Threat{Action: tracker.Action{Base: tracker.Base{Pool: 0}}, Threats: 2}
	for _, change := range []Change{roll(threats, "625"), mark(9), roll(tracker.Resist{Part: 2}, "11")} {
		must(s.Write(evening, "", change))
	}
	copied := imported(t, string(must(s.Export())))
	log := must(copied.Read(-1)).Log
	got := fmt.Sprint(log[0].Roll.Parts, log[0].Roll.Odds.Parts[0][tracker.Avoided], log[2].Marks[0].Passes,
		sheets(copied).Characters[0].Standing, " ", log[1].Words.Stress)
	if want := "[{2 reduced} {1 full}] 41/216 true {threat [reduced reduced]} strain"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !reflect.DeepEqual(sheets(copied).Game, game) {
		t.Errorf("the game became\n%s", sheets(copied).Game.TOML())
	}
	if must(copied.Undo()); !strings.Contains(text(sheets(copied)), `"grades":["reduced","full"]`) {
		t.Errorf("undoing the push left %s", text(sheets(copied)))
	}
}
