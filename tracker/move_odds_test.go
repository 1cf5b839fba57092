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
	for _, o := range crew(Blades(), 4).Compare(Action{Base: prowl}) {
		got = append(got, o.Name, o.Pool(), o.Odds.FourPlus(), o.Odds.TraumaIfResisted)
	}
	same(t, "plain 2d 3/4 25/1296 push 3d 7/8 125/864 bargain 3d 7/8 125/7776 assist 3d 7/8 125/7776 "+
		"push+assist 4d 15/16 625/5184 bargain+assist 4d 15/16 625/46656", got...)

	o := must(crew(Blades(), 7).Preview(Action{Base: prowl, Boosts: Boosts{Push: true}})).Odds
	same(t, "1 1", o.Trauma, o.TraumaIfResisted)
	same(t, "2d", must(crew(Blades(), 0).Preview(Action{Base: dice(4)})).ResistWith.Pool)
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
	p := must(c.prepare(move, boxSet{}))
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
	action, _, isAction := ActionIn(move)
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

func BenchmarkOdds(b *testing.B) {
	for _, size := range []struct {
		name    string
		pool    roller.Pool
		rolls   int
		boxes   Stress
		members int
	}{{"table", 10, 20, 12, 5}, {"limit", 30, 100, 30, 11}} {
		c := must(crew(Blades(), 0).Suppose("", 0, size.boxes))
		group := Group{Base: dice(size.pool), With: slices.Repeat([]Member{{Dice: int(size.pool)}}, size.members)}
		for name, question := range map[string]func(){
			"action-run": func() { must(c.Repeat(Action{Base: dice(size.pool), ResistWith: new(dice(size.pool))}, size.rolls)) },
			"resist-run": func() { must(c.Repeat(Resist{Base: dice(size.pool)}, size.rolls)) },
			"group-run":  func() { must(c.Repeat(group, size.rolls)) },
		} {
			b.Run(size.name+"/"+name, func(b *testing.B) {
				for b.Loop() {
					question()
				}
			})
		}
	}
}
