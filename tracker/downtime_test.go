package tracker

import (
	"fmt"
	"testing"
	"time"
)

func (c *Campaign) counted(name Name) int { return must(c.FindCount("", name)).Value }

func TestHeatCarriesIntoWanted(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.SetCount("", "heat", 7))
	must(c.AddCount("", "he", 4))
	same(t, "2 1", c.counted("heat"), c.counted("wanted"))
	must(c.AddCount("", "heat", 45))
	same(t, "2 4", c.counted("heat"), c.counted("wanted"))
	must(c.AddCount("", "heat", -5))
	same(t, "0", c.counted("heat"))
	refused(t, "limit of 0 to 4", errorOf(c.AddCount("", "wanted", 1)))
	refused(t, "limit of 0 to 9999", errorOf(c.SetCount("", "coin", 10000)))
	refused(t, "choose tier, heat", errorOf(c.AddCount("", "turf", 1)))
}

func TestAFullXPTrackIsAnAdvance(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.SetCount("", "prowess", 5))
	same(t, "[{count Silas prowess-xp 1 5 0 1} {advance Silas prowess-xp 1 0 0 0}]", c.show(desperateProwl, "11").Changes)
	must(c.AddCount("", "playbook-xp", 10))
	same(t, "2 0", c.counted("playbook-xp"), must(c.FindCount("vey", "playbook-xp")).Value)
}

func TestTryingRollsLeavesTheSheetBlank(t *testing.T) {
	c := NewCampaign(Blades())
	c.show(desperateProwl, "11")
	same(t, "[] []", c.show(Fortune{Pool: 1, Reading: Heat}, "6").Changes, c.show(Vice{}, "11").Changes)
	same(t, "true", c.Blank())
}

func TestATraumaFromStressSatisfiesTheVice(t *testing.T) {
	for between, want := range map[string]string{"": "0", "downtime": "0", "vice": "1", "score": "1", "skip": "1"} {
		c := crew(Blades(), 8)
		must(c.MarkStress("", 1))
		switch between {
		case "downtime":
			must(c.StartDowntime())
		case "vice":
			c.show(Vice{}, "1")
		case "score":
			must(c.StartScore())
		case "skip":
			must(c.SkipVice(""))
		}
		same(t, want, must(c.SkipVice("")).Marks[0].Cost)
	}
}

func TestIncarceration(t *testing.T) {
	prison := Fortune{Trait: "tier", Reading: Incarceration}
	c := crew(Blades(), 3)
	must(c.AddCount("", "heat", 23))
	same(t, "3/4", must(c.Preview(prison)).Odds.Trauma)
	c.show(prison, "36")
	ch := c.sheet("")
	same(t, "0 1 1 3 false", c.counted("heat"), c.counted("wanted"), len(ch.Traumas), ch.Stress, ch.Sated)
	must(c.SetCount("", "tier", 2))
	c.show(prison, "66")
	same(t, "0 3", c.counted("wanted"), c.counted("rep"))
}

func TestEntanglementsFollowHeat(t *testing.T) {
	c := crew(Blades(), 0)
	for heat, want := range map[int]string{0: "Cooperation", 3: "Cooperation", 4: "Show of Force", 5: "Show of Force", 6: "Arrest"} {
		must(c.SetCount("", "heat", heat))
		same(t, want, must(c.Preview(Fortune{Trait: "wanted", Reading: "ent"})).Entanglements[2])
	}
	same(t, "engagement wanted", must(c.Preview(Fortune{Reading: "en"})).Reading, c.Game.UsualTrait(Entanglement))
}

func TestCoinRaisesTheLatestDowntimeRoll(t *testing.T) {
	c := crew(Blades(), 0)
	refused(t, "no roll to raise", errorOf(c.Raise("")))
	must(c.TakeHarm("", Moderate, "Cut"))
	must(c.AddClock("Elixir", 8))
	c.show(Fortune{Who: "vey", Pool: 1, Reading: Project, Clock: "elixir"}, "1")
	c.show(Fortune{Pool: 1, Reading: Recovery}, "6")
	refused(t, "no coin", errorOf(c.Raise("")))
	must(c.SetCount("", "coin", 4))
	must(c.Raise(""))
	same(t, "[{1 Cut}] 1 3", c.sheet("").Harm, c.sheet("").Healing, c.counted("coin"))
	refused(t, "already a critical", errorOf(c.Raise("")))

	must(c.SetClock("elixir", Clock{Name: "Tonic", Segments: 8}))
	must(c.Raise("vey"))
	same(t, "3", must(c.Raise("vey")).Tick.After)
	must(c.StartScore())
	refused(t, "no roll to raise", errorOf(c.Raise("vey")))
}

func TestTreatment(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.SetCharacter("vey", rated("tinker", 3)))
	var got []any
	for _, f := range []Fortune{{Pool: 2, Treatment: "no"}, {Pool: 2, Treatment: "self"}, {Trait: "tinker", Healer: "vey"}} {
		p := must(c.Preview(f))
		got = append(got, p.Pool(), p.Odds.MeanCost)
	}
	same(t, "0d 1 2d 2 3d 0", got...)
	refused(t, "only the recovery", errorOf(c.Preview(Fortune{Reading: Heat, Treatment: "self"})))
}

func TestOverindulging(t *testing.T) {
	for choice, want := range map[Name]string{"trouble": "0 2 1", "brag": "2 1 1", "lost": "0 1 0", "tapped": "0 1 1"} {
		c := crew(Blades(), 1)
		must(c.TakeHarm("", Severe, "Leg"))
		must(c.StartDowntime())
		refused(t, "has not overindulged", errorOf(c.Overindulge("", choice)))
		c.show(Vice{}, "2")
		must(c.Overindulge("", choice))
		same(t, want, c.counted("heat"), c.EntanglementsDue, len(c.sheet("").Harm))
		refused(t, "has not overindulged", errorOf(c.Overindulge("", choice)))
	}
}

func TestActivitiesAreCountedAndNeverRefused(t *testing.T) {
	c := crew(Blades(), 8)
	c.show(Vice{}, "1")
	must(c.StartDowntime())
	c.show(Vice{}, "1")
	c.show(Fortune{Pool: 1, Reading: Gather}, "1")
	c.show(Fortune{Pool: 1, Reading: Asset}, "1")
	must(c.Train("", "playbook", 1))
	same(t, "[vice asset train] 1", c.sheet("").Activities, c.counted("playbook-xp"))
	must(c.StartDowntime())
	same(t, "[]", c.sheet("").Activities)
}

func TestPhasesRestoreArmor(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.Face("", Consequence{Armor: Armors()}))
	must(c.StartDowntime())
	same(t, "[armor heavy]", c.sheet("").SpentArmor)
	must(c.StartScore())
	same(t, "[] score", c.sheet("").SpentArmor, c.Phase)
}

func TestFinishingWithinSeveralDowntimeRolls(t *testing.T) {
	// One die gives 1, 2 or 3 ticks, at 1/2, 1/3 and 1/6. Two rolls fall short
	// of 4 with 1+1, 1+2 or 2+1, which is 7/12; three only with 1+1+1.
	c := crew(Blades(), 0)
	must(c.AddClock("Elixir", 4))
	same(t, "[0 5/12 7/8 1]", must(c.Repeat(Fortune{Pool: 1, Reading: Project, Clock: "e"}, 4)).Filled)
	must(c.TakeHarm("", Moderate, "Cut"))
	// Level 2 harm takes 8 ticks: 3+3+3, or 3+3+2 in any order.
	run := must(c.Repeat(Fortune{Pool: 1, Reading: Recovery}, 3))
	same(t, "[0 5/12 7/8] [0 0 7/216]", run.Filled, run.Healed)
}

func TestClocksCanBeChanged(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.NewClock(Clock{Name: " Alarm ", Segments: 8, Danger: true}))
	must(c.AddClock("Vault", 4))
	must(c.TickClock("alarm", 6))
	e := must(c.SetClock("al", Clock{Name: "Bells", Segments: 4, Secret: true}))
	same(t, "Alarm {Bells 4 4 0 false true}", e.Subject, c.Clocks[0])
	refused(t, "already taken", errorOf(c.SetClock("bells", Clock{Name: "VAULT", Segments: 4})))

	must(c.TickHealing("", 3))
	same(t, "0 <nil>", must(c.TickHealing("", -5)).Tick.After, must(c.TickHealing("", -1)).Audit())
}

func recount(events ...Event) Recap {
	return Recount(mapped(events, func(e Event) Entry { return Entry{Event: e, Time: time.Unix(1, 0)} }))
}

func TestANameUsedAgainIsAnotherTally(t *testing.T) {
	c := crew(Blades(), 0)
	r := recount(
		must(c.MarkStress("vey", 1)), must(c.RemoveCharacter("vey")), must(c.RenameCharacter("silas", "Vey")),
		must(c.Flashback("vey", 2)), must(c.RenameCharacter("vey", "Crane")), must(c.AddCharacter("Vey")),
		must(c.MarkStress("vey", 3)),
	)
	same(t, "[Vey1 Crane2 Vey3]", mapped(r.Characters, func(t Tally) string { return fmt.Sprint(t.Name, t.Payments[0].Stress) }))
}

func TestTheRecapKeepsHarmClocksAndCounters(t *testing.T) {
	c := crew(Blades(), 0)
	r := recount(
		c.show(Fortune{Pool: 1, Reading: Engagement}, "4"),
		must(c.AddClock("Vault", 6)), c.show(Action{Base: prowl, Stakes: Stakes{Position: Desperate}, Clock: "v"}, "41"),
		must(c.SetClock("vault", Clock{Name: "Safe", Segments: 6})), must(c.TickClock("safe", 1)),
		c.show(Resist{Base: prowess, Against: &Consequence{Harm: Harm{Severe, "Shot"}}}, "61"),
		must(c.AddCount("", "heat", 4)), c.show(Fortune{Pool: 1, Reading: Heat}, "1"),
	)
	safe, heat, silas := r.Clocks[0], r.Counts[0], r.Characters[0]
	same(t, "partial 1 Safe 0 3", r.Turns[0].Roll.Outcome, len(r.Clocks), safe.Clock, safe.Before, safe.After)
	same(t, "heat 0 3 [{2 Shot}] prowess-xp", heat.Subject, heat.Before, heat.After, silas.Harm, silas.Counts[0].Subject)
}
