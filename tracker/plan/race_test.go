package plan

import (
	"fmt"
	"slices"
	"testing"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

func TestClockOdds(t *testing.T) {
	o := must(OddsOfRace(tracker.Blades(), Race{Pool: 2, Segments: 4, Danger: 4}, 3))
	same(t, "[0 9/16 27/32] 8/3 1067/2592 43/162 31/96", o.Filled, o.MeanRolls, o.Won, o.Tied, o.Lost)
	o = must(OddsOfRace(tracker.Blades(), Race{Pool: 1, Segments: 4, Danger: 4, Stakes: tracker.Stakes{Effect: "zero"}}, 2))
	same(t, "[0 0] <nil> 0 0 1", o.Filled, o.MeanRolls, o.Won, o.Tied, o.Lost)
	// Only a critical ticks: 2 ticks at 1/36 each. It wins if it comes before any
	// consequence (25/36), twice.
	o = must(OddsOfRace(tracker.Blades(), Race{Pool: 2, Segments: 2, Danger: 1, Stakes: tracker.Stakes{Effect: "zero"}}, 2))
	same(t, "[0 1/1296] 72 1/676", o.Filled, o.MeanRolls, o.Won)
	refused(t, "limit of 1 to 24", errorOf(OddsOfRace(tracker.Blades(), Race{Segments: 25}, 1)))
}

func TestRaceMatchesPlayingIt(t *testing.T) {
	type clocks struct{ progress, danger int }
	for _, effect := range tracker.Effects()[1:] {
		for risk, position := range tracker.Positions() {
			stakes := tracker.Stakes{Position: position, Effect: effect}
			c := crew(tracker.Blades(), 0)
			must(c.AddClock("Job", 24))
			one := odds.Map(odds.Uniform(everyPair()...), func(faces string) clocks {
				after := *c
				e := must(after.Roll(tracker.Action{Base: prowl, Stakes: stakes, Clock: "job"}, tracker.Dice{Typed: faces}))
				best := slices.Max(e.Roll.Throws[0].Dice)
				if best == 6 || best <= 3 && position == tracker.Controlled {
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
			o := must(OddsOfRace(tracker.Blades(), Race{stakes, 2, 5, 4}, 1))
			same(t, fmt.Sprint(
				played.Chance(func(k clocks) bool { return k.danger < 4 }),
				played.Chance(func(k clocks) bool { return k.danger >= 4 && k.progress >= 5 }),
				played.Chance(func(k clocks) bool { return k.progress < 5 }),
			), o.Won, o.Tied, o.Lost)
		}
	}
}

func everyPair() (pairs []string) {
	for way := range 36 {
		pairs = append(pairs, fmt.Sprint(way/6+1, way%6+1))
	}
	return pairs
}

func TestABadControlledRollTicksNoDanger(t *testing.T) {
	o := must(OddsOfRace(tracker.Blades(), Race{Stakes: tracker.Stakes{Position: tracker.Controlled}, Pool: 2, Segments: 4, Danger: 2}, 1))
	same(t, "473/729 256/729 0", o.Won, o.Tied, o.Lost)
}

func TestARaceHasTheGamesTicks(t *testing.T) {
	race := Race{Stakes: tracker.Stakes{Effect: "extreme"}, Pool: 1, Segments: 5}
	same(t, "1/2 0", must(OddsOfRace(tracker.Blades(), race, 1)).Filled[0], must(OddsOfRace(tracker.Games()["band-of-blades"], race, 1)).Filled[0])
}

func BenchmarkOddsOfARace(b *testing.B) {
	for _, size := range []struct {
		name            string
		pool            roller.Pool
		segments, rolls int
	}{{"table", 10, 12, 20}, {"limit", 30, 24, 100}} {
		race, game := Race{tracker.Stakes{Position: tracker.Controlled, Effect: "limited"}, size.pool, size.segments, size.segments}, tracker.Blades()
		b.Run(size.name, func(b *testing.B) {
			for b.Loop() {
				must(OddsOfRace(game, race, size.rolls))
			}
		})
	}
}
