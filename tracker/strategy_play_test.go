package tracker

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

// These tests play contests out with Campaign.Roll on real clocks, so they share
// nothing with the solver or its tables.

func pushChoices() []Boosts {
	return []Boosts{{}, {Push: true}, {PushEffect: true}, {Push: true, PushEffect: true}}
}

// bout is a contest in play. Its methods return a new one.
type bout struct {
	campaign Campaign
	action   Action
	// boxes are ticked until the first roll is made.
	boxes []Box
	avoid bool
	// ticks is the consequence on the table, if there is one.
	ticks  int
	trauma bool
}

func newBout(c Campaign, contest Contest) bout {
	must(c.AddClock("Vault", contest.Progress))
	must(c.AddClock("Alarm", contest.Danger))
	action, boxes, _ := actionIn(contest.Move)
	action.Clock = "Vault"
	return bout{campaign: c, action: action, boxes: boxes, avoid: contest.Avoid}
}

func (b bout) contest() Contest {
	return Contest{Using{b.action, b.boxes}, b.campaign.Clocks[0].Left(), b.campaign.Clocks[1].Left(), b.avoid}
}

// key tells apart the states of one contest.
func (b bout) key() string {
	ch, contest := b.campaign.sheet(""), b.contest()
	return fmt.Sprint(contest.Progress, contest.Danger, ch.Stress, ch.ResistModifiers, b.boxes, b.ticks)
}

func (b bout) lost() bool { return b.trauma || b.contest().Danger == 0 }

func (b bout) won() bool { return !b.lost() && b.ticks == 0 && b.contest().Progress == 0 }

func (b bout) pushed(boosts Boosts) Move { return must(b.campaign.Boosted(b.contest().Move, boosts)) }

func (b bout) resistance() Move {
	against := Consequence{Clock: "Alarm", Ticks: b.ticks, Avoid: b.avoid}
	return Resist{Base: b.campaign.Game.ResistWith(b.action), Against: &against}
}

func (b bout) roll(move Move, dice Dice) bout {
	event := must(b.campaign.Roll(move, dice))
	b.boxes, b.ticks = nil, 0
	if event.Kind == ActionRoll {
		b.ticks = event.Roll.Severity(event.Roll.Outcome)
	}
	b.trauma = slices.ContainsFunc(event.Marks, func(m Mark) bool { return m.Trauma })
	return b
}

func (b bout) take() bout {
	must(b.campaign.Face("", Consequence{Clock: "Alarm", Ticks: b.ticks}))
	b.ticks = 0
	return b
}

// facesFor types dice that a pool reads in a given way.
func facesFor(pool roller.Pool, reading roller.Reading) string {
	faces := slices.Repeat([]string{fmt.Sprint(min(int(reading), 6))}, pool.Dice())
	if reading == 6 && pool > 1 {
		faces = append(faces[:1], slices.Repeat([]string{"1"}, pool.Dice()-1)...)
	}
	return strings.Join(faces, " ")
}

// gameTree has every state that a contest can reach, with the chance of each next state for each choice.
type gameTree struct {
	ids     map[string]int
	choices [][][]branch
}

type branch struct {
	to     int
	chance float64
}

// The first states of every tree.
const (
	lostState = iota
	wonState
	startState
)

func newGameTree(start bout) *gameTree {
	tree := &gameTree{ids: map[string]int{}, choices: make([][][]branch, startState)}
	tree.add(start)
	return tree
}

func (g *gameTree) add(b bout) int {
	switch id, known := g.ids[b.key()]; {
	case b.lost():
		return lostState
	case b.won():
		return wonState
	case known:
		return id
	}
	id := len(g.choices)
	g.ids[b.key()], g.choices = id, append(g.choices, nil)
	var choices [][]branch
	if b.ticks > 0 {
		choices = [][]branch{{{g.add(b.take()), 1}}, g.rollEveryWay(b, b.resistance())}
	} else {
		choices = mapped(pushChoices(), func(boosts Boosts) []branch { return g.rollEveryWay(b, b.pushed(boosts)) })
	}
	g.choices[id] = choices
	return id
}

func (g *gameTree) rollEveryWay(b bout, move Move) []branch {
	pool := must(b.campaign.Pool(move))
	readings := odds.Readings(pool)
	return mapped(readings.Values(), func(reading roller.Reading) branch {
		return branch{g.add(b.roll(move, Dice{Typed: facesFor(pool, reading)})), readings.Of(reading).Float()}
	})
}

func meanOf(branches []branch, wins []float64) (mean float64) {
	for _, b := range branches {
		mean += b.chance * wins[b.to]
	}
	return mean
}

// settle raises each state's chance from 0 until it stops moving, with the best of the choices allowed.
func (g *gameTree) settle(allowed func(state int) [][]branch) []float64 {
	wins := make([]float64, len(g.choices))
	wins[wonState] = 1
	for moved := true; moved; {
		moved = false
		for state := len(wins) - 1; state >= startState; state-- {
			for _, choice := range allowed(state) {
				mean := meanOf(choice, wins)
				moved = moved || mean > wins[state]+1e-14
				wins[state] = max(wins[state], mean)
			}
		}
	}
	return wins
}

// bestOfEveryPolicy tries each way of choosing in every state that the choices so far can reach.
func (g *gameTree) bestOfEveryPolicy(policy [][][]branch, reached []int) (best float64, tried int) {
	if len(reached) == 0 {
		return g.settle(func(state int) [][]branch { return policy[state] })[startState], 1
	}
	state, rest := reached[0], reached[1:]
	if state < startState || policy[state] != nil {
		return g.bestOfEveryPolicy(policy, rest)
	}
	for _, choice := range g.choices[state] {
		policy[state] = [][]branch{choice}
		next := mapped(choice, func(b branch) int { return b.to })
		win, count := g.bestOfEveryPolicy(policy, slices.Concat(rest, next))
		best, tried = max(best, win), tried+count
	}
	policy[state] = nil
	return best, tried
}

func bestWin(c Campaign, contest Contest) float64 {
	return winWith(&c, contest, must(c.Solve(contest)).Best())
}

func TestStrategyIsTheBestOfEveryPolicy(t *testing.T) {
	for _, test := range []struct {
		contest       Contest
		stress, boxes Stress
	}{
		{Contest{bareAction(1, 2, Controlled, Standard), 1, 1, false}, 1, 6},
		{Contest{bareAction(1, 3, Risky, "zero"), 1, 1, true}, 2, 5},
		{Contest{bareAction(2, 2, Desperate, "limited"), 2, 1, true}, 0, 3},
		{Contest{bareAction(0, 2, Risky, "limited"), 1, 2, false}, 0, 3},
		{Contest{bareAction(2, 2, Risky, Standard), 2, 3, false}, 1, 2},
	} {
		c := must(crew(Blades(), 0).Suppose("", test.stress, test.boxes))
		tree := newGameTree(newBout(c, test.contest))
		want, tried := tree.bestOfEveryPolicy(make([][][]branch, len(tree.choices)), []int{startState})
		if tried < 50 || want == 0 {
			t.Errorf("%+v proves little: %d policies, and the best wins %v", test, tried, want)
		}
		near(t, fmt.Sprintf("%+v, of %d policies", test, tried), bestWin(c, test.contest), want)
	}
}

type sheetContest struct {
	campaign Campaign
	contest  Contest
}

// sheetContests have the sheet, the abilities and the game in play.
func sheetContests() map[string]sheetContest {
	with := func(game Game, stress Stress, abilities ...Name) Campaign {
		return *crew(game, stress).learn("", abilities...)
	}
	hurt := with(Blades(), 0)
	must(hurt.TakeHarm("", Lesser, "Winded"))
	must(hurt.TakeHarm("", Severe, "Broken leg"))
	action := Action{Base: Base{Trait: "Prowl"}}
	desperate, hampered, stalled := action, action, action
	desperate.Position = Desperate
	hampered.Harm, hampered.Bonus = []HarmLevel{Lesser, Severe}, 1
	stalled.Stakes, stalled.Bonus, stalled.ResistWith = Stakes{Controlled, "zero"}, -1, &Base{Pool: 8}
	return map[string]sheetContest{
		"another game":    {with(hack(), 2), Contest{action, 5, 4, false}},
		"always on":       {with(Blades(), 5, "Forged in the Fire", "Survivor"), Contest{action, 4, 3, true}},
		"a free push":     {with(Blades(), 6, "Shadow"), Contest{using(action, "Shadow"), 5, 4, false}},
		"a worse resist":  {with(Blades(), 3, "Daredevil"), Contest{using(desperate, "Daredevil"), 4, 3, false}},
		"a box's price":   {with(Blades(), 3, "Rook's Gambit"), Contest{using(action, "Rook"), 4, 4, false}},
		"harm throughout": {hurt, Contest{hampered, 3, 4, false}},
		"clearing stress": {with(Blades(), 8), Contest{stalled, 2, 1, false}},
	}
}

func TestStrategyFollowsTheSheetAndTheGame(t *testing.T) {
	for name, test := range sheetContests() {
		t.Run(name, func(t *testing.T) {
			start := newBout(test.campaign, test.contest)
			tree := newGameTree(start)
			// The consequence of a roll that has just been made is another way in.
			faced := start.roll(start.pushed(Boosts{}), Dice{
				Typed: facesFor(must(start.campaign.Pool(start.pushed(Boosts{}))), 4),
			})
			facing := tree.choices[tree.add(faced)]
			wins := tree.settle(func(state int) [][]branch { return tree.choices[state] })

			for i, boosts := range pushChoices() {
				want := meanOf(tree.choices[startState][i], wins)
				near(t, fmt.Sprintf("%+v", boosts), winWith(&test.campaign, test.contest, boosts), want)
			}
			near(t, "the best", bestWin(test.campaign, test.contest), wins[startState])
			take, resisted, err := must(faced.campaign.Solve(faced.contest())).Facing(faced.ticks, nil)
			if err != nil {
				t.Fatal(err)
			}
			near(t, "taking it", take, meanOf(facing[0], wins))
			near(t, "resisting it", resisted, meanOf(facing[1], wins))
		})
	}
}

// advised returns the move that the strategy advises, or nil to take the consequence.
func (b bout) advised() Move {
	strategy := must(b.campaign.Solve(b.contest()))
	if b.ticks == 0 {
		return b.pushed(strategy.Best())
	}
	take, resisted, err := strategy.Facing(b.ticks, nil)
	if must(resisted, err) > take {
		return b.resistance()
	}
	return nil
}

func TestStrategyWinsAsOftenAsItSays(t *testing.T) {
	const bouts = 4000
	for name, test := range map[string]sheetContest{
		"the manual's":   {*crew(Blades(), 4), Contest{bareAction(2, 2, Risky, Standard), 8, 6, false}},
		"another game":   sheetContests()["another game"],
		"a worse resist": sheetContests()["a worse resist"],
	} {
		start, advice := newBout(test.campaign, test.contest), map[string]Move{}
		dice, won := Dice{Seed: "best play"}, 0
		for range bouts {
			b := start
			for !b.won() && !b.lost() {
				move, known := advice[b.key()]
				if !known {
					move = b.advised()
					advice[b.key()] = move
				}
				if move == nil {
					b = b.take()
					continue
				}
				dice.Number++
				b = b.roll(move, dice)
			}
			if b.won() {
				won++
			}
		}
		want := bestWin(test.campaign, test.contest)
		deviation := math.Sqrt(want * (1 - want) / bouts)
		if got := float64(won) / bouts; math.Abs(got-want) > 4*deviation {
			t.Errorf("%s: won %.3f of %d, want %.3f within %.3f", name, got, bouts, want, 4*deviation)
		}
	}
}
