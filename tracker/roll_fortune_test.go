package tracker

import (
	"testing"

	"github.com/fitd-cli/fitd/roller"
)

func TestAProjectTicksByItsResultAndStopsAtFull(t *testing.T) {
	c := crew(Blades(), 0)
	must(c.AddClock("Elixir", 10))
	var filled []int
	for _, faces := range []string{"12", "52", "62", "66"} {
		filled = append(filled, c.show(Fortune{Pool: 2, Reading: Project, Clock: "e"}, faces).Tick.After)
	}
	same(t, "[1 3 6 10] 5", filled, DowntimeTicks(roller.Critical))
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
	same(t, "engagement wanted", must(c.Preview(Fortune{Reading: "eng"})).Reading, c.Game.UsualTrait(Entanglement))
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

func TestQualityCountsFromTier(t *testing.T) {
	for outcome, want := range map[roller.Outcome]int{
		roller.Bad: 1, roller.Partial: 2, roller.Success: 3, roller.Critical: 4,
	} {
		if got := Quality(2, outcome); got != want {
			t.Errorf("%s at Tier 2 is quality %d, want %d", outcome, got, want)
		}
	}
}

func TestOnlyAnEntanglementRollBringsOne(t *testing.T) {
	s := Setup{Entanglements: []Name{"a", "b", "c"}}
	for outcome, want := range map[roller.Outcome]Name{
		roller.Bad: "a", roller.Partial: "b", roller.Success: "c", roller.Critical: "c",
	} {
		if got, other := s.Entanglement(outcome), (Setup{}).Entanglement(outcome); got != want || other != "" {
			t.Errorf("%s brings %q, want %q; another roll brings %q", outcome, got, want, other)
		}
	}
}
