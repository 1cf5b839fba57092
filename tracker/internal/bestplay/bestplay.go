// Package bestplay solves a race between two countdowns, in floats. It knows no
// game: what each move does comes to it as a table.
//
// The player wins by bringing the goal to 0 while some margin is left. A move
// gains on the goal, changes the player's load, and may bring a setback, which
// the player takes from the margin or parries. Neither countdown ever rises, so
// only the load can lead back to an earlier state.
package bestplay

import (
	"math"
)

// Out is the load of a player who is out of the race, and has lost.
const Out = -1

// State is where a race stands.
type State struct{ Goal, Margin, Load int }

// Move is one way to take a turn.
type Move struct {
	// Steps lists what can happen, for each load before the move.
	Steps [][]Step
	// Parry is nil if this move's setbacks can only be taken.
	Parry *Parry
}

// Step is one thing that a move or a parry can do.
type Step struct {
	Chance        float64
	Gain, Setback int
	// Load is the player's afterwards, or Out.
	Load int
}

// Parry makes a setback smaller, and changes the load.
type Parry struct {
	// Steps lists what can happen, for each load before the parry. Only Chance and Load count.
	Steps [][]Step
	// Left is what remains of a setback of each size.
	Left []int
}

// Table holds the chance of winning with best play from each state of a race.
// It never changes once solved.
type Table struct {
	margins, loads int
	values         []value
}

// Solve finds best play with the given moves, for every state up to a goal and
// a margin, and with a load from 0 to loads-1.
func Solve(goal, margin, loads int, moves []Move) *Table {
	t := &Table{margins: margin, loads: loads, values: make([]value, goal*margin*loads)}
	solver := newLayerSolver(t, moves)
	for g := 1; g <= goal; g++ {
		for m := 1; m <= margin; m++ {
			solver.solve(g, m)
		}
	}
	return t
}

// After returns the chance of winning by making any move now, and playing best afterwards.
func (t *Table) After(now State, move Move) float64 {
	if now.isOver() {
		return t.at(now).chance()
	}
	return t.after(now, move).chance()
}

// Take returns the chance of winning after taking a setback. The goal may already be 0.
func (t *Table) Take(now State, setback int) float64 { return t.at(now.less(setback)).chance() }

// Parry returns the chance of winning after parrying a setback. The goal may already be 0.
func (t *Table) Parry(now State, setback int, parry *Parry) float64 {
	return t.parried(now, setback, parry).chance()
}

func (s State) isOver() bool { return s.Goal <= 0 || s.Margin <= 0 || s.Load == Out }

// less returns the state once a setback is taken.
func (s State) less(setback int) State { return State{s.Goal, s.Margin - setback, s.Load} }

// reached returns the state after a step, before its setback is dealt with.
func (s State) reached(step Step) State { return State{s.Goal - step.Gain, s.Margin, step.Load} }

// layer returns the values of one goal and one margin, by load.
func (t *Table) layer(goal, margin int) []value {
	start := ((goal-1)*t.margins + margin - 1) * t.loads
	return t.values[start : start+t.loads]
}

func (t *Table) at(s State) value {
	switch {
	case s.Margin <= 0 || s.Load == Out:
		return value{lose: 1}
	case s.Goal <= 0:
		return value{win: 1}
	default:
		return t.layer(s.Goal, s.Margin)[s.Load]
	}
}

func (t *Table) after(now State, move Move) value {
	var sum value
	for _, step := range move.Steps[now.Load] {
		faced, _ := t.face(now.reached(step), step.Setback, move.Parry)
		sum.add(step.Chance, faced)
	}
	return sum
}

// face returns the value of the better answer to a setback, and whether that is to parry.
func (t *Table) face(now State, setback int, parry *Parry) (best value, parries bool) {
	taken := t.at(now.less(setback))
	if setback == 0 || parry == nil || now.Load == Out {
		return taken, false
	}
	if parried := t.parried(now, setback, parry); parried.beats(taken) {
		return parried, true
	}
	return taken, false
}

func (t *Table) parried(now State, setback int, parry *Parry) value {
	var sum value
	now = now.less(parry.Left[setback])
	for _, step := range parry.Steps[now.Load] {
		sum.add(step.Chance, t.at(State{now.Goal, now.Margin, step.Load}))
	}
	return sum
}

// value is the chance of winning and the chance of losing. With both kept,
// nothing is ever subtracted: the smallest chance keeps its digits, and what is
// impossible stays exactly 0.
type value struct{ win, lose float64 }

// noise is the relative difference that rounding alone could make.
const noise = 1e-13

func (v *value) add(chance float64, other value) {
	v.win += chance * other.win
	v.lose += chance * other.lose
}

// beats reports whether v has better odds than other, by more than rounding.
func (v value) beats(other value) bool { return v.win*other.lose > other.win*v.lose*(1+noise) }

// chance returns the chance of winning, which is 1 only if there is no way to lose.
func (v value) chance() float64 {
	if v.lose == 0 {
		return 1
	}
	return min(v.win/(v.win+v.lose), math.Nextafter(1, 0))
}
