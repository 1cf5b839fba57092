package tracker

import (
	"reflect"
	"slices"
	"testing"

	"github.com/fitd-cli/fitd/roller"
)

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

func TestOverflowHoldsTheLastBox(t *testing.T) {
	c := crew(hack(), 3)
	c.show(Action{Base: prowl, Boosts: Boosts{Push: true}}, "111")
	same(t, "6 0", c.sheet("").Stress, len(c.sheet("").Traumas))
	must(c.MarkStress("", 1))
	same(t, "0 1", c.sheet("").Stress, len(c.sheet("").Traumas))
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

func TestEffectTicksAClock(t *testing.T) {
	for _, c := range []struct {
		effect Effect
		push   bool
		want   []int // on a bad, a partial and a critical
	}{
		{"zero", false, []int{0, 0, 1}},
		{"limited", false, []int{0, 1, 2}},
		{"standard", false, []int{0, 2, 3}},
		{"standard", true, []int{0, 3, 5}},
		{"extreme", true, []int{0, 5, 5}},
	} {
		var got []int
		for _, faces := range []string{"13", "14", "66"} {
			campaign := crew(Blades(), 0)
			must(campaign.AddClock("Vault", 8))
			campaign.show(Action{Base: prowl, Stakes: Stakes{Effect: c.effect}, Boosts: Boosts{PushEffect: c.push}, Clock: "v"}, faces)
			got = append(got, campaign.Clocks[0].Filled)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s effect, pushed %t: ticks %v, want %v", c.effect, c.push, got, c.want)
		}
	}
}

func TestAProjectTicksByItsResultAndStopsAtFull(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.AddClock("Elixir", 10))
	var filled []int
	for _, faces := range []string{"12", "52", "62", "66"} {
		filled = append(filled, c.show(Fortune{Pool: 2, Reading: Project, Clock: "e"}, faces).Tick.After)
	}
	same(t, "[1 3 6 10] 5", filled, DowntimeTicks(roller.Critical))
}

func TestSeededGroupTakesDiceInOrder(t *testing.T) {
	event := must(crew(Blades(), 0).Roll(Group{Base: prowl, With: []Member{{Who: "vey"}, {Who: "nock"}}}, Dice{Seed: "42", Number: 2}))
	got := slices.Concat(mapped(event.Roll.Throws, func(t Throw) []roller.Face { return t.Dice })...)
	if want := roller.Seed("42").Roll(2).Throw(5, roller.D6); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
