package tracker

import (
	"fmt"
	"testing"
)

func TestTraumaIsNamedLaterAndTheLastRetires(t *testing.T) {
	c := crew(Blades(), 8)
	must(c.MarkStress("", 1))
	for _, name := range []string{"Morose", "hau", "COLD"} {
		must(c.AddTrauma("", name))
	}
	same(t, "0", must(c.SkipVice("")).Marks[0].Cost) // the trauma satisfied the vice
	same(t, "[Morose Haunted Cold] 3", c.sheet("").Traumas, must(c.SkipVice("")).Marks[0].After)
	same(t, "true", must(c.MarkStress("", 6)).Marks[0].Retires)
	refused(t, "has retired", errorOf(c.Preview(Action{Base: prowl})))
	refused(t, "has retired", errorOf(c.Preview(Action{Who: "vey", Boosts: Boosts{Helper: "silas"}})))
	must(c.Preview(Fortune{Pool: 2}))
	must(c.RemoveTrauma("", "mor"))
	same(t, "false true", c.sheet("").Retired(), c.sheet("").Unnamed())
}

func TestHarmMovesUpFromAFullRow(t *testing.T) {
	c := crew(Blades(), 0)
	var levels []HarmLevel
	for range 6 {
		levels = append(levels, must(c.TakeHarm("", Lesser, "Bruise")).Level)
	}
	same(t, "[1 1 2 2 3 4] true", levels, c.sheet("").Dead())
	refused(t, "fatal harm", errorOf(c.Preview(Vice{})))
	must(c.RemoveHarm("", Fatal, ""))
	same(t, "false", c.sheet("").Dead())
}

func TestHarmPenalties(t *testing.T) {
	c := crew(Blades(), 0)
	for _, level := range []HarmLevel{1, 2, 2, 3} {
		must(c.TakeHarm("", level, "Hurt"))
	}
	preview := func(b Boosts, rows ...HarmLevel) string {
		p := must(c.Preview(Action{Base: prowl, Boosts: b, Harm: rows}))
		return fmt.Sprint(p.Pool(), " ", p.Effect, " ", p.UpFront[0].Cost)
	}
	same(t, "2d standard 0", preview(Boosts{}))
	same(t, "1d standard 0", preview(Boosts{}, 2, 2))
	same(t, "1d limited 0", preview(Boosts{}, 1, 2))
	same(t, "3d standard 0", preview(Boosts{Assist: true}, 3))
	same(t, "2d standard 2", preview(Boosts{PushToAct: true}, 3))
	same(t, "3d standard 4", preview(Boosts{PushToAct: true, Push: true}, 3))
	refused(t, "needs an assist", errorOf(c.Preview(Action{Base: prowl, Harm: []HarmLevel{3}})))
}

func TestHealing(t *testing.T) {
	c, recovery := crew(Blades(), 0), Fortune{Pool: 2, Reading: Recovery}
	for level, text := range []string{"Bruise", "Cut", "Broken leg"} {
		must(c.TakeHarm("", HarmLevel(level+1), text))
	}
	c.show(recovery, "66")
	same(t, "[{1 Cut} {2 Broken leg}] 1", c.sheet("").Harm, c.sheet("").Healing)
	must(c.TakeHarm("", Severe, "Stab"))
	same(t, "0", c.sheet("").Healing)
	c.show(recovery, "61")
	c.show(recovery, "66") // 3 + 5 fills the clock twice
	same(t, "[{1 Stab}] 0", c.sheet("").Harm, c.sheet("").Healing)
}

func TestArmorIsSpentOnceAndRestoredTogether(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.SpendArmor("", ""))
	must(c.SpendArmor("vey", "SP"))
	refused(t, "already spent", errorOf(c.SpendArmor("", "armor")))
	same(t, "[armor] [special]", c.sheet("").SpentArmor, c.sheet("vey").SpentArmor)
	must(c.RestoreCrewArmor())
	same(t, "[] []", c.sheet("").SpentArmor, c.sheet("vey").SpentArmor)
}

func TestTheBlankCharacterIsReplacedOnlyWhileBlank(t *testing.T) {
	c := NewCampaign(Blades())
	must(c.AddCharacter("Silas"))
	same(t, "[Silas]", c.Names())
	must(c.RemoveCharacter("si"))
	must(c.MarkStress("", 1))
	must(c.AddCharacter("Vey"))
	same(t, "[Scoundrel Vey] Vey", c.Names(), c.Active)
}

func TestTryingRollsLeavesTheSheetBlank(t *testing.T) {
	c := NewCampaign(Blades())
	c.show(desperateProwl, "11")
	same(t, "[] []", c.show(Fortune{Pool: 1, Reading: Heat}, "6").Changes, c.show(Vice{}, "11").Changes)
	same(t, "true", c.Blank())
}

func TestDeadlyHarmIsTheLeastThatKills(t *testing.T) {
	c := NewCampaign(Blades())
	for _, next := range []HarmLevel{1, 3, 2, 2, 1} {
		must(c.TakeHarm("", next, "Cut"))
		for level := Lesser; level <= Fatal; level++ {
			trial := c
			must(trial.TakeHarm("", level, "More"))
			if deadly := c.Characters[0].DeadlyHarm(); trial.Characters[0].Dead() != (level >= deadly) {
				t.Errorf("with %v, level %d is said to be the least that kills; not so at %d",
					c.Characters[0].Harm, deadly, level)
			}
		}
	}
}

func TestOverflowHoldsTheLastBox(t *testing.T) {
	c := crew(hack(), 3)
	c.show(Action{Base: prowl, Boosts: Boosts{Push: true}}, "111")
	same(t, "6 0", c.sheet("").Stress, len(c.sheet("").Traumas))
	must(c.MarkStress("", 1))
	same(t, "0 1", c.sheet("").Stress, len(c.sheet("").Traumas))
}
