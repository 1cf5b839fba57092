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
