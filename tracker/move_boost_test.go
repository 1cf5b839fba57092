package tracker

import (
	"reflect"
	"slices"
	"testing"
)

func TestEveryBoostHasOneRow(t *testing.T) {
	var boosts Boosts
	for field, value := range reflect.ValueOf(&boosts).Elem().Fields() {
		isOn, isBoost := value.Addr().Interface().(*bool)
		rows := slices.DeleteFunc(AllBoosts(), func(boost Boost) bool { return boost.In(&boosts) != isOn })
		if isBoost && len(rows) != 1 {
			t.Errorf("%s has %d rows in AllBoosts", field.Name, len(rows))
		}
	}
}

func TestABoostsDiceCountWhereverItIsTaken(t *testing.T) {
	c := crew(Blades(), 4)
	for _, boost := range AllBoosts() {
		if boost.Dice == 0 {
			continue
		}
		var boosts Boosts
		*boost.In(&boosts) = true
		action := Action{Base: prowl, Boosts: boosts}
		alone := must(c.Preview(action))
		if want := (Source{Name(boost.Name), boost.Dice}); int(alone.Pool()) != 2+boost.Dice || alone.Sources[1] != want || want.IsAbility() {
			t.Errorf("%s makes Prowl 2 %v, from %v", boost.Name, alone.Pool(), alone.Sources)
		}
		group := must(c.Preview(Group{Base: prowl, With: []Member{{Who: "Vey", Boosts: boosts}}}))
		if got := group.Throws[1].Pool; int(got) != 1+boost.Dice {
			t.Errorf("%s makes a follower's Prowl 1 %v", boost.Name, got)
		}
		if got := must(c.Pool(must(c.Boosted(action, boosts.Way())))); got != alone.Pool() {
			t.Errorf("%s is lost when its own way is tried, which leaves %v", boost.Name, got)
		}
	}
}

func TestAPushGoesOnActingOnlyWhereNothingElseWould(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.TakeHarm("Silas", Severe, "Leg"))
	must(c.TakeHarm("Vey", Severe, "Arm"))
	hurt, push := []HarmLevel{Severe}, Boosts{Push: true}
	action := func(boosts Boosts, harm []HarmLevel) (pool int, cost Stress) {
		p := must(c.Preview(Action{Base: prowl, Boosts: boosts, Harm: harm, PushGoesOnActing: true}))
		return int(p.Pool()), p.UpFront[0].Cost
	}
	for want, test := range map[[2]int]struct {
		boosts Boosts
		harm   []HarmLevel
	}{
		{2, 2}: {push, hurt},
		{3, 2}: {push, nil},
		{4, 2}: {Boosts{Push: true, Assist: true}, hurt},
		{3, 4}: {Boosts{Push: true, PushToAct: true}, hurt},
	} {
		if pool, cost := action(test.boosts, test.harm); want != [2]int{pool, int(cost)} {
			t.Errorf("%+v rolls %dd for %d stress, want %v", test, pool, cost, want)
		}
	}
	group := must(c.Preview(Group{
		Base: prowl, Boosts: Boosts{Push: true, Assist: true}, Harm: hurt, AssistTo: "Vey", PushGoesOnActing: true,
		With: []Member{{Who: "Vey", Boosts: push, Harm: hurt}},
	}))
	same(t, "2d 3d", group.Throws[0].Pool, group.Throws[1].Pool)
}
