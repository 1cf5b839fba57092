package tracker

import "testing"

func TestSpecialArmorMeetsAConsequenceThroughAnAbility(t *testing.T) {
	poison, ticks := Consequence{Harm: Harm{Severe, "Poisoned"}}, Consequence{Clock: "Alarm", Ticks: 3}
	with := func(q Consequence, change func(*Consequence)) Consequence {
		change(&q)
		return q
	}
	forVey := with(poison, func(q *Consequence) { q.For = "vey" })
	for _, c := range []struct {
		abilities []Name
		q         Consequence
		want      string // the ability, Silas's harm, Vey's, the ticks, and how many warnings
	}{
		{[]Name{"Fortitude"}, poison, "Fortitude [] [] 0 0"},
		{[]Name{"Focused"}, poison, "Focused [] [] 0 0"},
		{[]Name{"Shadow"}, ticks, "Shadow [] [] 0 0"},
		{[]Name{"Subterfuge"}, ticks, "Subterfuge [] [] 0 0"},
		{[]Name{"Battleborn"}, poison, "Battleborn [{2 Poisoned}] [] 0 0"},
		{[]Name{"Battleborn"}, ticks, "[] [] 2 1"},
		{[]Name{"Warded"}, ticks, "Warded [] [] 2 0"},
		{[]Name{"Warded"}, with(ticks, func(q *Consequence) { q.Avoid = true }), "Warded [] [] 0 0"},
		{[]Name{"Mastermind"}, forVey, "Mastermind [] [{2 Poisoned}] 0 0"},
		{[]Name{"Mastermind"}, with(forVey, func(q *Consequence) { q.Avoid = true }), "Mastermind [] [] 0 0"},
		{[]Name{"Mastermind"}, poison, "[{2 Poisoned}] [] 0 1"},
		{[]Name{"Battleborn", "Fortitude"}, poison, "Fortitude [] [] 0 0"},
		{[]Name{"Battleborn", "Fortitude"}, with(poison, func(q *Consequence) { q.Ability = "bat" }), "Battleborn [{2 Poisoned}] [] 0 0"},
		{nil, poison, "[{2 Poisoned}] [] 0 1"},
	} {
		campaign := crew(Blades(), 0).learn("", c.abilities...)
		must(campaign.AddClock("Alarm", 6))
		c.q.Armor = []Armor{SpecialArmor}
		e := must(campaign.Face("", c.q))
		same(t, c.want, e.Consequence.Ability, campaign.sheet("").Harm, campaign.sheet("vey").Harm, e.Tick.After, len(e.Warnings))
		same(t, "[special]", campaign.sheet("").SpentArmor)
	}
}

func TestNamingADefenseSpendsSpecialArmor(t *testing.T) {
	c := crew(Blades(), 0).learn("", "Battleborn", "Shadow")
	must(c.AddClock("Alarm", 6))
	refused(t, "choose Shadow", errorOf(c.Face("", Consequence{Clock: "Alarm", Ticks: 2, Ability: "Battleborn"})))
	c.show(using(Resist{Base: prowess, Against: &Consequence{Harm: Harm{Severe, "Shot"}}}, "Battleborn"), "61")
	same(t, "[{1 Shot}] [special]", c.sheet("").Harm, c.sheet("").SpentArmor)
	refused(t, "already spent", errorOf(c.Face("", Consequence{Ability: "Shadow"})))
}
