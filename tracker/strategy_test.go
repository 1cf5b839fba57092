package tracker

import (
	"math"
	"testing"

	"github.com/fitd-cli/fitd/roller"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9) {
		t.Errorf("%s: got %.12f, want %.12f", what, got, want)
	}
}

// bareAction rolls and resists with plain numbers of dice.
func bareAction(pool, resist roller.Pool, position Position, effect Effect) Action {
	return Action{Base: dice(pool), Stakes: Stakes{position, effect}, ResistWith: &Base{Pool: resist}}
}

func winWith(c *Campaign, contest Contest, boosts Boosts) float64 {
	return must(must(c.Solve(contest)).Win(must(c.Boosted(contest.Move, boosts))))
}

func TestStrategyHasTheValuesOfTheManual(t *testing.T) {
	options := []Boosts{{}, {Push: true}, {PushEffect: true}, {Push: true, PushEffect: true}, {Bargain: true}}
	risky := bareAction(2, 2, Risky, Standard)
	for name, test := range map[string]struct {
		contest Contest
		stress  Stress
		wins    []float64
		best    Boosts
	}{
		"risky": {
			Contest{risky, 8, 6, false}, 4,
			[]float64{0.601118296, 0.508819637, 0.518284416, 0.398031060, 0.655825674}, Boosts{},
		},
		"avoiding": {
			Contest{risky, 8, 6, true}, 4,
			[]float64{0.767525195, 0.616316847, 0.595250640, 0.424040953, 0.802027389}, Boosts{},
		},
		"desperate": {
			Contest{bareAction(2, 3, Desperate, "limited"), 4, 4, false}, 3,
			[]float64{0.269200520, 0.254520825, 0.387270662, 0.260381540, 0.335028438}, Boosts{PushEffect: true},
		},
		"controlled": {
			Contest{bareAction(1, 1, Controlled, Standard), 4, 2, false}, 6,
			[]float64{0.777777778, 0.660493827, 0.629629630, 0, 0.796296296}, Boosts{},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := crew(Blades(), test.stress)
			for i, boosts := range options {
				near(t, "win", winWith(c, test.contest, boosts), test.wins[i])
			}
			if best := must(c.Solve(test.contest)).Best(); best != test.best {
				t.Errorf("the best is %+v, want %+v", best, test.best)
			}
		})
	}

	strategy := must(crew(Blades(), 4).Solve(Contest{risky, 8, 6, false}))
	take, resisted, err := strategy.Facing(2, nil)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "taking 2 ticks", take, 0.363599433)
	near(t, "resisting them", resisted, 0.373041033)
	exact := must(Race{Pool: 2, Segments: 8, Danger: 6}.Odds(1)).Won
	same(t, "236", exact.Round(1000))
	near(t, "without stress", strategy.WithoutStress(), exact.Float())
}

func TestStrategyKnowsWhatIsCertainOrImpossible(t *testing.T) {
	win := func(stress Stress, action Action, progress, danger int) float64 {
		return bestWin(*crew(Blades(), stress), Contest{action, progress, danger, false})
	}
	risky := bareAction(2, 2, Risky, Standard)
	same(t, "1 0 0", win(4, risky, 0, 1), win(4, risky, 1, 0), win(4, risky, 0, 0))
	// A bad controlled roll is made again, and the one partial cannot fill the danger clock.
	same(t, "1", win(8, bareAction(0, 0, Controlled, Standard), 2, 2))
	// One die has no critical: nothing gives effect, and nothing clears stress for a push.
	same(t, "0", win(8, bareAction(1, 1, Controlled, "zero"), 1, 24))
	if nearly := win(0, bareAction(10, 10, Risky, Standard), 1, 24); nearly >= 1 || nearly < 1-1e-15 {
		t.Errorf("a race that can be lost, only just, wins %v", nearly)
	}
	if barely := win(8, bareAction(0, 0, Desperate, "limited"), 24, 1); !(math.Abs(barely*math.Pow(36, 24)-1) < 1e-9) {
		t.Errorf("24 double sixes in a row have a chance of %v", barely)
	}
}

func TestStrategyGivesATieToLessStress(t *testing.T) {
	for _, contest := range []Contest{
		{bareAction(2, 2, Controlled, Standard), 1, 6, false}, // every option is certain
		{bareAction(2, 2, Risky, Standard), 1, 0, false},      // none can win
		{bareAction(2, 2, Risky, "extreme"), 0, 1, false},
	} {
		if best := must(crew(Blades(), 0).Solve(contest)).Best(); best != (Boosts{}) {
			t.Errorf("%+v: the best is %+v", contest, best)
		}
	}
	// Only a 6 wins, and more effect adds nothing to the push for a die.
	best := must(crew(Blades(), 0).Solve(Contest{bareAction(1, 1, Desperate, Standard), 1, 1, false})).Best()
	same(t, "true false", best.Push, best.PushEffect)
}

func TestStrategyFacesTheLastConsequence(t *testing.T) {
	// The clock is full, so all that is left is to keep the danger clock open without trauma.
	strategy := must(crew(Blades(), 6).Solve(Contest{Move: Action{Base: prowl}, Danger: 2}))
	for name, test := range map[string]struct {
		ticks          int
		resist         Move
		take, resisted float64
	}{
		"a tick to spare":   {1, nil, 1, 3.0 / 4},
		"one too many":      {2, nil, 0, 3.0 / 4},
		"two too many":      {3, nil, 0, 0},
		"another attribute": {2, Resist{Base: Base{Trait: "insight"}}, 0, 1.0 / 2},
		"armor as well":     {3, Resist{Base: prowess, Against: &Consequence{Armor: []Armor{PlainArmor}}}, 0, 3.0 / 4},
		"ruled avoided":     {5, Resist{Base: prowess, Against: &Consequence{Avoid: true}}, 0, 3.0 / 4},
		"protected":         {2, Resist{Who: "Vey", Base: prowess, Against: &Consequence{For: "Silas"}}, 0, 1},
	} {
		take, resisted, err := strategy.Facing(test.ticks, test.resist)
		near(t, name+", taken", must(take, err), test.take)
		near(t, name+", resisted", resisted, test.resisted)
	}
}

func TestStrategyWithoutStress(t *testing.T) {
	c := crew(Blades(), 8).learn("", "Shadow")
	// Only a 6 wins: 11/36 of 2d, or 91/216 with the push that Shadow pays for.
	contest := Contest{Move: Action{Base: prowl}, Progress: 1, Danger: 1}
	near(t, "plain", must(c.Solve(contest)).WithoutStress(), 11.0/36)
	contest.Move = using(contest.Move, "Shadow")
	near(t, "with Shadow", must(c.Solve(contest)).WithoutStress(), 91.0/216)
	hurt := sheetContests()["harm throughout"]
	same(t, "0", must(hurt.campaign.Solve(hurt.contest)).WithoutStress())
}

func TestStrategyInAGameWithoutResistance(t *testing.T) {
	game := Blades()
	game.Rolls = []Kind{ActionRoll}
	strategy := must(crew(game, 8).Solve(Contest{Action{Base: prowl}, 8, 6, true}))
	want := must(Race{Pool: 2, Segments: 8, Danger: 6}.Odds(1)).Won.Float()
	near(t, "with no stress to push", must(strategy.Win(Action{Base: prowl})), want)
	_, _, err := strategy.Facing(2, nil)
	refused(t, "has no resist roll", err)
}

func TestStrategyRefusals(t *testing.T) {
	c, action := crew(Blades(), 4), Action{Base: prowl}
	refused(t, "clock segments: 25", errorOf(c.Solve(Contest{action, 25, 6, false})))
	refused(t, "danger clock segments: -1", errorOf(c.Solve(Contest{action, 8, -1, false})))
	refused(t, "action roll", errorOf(c.Solve(Contest{Resist{Base: prowess}, 8, 6, false})))
	refused(t, "action roll", errorOf(c.Solve(Contest{})))

	strategy := must(c.Solve(Contest{action, 8, 6, false}))
	refused(t, "an action by Silas", errorOf(strategy.Win(Action{Who: "Vey", Base: prowl})))
	refused(t, "an action by Silas", errorOf(strategy.Win(Resist{Base: prowess})))
	_, _, err := strategy.Facing(25, nil)
	refused(t, "ticks: 25", err)
	_, _, err = strategy.Facing(2, action)
	refused(t, "resistance roll", err)

	c.Game.Rolls = []Kind{ResistRoll}
	refused(t, "the plan does not apply", errorOf(c.Solve(Contest{action, 8, 6, false})))
}

// BenchmarkOddsOfBestPlay solves a contest, and asks what the screen's comparison does.
func BenchmarkOddsOfBestPlay(b *testing.B) {
	for _, test := range []struct {
		name    string
		contest Contest
		boxes   Stress
	}{
		{"two 12-clocks", Contest{bareAction(2, 2, Risky, Standard), 12, 12, false}, 12},
		{"two 12-clocks, avoiding", Contest{bareAction(2, 2, Risky, Standard), 12, 12, true}, 12},
		{"limits", Contest{bareAction(roller.MaxPool-1, roller.MaxPool, Risky, "limited"), 24, 24, true}, 30},
		{"limits, recurring", Contest{bareAction(1, roller.MaxPool, Controlled, "zero"), 24, 24, true}, 30},
	} {
		b.Run(test.name, func(b *testing.B) {
			c := must(crew(Blades(), 0).Suppose("", 4, test.boxes))
			for b.Loop() {
				strategy := must(c.Solve(test.contest))
				strategy.Best()
				for _, boosts := range []Boosts{{}, {Push: true}, {PushEffect: true}, {Bargain: true}} {
					must(strategy.Win(must(c.Boosted(test.contest.Move, boosts))))
				}
			}
		})
	}
}
