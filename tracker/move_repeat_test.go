package tracker

import (
	"fmt"
	"slices"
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

func TestClockOdds(t *testing.T) {
	o := must(Blades().RaceOdds(Race{Pool: 2, Segments: 4, Danger: 4}, 3))
	same(t, "[0 9/16 27/32] 8/3 1067/2592 43/162 31/96", o.Filled, o.MeanRolls, o.Won, o.Tied, o.Lost)
	o = must(Blades().RaceOdds(Race{Pool: 1, Segments: 4, Danger: 4, Stakes: Stakes{Effect: "zero"}}, 2))
	same(t, "[0 0] <nil> 0 0 1", o.Filled, o.MeanRolls, o.Won, o.Tied, o.Lost)
	// Only a critical ticks: 2 ticks at 1/36 each. It wins if it comes before any
	// consequence (25/36), twice.
	o = must(Blades().RaceOdds(Race{Pool: 2, Segments: 2, Danger: 1, Stakes: Stakes{Effect: "zero"}}, 2))
	same(t, "[0 1/1296] 72 1/676", o.Filled, o.MeanRolls, o.Won)
	refused(t, "limit of 1 to 24", errorOf(Blades().RaceOdds(Race{Segments: 25}, 1)))
}

func TestRaceMatchesPlayingIt(t *testing.T) {
	type clocks struct{ progress, danger int }
	for _, effect := range Effects()[1:] {
		for risk, position := range Positions() {
			stakes := Stakes{position, effect}
			c := crew(Blades(), 0)
			must(c.AddClock("Job", 24))
			one := everyThrow(*c, Action{Base: prowl, Stakes: stakes, Clock: "job"}, func(after Campaign, e Event) clocks {
				best := slices.Max(e.Roll.Throws[0].Dice)
				if best == 6 || best <= 3 && position == Controlled {
					return clocks{after.Clocks[0].Filled, 0}
				}
				return clocks{after.Clocks[0].Filled, risk + 1}
			})
			// A roll that moves no clock is made again, so only the others count.
			var moving []clocks
			for _, ticks := range one.Values() {
				if ticks != (clocks{}) {
					moving = append(moving, slices.Repeat([]clocks{ticks}, one.Of(ticks).Round(36))...)
				}
			}
			one = odds.Uniform(moving...)
			played := odds.Uniform(clocks{})
			for range 5 + 4 {
				played = odds.Then(played, func(k clocks) odds.Dist[clocks] {
					if k.progress >= 5 || k.danger >= 4 {
						return odds.Uniform(k)
					}
					return odds.Map(one, func(ticks clocks) clocks { return clocks{k.progress + ticks.progress, k.danger + ticks.danger} })
				})
			}
			o := must(Blades().RaceOdds(Race{stakes, 2, 5, 4}, 1))
			same(t, fmt.Sprint(
				played.Chance(func(k clocks) bool { return k.danger < 4 }),
				played.Chance(func(k clocks) bool { return k.danger >= 4 && k.progress >= 5 }),
				played.Chance(func(k clocks) bool { return k.progress < 5 }),
			), o.Won, o.Tied, o.Lost)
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
