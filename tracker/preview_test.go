package tracker

import (
	"fmt"
	"slices"
	"testing"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

func TestTheWholePriceOfARoll(t *testing.T) {
	var got []any
	for _, o := range crew(Blades(), 4).Options(Action{Base: prowl}) {
		got = append(got, o.Name, o.Pool(), o.Odds.FourPlus(), o.Odds.TraumaIfResisted)
	}
	same(t, "plain 2d 3/4 25/1296 push 3d 7/8 125/864 bargain 3d 7/8 125/7776 assist 3d 7/8 125/7776 "+
		"push+assist 4d 15/16 625/5184 bargain+assist 4d 15/16 625/46656", got...)

	o := must(crew(Blades(), 7).Preview(Action{Base: prowl, Boosts: Boosts{Push: true}})).Odds
	same(t, "1 1", o.Trauma, o.TraumaIfResisted)
	same(t, "2d", must(crew(Blades(), 0).Preview(Action{Base: dice(4)})).ResistWith.Pool)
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

func TestViceOdds(t *testing.T) {
	c := crew(Blades(), 4)
	must(c.SetCharacter("", Setting{ResistDiceField, "", 1}))
	same(t, "1/3", must(c.Preview(Vice{})).Odds.Overindulge)
	same(t, "5/9", must(c.Preview(Vice{Pool: new(roller.Pool(2))})).Odds.Overindulge)
	// Extra resistance dice count for resisting, never for vice.
	same(t, "3d 1d", must(c.Pool(Resist{Base: prowess})), must(c.Pool(Vice{})))
}

func TestGroupOdds(t *testing.T) {
	c, group := crew(Blades(), 7), Group{Base: prowl, With: []Member{{Who: "vey"}, {Who: "nock"}}}
	o := must(c.Preview(group)).Odds
	same(t, "3/32 1/36 3/2 1/2", o.Bad, o.Critical, o.MeanCost, o.Trauma)
	group.Synchronized = true
	same(t, "217/2592", must(c.Preview(group)).Odds.Critical)
}

// everyThrow applies a move with every set of faces, and returns the
// distribution of what is seen afterwards.
func everyThrow[T comparable](c Campaign, move Move, see func(Campaign, Event) T) odds.Dist[T] {
	p := must(c.plan(move, boxes{}))
	faces, ways := make([][]roller.Face, len(p.Throws)), 1
	for i, pool := range p.dice().pools() {
		faces[i] = make([]roller.Face, pool.Dice())
		for range faces[i] {
			ways *= 6
		}
	}
	seen := make([]T, ways)
	for way := range seen {
		rest := way
		for _, throw := range faces {
			for i := range throw {
				throw[i], rest = roller.Face(rest%6+1), rest/6
			}
		}
		after := c
		event := after.applyRoll(p, faces)
		seen[way] = see(after, event)
	}
	return odds.Uniform(seen...)
}

// fate is what can be seen of Silas after a roll.
type fate struct {
	outcome              roller.Outcome
	cost, stress         Stress
	trauma, overindulged bool
}

func fateOf(after Campaign, e Event) fate {
	ch := after.sheet("Silas")
	f := fate{outcome: e.Roll.Outcome, stress: ch.Stress, trauma: len(ch.Traumas) > 0, overindulged: e.Roll.Overindulged}
	for _, mark := range e.Marks {
		if mark.Who == ch.Name {
			f.cost += mark.Cost
		}
	}
	return f
}

func fates(c Campaign, move Move) odds.Dist[fate] { return everyThrow(c, move, fateOf) }

// resisted plays a move with every throw, then resists each consequence with
// every throw, from the sheets as that first roll left them.
func resisted(c Campaign, move Move) odds.Dist[fate] {
	action, _, isAction := actionIn(move)
	if !isAction {
		return fates(c, move)
	}
	action.Trait = must(c.Preview(move)).Trait
	left := map[fate]Campaign{}
	rolled := everyThrow(c, move, func(after Campaign, e Event) fate {
		left[fateOf(after, e)] = after
		return fateOf(after, e)
	})
	return odds.Then(rolled, func(f fate) odds.Dist[fate] {
		isClear := f.outcome == roller.Success || f.outcome == roller.Critical
		if f.trauma || isClear || f.outcome == roller.Bad && action.Position == Controlled {
			return odds.Uniform(f)
		}
		return fates(left[f], Resist{Base: c.Game.ResistWith(action)})
	})
}

func smallMoves() []Move {
	moves := []Move{
		Action{Base: prowl, Boosts: Boosts{Bargain: true, PushEffect: true}},
		Action{Base: dice(0), Boosts: Boosts{Push: true, PushEffect: true, Helper: "vey"}, ResistWith: new(dice(0))},
		Action{Base: prowl, Bonus: -3, ResistWith: &Base{Trait: "insight"}},
		Group{Base: dice(1), With: []Member{{Dice: 0}, {Dice: 1}}, Synchronized: true},
		Group{Base: prowl, With: []Member{{Who: "vey"}}},
	}
	for pool := range roller.Pool(4) {
		moves = append(moves, Action{Base: dice(pool)}, Resist{Base: dice(pool)}, Vice{Pool: &pool}, Fortune{Pool: pool})
	}
	return moves
}

func TestPreviewEqualsApply(t *testing.T) {
	for _, game := range []Game{Blades(), hack()} {
		for stress := range game.MostStress(game.StressBoxes) + 1 {
			c := *crew(game, stress)
			for i, move := range smallMoves() {
				t.Run(fmt.Sprintf("%s/stress %d/move %d", game.TraumaOn, stress, i), func(t *testing.T) { comparePreview(t, c, move) })
			}
		}
	}
}

func comparePreview(t *testing.T, c Campaign, move Move) {
	o, played := must(c.Preview(move)).Odds, fates(c, move)
	for _, outcome := range roller.Outcomes() {
		same(t, played.Chance(func(f fate) bool { return f.outcome == outcome }).String(), o.Of(outcome))
	}
	same(t, played.Chance(func(f fate) bool { return f.trauma }).String(), o.Trauma)
	same(t, played.Chance(func(f fate) bool { return f.overindulged }).String(), o.Overindulge)
	costs := odds.Map(played, func(f fate) Stress { return f.cost })
	same(t, odds.Mean(costs).String(), o.MeanCost)
	switch move.kind() {
	case ActionRoll:
		same(t, resisted(c, move).Chance(func(f fate) bool { return f.trauma }).String(), o.TraumaIfResisted)
	case ResistRoll, GroupRoll, ViceRoll:
		for _, cost := range costs.Values() {
			same(t, costs.Of(cost).String(), o.Cost[cost])
		}
	}
}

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
	o := must(Race{Pool: 2, Segments: 4, Danger: 4}.Odds(3))
	same(t, "[0 9/16 27/32] 8/3 1067/2592 43/162 31/96", o.Filled, o.MeanRolls, o.Won, o.Tied, o.Lost)
	o = must(Race{Pool: 1, Segments: 4, Danger: 4, Stakes: Stakes{Effect: "zero"}}.Odds(2))
	same(t, "[0 0] <nil> 0 0 1", o.Filled, o.MeanRolls, o.Won, o.Tied, o.Lost)
	// Only a critical ticks: 2 ticks at 1/36 each. It wins if it comes before any
	// consequence (25/36), twice.
	o = must(Race{Pool: 2, Segments: 2, Danger: 1, Stakes: Stakes{Effect: "zero"}}.Odds(2))
	same(t, "[0 1/1296] 72 1/676", o.Filled, o.MeanRolls, o.Won)
	refused(t, "limit of 1 to 24", errorOf(Race{Segments: 25}.Odds(1)))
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
			o := must(Race{stakes, 2, 5, 4}.Odds(1))
			same(t, fmt.Sprint(
				played.Chance(func(k clocks) bool { return k.danger < 4 }),
				played.Chance(func(k clocks) bool { return k.danger >= 4 && k.progress >= 5 }),
				played.Chance(func(k clocks) bool { return k.progress < 5 }),
			), o.Won, o.Tied, o.Lost)
		}
	}
}

func BenchmarkOdds(b *testing.B) {
	for _, size := range []struct {
		name            string
		pool            roller.Pool
		segments, rolls int
		boxes           Stress
		members         int
	}{{"table", 10, 12, 20, 12, 5}, {"limit", 30, 24, 100, 30, 11}} {
		c := must(crew(Blades(), 0).Suppose("", 0, size.boxes))
		group := Group{Base: dice(size.pool), With: slices.Repeat([]Member{{Dice: int(size.pool)}}, size.members)}
		for name, question := range map[string]func(){
			"action-run": func() { must(c.Repeat(Action{Base: dice(size.pool), ResistWith: new(dice(size.pool))}, size.rolls)) },
			"resist-run": func() { must(c.Repeat(Resist{Base: dice(size.pool)}, size.rolls)) },
			"group-run":  func() { must(c.Repeat(group, size.rolls)) },
			"race": func() {
				must(Race{Stakes{Controlled, "limited"}, size.pool, size.segments, size.segments}.Odds(size.rolls))
			},
		} {
			b.Run(size.name+"/"+name, func(b *testing.B) {
				for b.Loop() {
					question()
				}
			})
		}
	}
}
