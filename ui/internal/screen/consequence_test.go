package screen

import (
	"fmt"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
)

func TestResistingTakesTwoKeysAndTraumaDoesNotBlockPlay(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("p").throw("421").press("r")
	p.sees("Silas resists with / Prowess", "› Resist 2d 1.5 25.0%!", "Vey instead 1d 2.5 0%")
	p.throw("31").sees("6 → TRAUMA", "Silas has a new trauma", "[Action]").saved("Silas", 0)
	p.press("enter").sees("Silas rolls Prowl 2d")
	p.answer("t", "Morose").seesNo("new trauma").reopen().sees("Trauma 1/4 Morose")
}

func TestABadControlledRollLeavesNothingToResist(t *testing.T) {
	t.Parallel()
	sitDown(t).crew().press("o o").throw("11").seesNo("r consequence").press("r").sees("had no consequence")
}

func TestWhatIsLeftOfHarmIsMarkedInTheSameStep(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().throw("41").answer("r H", "Stabbed").
		sees("Level 2", "Resist 2d 1.5 2.8% harm 1", "Take it 0 0% harm 2")
	p.throw("41").saved("Silas", 6).sees("Harm 1 Stabbed").press("u").saved("Silas", 4).seesNo("│ Harm 1")
}

func TestArmorProtectionAndTakingIt(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string]string{
		"! enter":         "4 [{2 Shot}] [armor] 0 []",
		"! @ enter":       "4 [{1 Shot}] [armor heavy] 0 []",
		"! T d 61 enter":  "4 [{1 Shot}] [armor] 0 []",
		"T enter":         "4 [{3 Shot}] [] 0 []",
		"v d 41 enter":    "6 [] [] 0 []",
		"a d 4 enter":     "4 [] [] 2 [{2 Shot}]",
		"o o o T enter":   "4 [{2 Shot}] [] 0 []",
		"! ! d 61 enter":  "4 [{2 Shot}] [] 0 []",
		"esc r T enter u": "4 [] [] 0 []",
	} {
		p := sitDown(t).crew().throw("41").answer("r H", "3 Shot").press(keys).sees("[Action]")
		silas, vey := p.sheet("Silas"), p.sheet("Vey")
		if got := fmt.Sprint(silas.Stress, silas.Harm, silas.SpentArmor, vey.Stress, vey.Harm); got != want {
			t.Errorf("%s left %s, want %s", keys, got, want)
		}
	}
}

func TestHarmThatWouldKillGetsTheBanner(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().throw("41").answer("H", "3 Leg").answer("r H", "3 Fall").seesNo("! Silas").sees("FATAL")
	p.press("T").sees("! Silas takes FATAL harm").press("T o").sees("! Silas takes FATAL harm even so").press("esc")
	p.answer("H", "3 Fall").sees("! This harm is FATAL to Silas").press("enter n").seesNo("Dead")
	p.answer("H", "3 Fall").press("y").sees("Silas Dead")
}

func TestABoxThatNoLongerAppliesClears(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().press("tab ! enter u !").sees("[x] Armor").press("ctrl+r").seesNo("[x]").sees("! [ ] Heavy")
	p.press("enter").rolled(1)
}

// TestKeyCounts holds each common job to the most keys that it may take.
func TestKeyCounts(t *testing.T) {
	t.Parallel()
	sixClocks := func(p *player) {
		p.press("K esc")
		for i := range 6 {
			p.answer("n", fmt.Sprintf("Job%d 8", i+1))
		}
		p.press("esc")
	}
	for name, job := range map[string]struct {
		before     func(*player)
		keys, name string
		most       int
		sees       string
	}{
		"odds if I push":    {func(*player) {}, "p", "", 1, "› Push 87.5%"},
		"a pushed roll":     {func(*player) {}, "/ p p enter", "", 4, "Silas rolls Prowl 3d"},
		"resisting":         {func(p *player) { p.throw("41") }, "r enter", "", 2, "Silas resists with Prowess"},
		"resisting harm":    {func(p *player) { p.throw("41") }, "r H Cut enter enter", "Cut", 5, "Harm 1 Cut"},
		"ticking danger":    {func(p *player) { p.clocks() }, "K 2 esc", "", 3, "Alarm ◆◆◇◇◇◇ 2/6"},
		"an engagement":     {func(*player) {}, "tab tab tab / 3 enter", "", 6, "Engagement 3d"},
		"the sixth project": {sixClocks, "K ^ p 3 enter esc", "", 7, "Job6 0 →"},
	} {
		t.Run(name, func(t *testing.T) {
			p := sitDown(t).crew()
			job.before(p)
			p.press(job.keys).sees(job.sees, "[Action]")
			if keys := len(keysOf(job.keys)) - len(job.name); keys > job.most {
				t.Errorf("it took %d keys", keys)
			}
		})
	}
}

// TestAScoreAndItsDowntime plays the same evening at every size.
func TestAScoreAndItsDowntime(t *testing.T) {
	t.Parallel()
	for _, size := range [][2]int{{50, 16}, {80, 24}, {120, 40}, {200, 50}} {
		p := sitDown(t).resize(size[0], size[1])
		p.answer("M", "new").answer("", "Crows").press("enter").sees("Now playing Crows (Blades in the Dark)")
		p.recruit("Vey", "010201000112").answer("B", "foresight").recruit("Silas", "100002100100").
			answer("B", "shadow").clocks()

		p.answer(":", "start a score").press("2").throw("41").sees("[Action]", "o Risky")
		p.press("/ p w ! a @").throw("4321").saved("Silas", 0).saved("Vey", 0)
		p.answer("r H", "3 Shot").throw("21").saved("Silas", 4)
		p.press("tab tab").throw("21/6").saved("Silas", 5).press("esc ! o p").throw("21").press("r w T enter")

		p.press("tab tab tab tab D").answer("", "5").answer("", "3").press("enter").sees("First, the entanglement")
		p.throw("44").sees("REPRISALS", "Activity 1 of 2", "/ Vice").throw("6").saved("Silas", 1)
		p.sees("/ Recovery", "Treated by Vey").throw("61").sees("U Raise recovery to 5 healing ticks: 1 of 3 coin").press("U")
		p.sees("Silas is done", "c next player").press("c").sees("/ Heat").throw("41")
		p.answer("/", "vice").throw("3").sees("Vey overindulged").press("@").sees("Everyone is done").press("D").
			sees("Engagement")

		c, silas := p.onDisk().Campaign, p.sheet("Silas")
		got := fmt.Sprint(c.Counters, c.Phase, c.Clocks[0].Filled, c.Clocks[1].Filled, silas.Harm, silas.Healing,
			silas.SpentArmor, silas.Counters)
		if want := "map[coin:2 heat:5]score4 3 [{1 Shot}] 1 [] map[prowess-xp:1]"; got != want {
			t.Errorf("%v: the evening left %s, want %s", size, got, want)
		}
		p.press("R").sees("Recap of Saturday 14 March 2026")
	}
}

func inDowntime(t *testing.T) *player {
	p := sitDown(t).crew().answer("t", "Cold").answer(":", "start downtime")
	return p.press("enter enter enter").throw("11")
}

func TestAProjectRollAsksWhereItsTicksGo(t *testing.T) {
	t.Parallel()
	p := inDowntime(t).answer("/", "project").press("enter").sees("A new project").rolled(1)
	p.press("enter").answer("", "Map 8").sees("w Map").throw("61")
	if clock := p.onDisk().Campaign.Clocks[0]; clock.Filled != 3 {
		t.Errorf("a 6 marked %d ticks, want 3", clock.Filled)
	}
}

func TestAnExtraActivityIsChosenAndNeverStumbledInto(t *testing.T) {
	t.Parallel()
	p := inDowntime(t).throw("1").press("enter").sees("Silas is done")
	p.press("enter").sees("Both free activities are done")
	p.answer("/", "train").sees("pay 1 coin or rep").press("enter")
	if done := p.sheet("Silas").Activities; len(done) != 3 {
		t.Errorf("Silas did %v, want three activities", done)
	}
}

func TestTheNextScoreAsksAboutVice(t *testing.T) {
	t.Parallel()
	inDowntime(t).press("D").sees("Silas skipped vice").press("y").saved("Silas", 5).press("D").sees("Engagement", "1d")
}

func TestTwoScreensRollOneEntanglement(t *testing.T) {
	t.Parallel()
	p := sitDown(t).crew().answer(":", "start downtime").press("enter enter enter")
	p.unheard(func(c *tracker.Campaign) (tracker.Event, error) {
		return c.Roll(tracker.Fortune{Reading: tracker.Entanglement, Trait: "wanted"}, tracker.Dice{Typed: "44"})
	})
	p.burst("enter").settle().sees("just rolled the entanglement").rolled(1)
}

func TestSkippingViceIsHeldBackWhenItsPriceHasChanged(t *testing.T) {
	t.Parallel()
	p := inDowntime(t).press("!").unheard(setStress("Silas", 8))
	p.burst("enter").settle().sees("changed elsewhere").saved("Silas", 8)
}
