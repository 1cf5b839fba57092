package tracker

import (
	"testing"

	"github.com/fitd-cli/fitd/odds"
)

func TestSeveralRolls(t *testing.T) {
	same(t, "[1/36 25/108 7495/15552]", must(crew(Blades(), 4).Repeat(Resist{Base: prowess}, 3)).Trauma)
	c := crew(Blades(), 2)
	plain, pushed := must(c.Repeat(Action{Base: prowl}, 3)), must(c.Repeat(Action{Base: prowl, Boosts: Boosts{Push: true}}, 3))
	same(t, "[3/4 15/16 63/64] 95 780", plain.Success, plain.Trauma[2].Round(1000), pushed.Trauma[2].Round(1000))
	refused(t, "limit of 1 to 100", errorOf(c.Repeat(Vice{}, 101)))
}

func TestSeveralRollsMatchPlayingThem(t *testing.T) {
	for _, game := range []Game{Blades(), hack()} {
		for _, move := range []Move{Resist{Base: dice(2)}, Action{Base: dice(0), Boosts: Boosts{Push: true}, ResistWith: new(dice(1))}} {
			c := *crew(game, 1)
			played := odds.Uniform(fate{stress: 1})
			for _, within := range must(c.Repeat(move, 3)).Trauma {
				played = odds.Then(played, func(f fate) odds.Dist[fate] {
					if f.trauma {
						return odds.Uniform(f)
					}
					return odds.Map(resisted(must(c.Suppose("", f.stress, game.StressBoxes)), move), func(f fate) fate { return fate{stress: f.stress, trauma: f.trauma} })
				})
				same(t, played.Chance(func(f fate) bool { return f.trauma }).String(), within)
			}
		}
	}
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
