package tracker

import (
	"testing"

	"github.com/fitd-cli/fitd/roller"
)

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

func TestResistanceOdds(t *testing.T) {
	c := crew(Blades(), 0)
	for pool, mean := range []string{"125/36", "5/2", "3/2", "209/216"} {
		same(t, mean, must(c.Preview(Resist{Base: dice(roller.Pool(pool))})).Odds.MeanCost)
	}
	for boxes, trauma := range map[Stress]string{9: "1/4", 10: "1/9", 12: "0"} {
		same(t, trauma, must(must(c.Suppose("", 6, boxes)).Preview(Resist{Base: prowess})).Odds.Trauma)
	}
}
