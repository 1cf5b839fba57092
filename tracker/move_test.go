package tracker

import (
	"reflect"
	"testing"

	"github.com/fitd-cli/fitd/roller"
)

func TestEveryKindOfRollHasAMove(t *testing.T) {
	moves := map[Kind]Move{
		ActionRoll:  Action{Base: dice(1)},
		ThreatRoll:  Threat{Action: Action{Base: dice(1)}, Threats: 2},
		GroupRoll:   Group{Base: dice(1), With: []Member{{Dice: 1}}},
		ResistRoll:  Resist{Base: dice(1)},
		ViceRoll:    Vice{},
		FortuneRoll: Fortune{Pool: 1},
	}
	rolled := map[Kind]bool{}
	for id, game := range Games() {
		for _, kind := range game.rolls() {
			e, err := soloIn(game).Roll(moves[kind], Dice{Seed: roller.Seed("1"), Number: 1})
			if err != nil {
				t.Errorf("%s, %s roll: %v", id, kind, err)
				continue
			}
			same(t, string(kind)+" <nil> <nil>", e.Kind, e.Validate(), e.Audit())
			rolled[kind] = true
		}
	}
	for _, kind := range RollKinds() {
		if !rolled[kind] {
			t.Errorf("no built-in game made a %s roll", kind)
		}
	}
}

func TestANegativePoolStaysNegativeUntilEveryModifierIsIn(t *testing.T) {
	c, less := crew(Blades(), 0), must(ParseBase("−1"))
	for _, move := range []Move{
		Action{Base: less, Boosts: Boosts{Push: true}}, Resist{Base: less, Bonus: 1}, Vice{Pool: &less.Pool, Bonus: 1},
		Fortune{Pool: less.Pool, Push: true}, Group{Base: less, Bonus: 1},
	} {
		same(t, "0d", must(c.Pool(move)))
	}
	group := Group{Base: dice(1), With: []Member{{Dice: -1, Boosts: Boosts{Bargain: true}}}}
	same(t, "0d", must(c.Preview(group)).Throws[1].Pool)
}

func TestCasesThatPlayersReported(t *testing.T) {
	for name, c := range map[string]struct {
		stress Stress
		move   Move
		faces  string
		want   string // outcome, stress, traumas, overindulged
	}{
		"pushed Prowl":             {0, Action{Base: prowl, Boosts: Boosts{Push: true}}, "642", "success 2 0 false"},
		"0d takes the lower":       {0, Action{Base: dice(0)}, "62", "bad 0 0 false"},
		"0d resist is no critical": {3, Resist{Base: dice(0)}, "66", "success 3 0 false"},
		"1d less 2d is 0d":         {0, Fortune{Pool: 1, Bonus: -2, Reading: Engagement}, "54", "partial 0 0 false"},
		"a critical clears 1":      {3, Resist{Base: prowess}, "66", "critical 2 0 false"},
		"but not below 0":          {0, Resist{Base: prowess}, "66", "critical 0 0 false"},
		"the last box is trauma":   {6, Resist{Base: prowess}, "31", "bad 0 1 false"},
		"excess stress is lost":    {8, Resist{Base: prowess}, "11", "bad 0 1 false"},
		"the roll still stands":    {7, Action{Base: prowl, Boosts: Boosts{Push: true}}, "661", "critical 0 1 false"},
		"both pushes cost 4":       {0, Action{Base: prowl, Boosts: Boosts{Push: true, PushEffect: true}}, "111", "bad 4 0 false"},
		"vice to exactly 0":        {4, Vice{Bonus: 1}, "41", "partial 0 0 false"},
		"vice past 0":              {4, Vice{Bonus: 1}, "51", "partial 0 0 true"},
		"a critical vice is a 6":   {8, Vice{Bonus: 1}, "66", "critical 2 0 false"},
		"6s apart are no critical": {0, Group{Base: dice(1), With: []Member{{Dice: 1}, {Dice: 0}}}, "6/6/63", "success 1 0 false"},
		"unless Synchronized":      {0, Group{Base: dice(1), With: []Member{{Dice: 1}}, Synchronized: true}, "6/6", "critical 0 0 false"},
		"a leader can take trauma": {7, Group{Base: dice(1), With: []Member{{Dice: 1}}}, "1/3", "bad 0 1 false"},
		"modifiers come before 0d": {0, Action{Base: dice(0), Bonus: -1, Boosts: Boosts{Bargain: true}}, "61", "bad 0 0 false"},
	} {
		t.Run(name, func(t *testing.T) {
			campaign := crew(Blades(), c.stress)
			roll := campaign.show(c.move, c.faces).Roll
			same(t, c.want, roll.Outcome, campaign.sheet("").Stress, len(campaign.sheet("").Traumas), roll.Overindulged)
		})
	}
}

func TestEveryDieHasASource(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.SetCharacter("", rated("prowl", 5)))
	p := must(c.Preview(Action{Base: prowl, Boosts: Boosts{Push: true, Assist: true}}))
	same(t, "7d [{Prowl 5} {push 1} {assist 1}]", p.Pool(), p.Sources)
}

func TestAHelperPaysAndCanTakeTrauma(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.SetStress("vey", 8))
	helped := Action{Base: prowl, Boosts: Boosts{Helper: "V"}}
	same(t, "true", must(c.Preview(helped)).UpFront[1].Trauma)
	c.show(helped, "123")
	same(t, "0 1 0", c.sheet("vey").Stress, len(c.sheet("vey").Traumas), c.sheet("silas").Stress)
}

func TestARefusedRollChangesNothing(t *testing.T) {
	pushed := Action{Base: prowl, Boosts: Boosts{Push: true}}
	for _, c := range []struct {
		move        Move
		faces, want string
	}{
		{pushed, "640", "not 0"},
		{pushed, "647", "not 7"},
		{pushed, "64", "3d needs 3 dice"},
		{Action{Base: prowl, Boosts: Boosts{Push: true, Bargain: true}}, "1111", "not both"},
		{Action{Base: prowl, Boosts: Boosts{Helper: "silas"}}, "111", "cannot assist"},
		{Action{Base: Base{Trait: "s"}}, "1", "Study, Survey, Skirmish or Sway"},
		{Action{Base: dice(30), Bonus: 1}, "1", "limit of 30"},
		{Action{Base: prowl, Harm: []HarmLevel{2}}, "1", "no level 2 harm"},
		{Action{Base: prowl, Clock: "vault"}, "11", "no clock"},
		{Group{Base: prowl, With: []Member{{Who: "vey"}, {Who: "VEY"}}}, "1", "already in the group"},
		{Group{Base: prowl, With: make([]Member, 12)}, "1", "limit of 1 to 12"},
		{Fortune{Reading: Heat, Clock: "vault"}, "11", "only the project"},
	} {
		campaign := crew(Blades(), 4)
		refused(t, c.want, errorOf(campaign.Roll(c.move, Dice{Typed: c.faces})))
		if !reflect.DeepEqual(campaign, crew(Blades(), 4)) {
			t.Errorf("%+v changed the sheets", c.move)
		}
	}
}
