package tracker

import (
	"testing"

	"github.com/fitd-cli/fitd/roller"
)

func TestABadControlledRollHasNoConsequence(t *testing.T) {
	controlled := Stakes{Position: Controlled}
	same(t, "1/9", must(crew(Blades(), 6).Preview(Action{Base: prowl, Stakes: controlled})).Odds.TraumaIfResisted)
	o := must(Race{Stakes: controlled, Pool: 2, Segments: 4, Danger: 2}.Odds(1))
	same(t, "473/729 256/729 0", o.Won, o.Tied, o.Lost)
}

func TestANegativePoolStaysNegativeUntilEveryModifierIsIn(t *testing.T) {
	c, less := crew(Blades(), 0), must(ParseBase("−1"))
	for _, move := range []Move{
		Action{Base: less, Boosts: Boosts{Push: true}}, Resist{Base: less, Bonus: 1}, Vice{Pool: &less.Pool, Bonus: 1},
		Fortune{Pool: less.Pool, Push: true}, Group{Base: less, Bonus: 1},
	} {
		same(t, "0d", must(c.Pool(move)))
	}
	group := Group{Base: dice(1), With: []Member{{Dice: -1, Bargain: true}}}
	same(t, "0d", must(c.Preview(group)).Throws[1].Pool)
}

func TestAConsequenceIsOneEvent(t *testing.T) {
	stabbed := Harm{Moderate, "Stabbed"}
	for name, c := range map[string]struct {
		against Consequence
		faces   string // none for no roll
		want    string // stress, harm, armor, Alarm
	}{
		"resisted":           {Consequence{Harm: stabbed}, "41", "4 [{1 Stabbed}] [] 0"},
		"avoided":            {Consequence{Harm: stabbed, Avoid: true}, "41", "4 [] [] 0"},
		"armored":            {Consequence{Harm: Harm{Lesser, "Bruised"}, Armor: []Armor{""}}, "", "2 [] [armor] 0"},
		"ticks resisted":     {Consequence{Clock: "al", Ticks: 3}, "62", "2 [] [] 2"},
		"ticks taken":        {Consequence{Clock: "al", Ticks: 3}, "", "2 [] [] 3"},
		"death resisted":     {Consequence{Harm: Harm{Fatal, "Shot"}}, "61", "2 [{3 Shot}] [] 0"},
		"resisted with both": {Consequence{Harm: Harm{Fatal, "Shot"}, Armor: []Armor{"ar", "h"}}, "61", "2 [{1 Shot}] [armor heavy] 0"},
	} {
		t.Run(name, func(t *testing.T) {
			campaign := crew(Blades(), 2)
			must(campaign.AddClock("Alarm", 6))
			var e Event
			if c.faces == "" {
				e = must(campaign.Face("", c.against))
			} else {
				e = campaign.show(Resist{Base: prowess, Against: &c.against}, c.faces)
			}
			ch := campaign.sheet("")
			same(t, c.want, ch.Stress, ch.Harm, ch.SpentArmor, campaign.Clocks[0].Filled)
			same(t, "<nil> <nil>", e.Validate(), e.Audit())
		})
	}
}

func TestAProtectorFacesItInstead(t *testing.T) {
	c := crew(Blades(), 2)
	c.show(Resist{Who: "vey", Base: prowess, Against: &Consequence{For: "silas", Harm: Harm{Moderate, "Cut"}}}, "3")
	same(t, "3 [{1 Cut}] 2 []", c.sheet("vey").Stress, c.sheet("vey").Harm, c.sheet("").Stress, c.sheet("").Harm)
}

func TestASecondLevelThreeHarmShowsInThePreview(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.TakeHarm("", Severe, "Leg"))
	p := must(c.Preview(Resist{Base: prowess, Against: &Consequence{Harm: Harm{Fatal, "Fall"}}}))
	same(t, "true false", p.Changes[0].Kills(), c.sheet("").Dead())
}

func TestAWrongConsequenceIsRefused(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.AddClock("Alarm", 6))
	must(c.SpendArmor("", HeavyArmor))
	for want, against := range map[string]Consequence{
		"not both":          {Harm: Harm{Lesser, "Cut"}, Clock: "Alarm", Ticks: 1},
		"how many ticks":    {Clock: "Alarm"},
		"which clock":       {Ticks: 2},
		"limit of 1 to 4":   {Harm: Harm{5, "Cut"}},
		"cannot be empty":   {Harm: Harm{Level: Lesser}},
		"already spent":     {Armor: []Armor{HeavyArmor}},
		"only once":         {Armor: []Armor{"", PlainArmor}},
		"only by resisting": {Avoid: true},
		"themselves":        {For: "silas"},
	} {
		refused(t, want, errorOf(c.Face("", against)))
	}
}

func TestEachMemberOfAGroupPaysTheirOwn(t *testing.T) {
	c := crew(Blades(), 1)
	must(c.AddCharacter("Quill"))
	must(c.TakeHarm("nock", Moderate, "Cut"))
	group := Group{
		Who: "silas", Base: prowl, Stakes: Stakes{Position: Desperate}, Boosts: Boosts{Push: true, Helper: "quill"}, AssistTo: "nock",
		With: []Member{{Who: "vey", Push: true}, {Who: "nock", Dice: 1, Bargain: true, Harm: [Fatal]bool{Moderate: true}}},
	}
	e := c.show(group, "123/45/33")
	stress := mapped(c.Characters, func(ch Character) Stress { return ch.Stress })
	xp := mapped(c.Characters, func(ch Character) int { return ch.Counters["prowess-xp"] })
	same(t, "[2 0 5 1] [1 1 1 0] Quill", stress, xp, e.Roll.Assistant())
	same(t, "[{Prowl 0} {bargain 1} {assist 1} {harm -1} {other 1}]", e.Roll.Throws[2].Sources)
	same(t, "<nil> <nil>", e.Validate(), e.Audit())

	group.Helper = "vey"
	refused(t, "outside it", errorOf(c.Preview(group)))
	group.Helper, group.AssistTo = "quill", "quill"
	refused(t, "not in the group", errorOf(c.Preview(group)))
}

func TestALeaderPaysForBadRollsAfterTheirOwnPush(t *testing.T) {
	c := crew(Blades(), 7)
	e := c.show(Group{Base: prowl, Boosts: Boosts{Push: true}, With: []Member{{Who: "vey"}}}, "611/1")
	same(t, "1 1 2 <nil>", c.sheet("").Stress, len(c.sheet("").Traumas), len(e.Marks), e.Audit())
}

func TestAMembersLesserHarmCountsOnlyWithTheirRoll(t *testing.T) {
	var got []Effect
	for _, faces := range []string{"11/4", "41/5", "61/4", "41/6"} {
		c := crew(Blades(), 0)
		must(c.TakeHarm("vey", Lesser, "Bruise"))
		got = append(got, c.show(Group{Base: prowl, With: []Member{{Who: "vey", Harm: [Fatal]bool{Lesser: true}}}}, faces).Roll.Effect)
	}
	same(t, "[limited standard standard limited]", got)
}

func TestASetUpIsOfferedUntilDismissedOrThePhaseEnds(t *testing.T) {
	c := crew(Blades(), 0)
	follow := Using{desperateProwl, []Box{{"vey", SetUpBox}}}
	c.show(Action{Who: "vey", Base: prowl, SetUp: "pos"}, "3")
	refused(t, "set nothing up", errorOf(c.Preview(follow)))
	c.show(Action{Who: "vey", Base: prowl, SetUp: "pos"}, "4")
	e := c.show(follow, "11")
	same(t, "risky []", e.Roll.Position, e.Changes) // no longer desperate, so no XP
	same(t, "1 0", len(must(c.Offers(Group{Base: prowl}))), len(must(c.Offers(Action{Who: "vey"}))))

	c.show(Action{Who: "vey", Base: prowl, SetUp: SetUpEffect}, "6")
	same(t, "great", must(c.Preview(follow)).Effect)
	dismissed := *c
	must(dismissed.DismissSetUp("vey"))
	must(c.StartDowntime())
	same(t, "0 0", len(must(dismissed.Offers(Action{}))), len(must(c.Offers(Action{}))))
}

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
