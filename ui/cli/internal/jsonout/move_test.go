package jsonout

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEachRollHasItsOwnKeysAndNoOthers(t *testing.T) {
	twoDice := tracker.Base{Pool: 2}
	// The keys are those that docs/json.md gives to only some rolls.
	rolls := map[tracker.Kind]struct {
		move tracker.Move
		keys string
	}{
		tracker.ActionRoll:  {tracker.Action{Base: twoDice}, "resist_pool trauma_if_resisted success_within"},
		tracker.ThreatRoll:  {tracker.Threat{Action: tracker.Action{Base: twoDice}, Threats: 1}, "resist_pool trauma_if_resisted threats edge"},
		tracker.ResistRoll:  {tracker.Resist{Base: twoDice}, ""},
		tracker.ViceRoll:    {tracker.Vice{}, "overindulge"},
		tracker.GroupRoll:   {tracker.Group{Base: twoDice, With: []tracker.Member{{Dice: 1}}}, "members success_within"},
		tracker.FortuneRoll: {tracker.Fortune{Pool: 2}, "success_within"},
	}
	game := tracker.Blades()
	game.Rolls = tracker.RollKinds()
	for _, kind := range game.Rolls {
		roll, isListed := rolls[kind]
		if !isListed {
			t.Fatalf("add %s to shapeOf, and here", kind)
		}
		forecast := must(words.Foresee(tracker.NewCampaign(game), roll.move, 2))
		printed := string(must(json.Marshal(Odds(forecast.Prospect))))
		var keys []string
		for key := range strings.FieldsSeq("resist_pool trauma_if_resisted threats edge overindulge members success_within") {
			if strings.Contains(printed, `"`+key+`":`) {
				keys = append(keys, key)
			}
		}
		if got := strings.Join(keys, " "); got != roll.keys {
			t.Errorf("%s has the keys %q, want %q", kind, got, roll.keys)
		}
	}
}

func TestHarmIsListedWorstFirst(t *testing.T) {
	c := tracker.NewCampaign(tracker.Blades())
	must(c.TakeHarm("", 3, "Shot"))
	must(c.TakeHarm("", 1, "Tired"))
	must(c.TakeHarm("", 2, "Cut"))
	const want = `[{"level":3,"text":"Shot"},{"level":2,"text":"Cut"},{"level":1,"text":"Tired"}]`
	if printed := string(must(json.Marshal(Status("default", c)))); !strings.Contains(printed, want) {
		t.Errorf("%s is not in %s", want, printed)
	}
}
