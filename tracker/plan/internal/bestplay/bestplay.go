// Package bestplay finds the best way to fill a progress clock before a danger
// clock, in floats. It holds no rules: each move comes to it as a list of steps.
//
// A move ticks the progress clock, changes stress, and may bring a consequence,
// which the player takes on the danger clock or resists. Neither clock ever
// empties, so only stress can lead back to an earlier state.
package bestplay

import "math"

// Trauma is the stress of a player who has taken trauma, and so has lost.
const Trauma = -1

// State is where a race stands: the segments left on each clock, and the stress marked.
type State struct{ Progress, Danger, Stress int }

// Move is one way to take a turn.
type Move struct {
	// Steps lists what can happen, for each level of stress before the move.
	Steps [][]Step
	// Resist is nil if this move's consequences can only be taken.
	Resist *Resist
}

// Step is one thing that a move or a resistance roll can do.
type Step struct {
	Chance float64
	// Gain and Consequence are ticks on the progress clock and on the danger clock.
	Gain, Consequence int
	// Stress is the player's afterwards, or Trauma.
	Stress int
}

// Resist is a resistance roll, which makes a consequence smaller and changes stress.
type Resist struct {
	// Steps lists what can happen, for each level of stress before the roll. Only Chance and Stress count.
	Steps [][]Step
	// Left is what remains of a consequence of each size.
	Left []int
}

// Solution holds the chance of winning with best play from each state of a race.
// It never changes once solved.
type Solution struct {
	dangerSegments, stressLevels int
	values                       []value
}

// Solve finds best play with the given moves, for every state with up to so many
// segments left on each clock, and with stress from 0 to stressLevels-1.
func Solve(progress, danger, stressLevels int, moves []Move) *Solution {
	sol := &Solution{dangerSegments: danger, stressLevels: stressLevels}
	sol.values = make([]value, progress*danger*stressLevels)
	solver := newLayerSolver(sol, moves)
	for p := 1; p <= progress; p++ {
		for d := 1; d <= danger; d++ {
			solver.solve(p, d)
		}
	}
	return sol
}

// After returns the chance of winning by making any move now, and playing best afterwards.
func (sol *Solution) After(now State, move Move) float64 {
	if now.isOver() {
		return sol.at(now).chance()
	}
	return sol.after(now, move).chance()
}

// Take returns the chance of winning after taking a consequence. Progress may already be 0.
func (sol *Solution) Take(now State, consequence int) float64 {
	return sol.at(now.afterTaking(consequence)).chance()
}

// Resist returns the chance of winning after resisting a consequence. Progress may already be 0.
func (sol *Solution) Resist(now State, consequence int, resist *Resist) float64 {
	return sol.resisted(now, consequence, resist).chance()
}

func (s State) isOver() bool { return s.Progress <= 0 || s.Danger <= 0 || s.Stress == Trauma }

// afterTaking returns the state once a consequence is taken.
func (s State) afterTaking(consequence int) State {
	return State{s.Progress, s.Danger - consequence, s.Stress}
}

// reached returns the state after a step, before its consequence is dealt with.
func (s State) reached(step Step) State { return State{s.Progress - step.Gain, s.Danger, step.Stress} }

// layer returns the values of the states with these segments left, by stress.
func (sol *Solution) layer(progress, danger int) []value {
	start := ((progress-1)*sol.dangerSegments + danger - 1) * sol.stressLevels
	return sol.values[start : start+sol.stressLevels]
}

func (sol *Solution) at(s State) value {
	switch {
	case s.Danger <= 0 || s.Stress == Trauma:
		return value{lose: 1}
	case s.Progress <= 0:
		return value{win: 1}
	default:
		return sol.layer(s.Progress, s.Danger)[s.Stress]
	}
}

func (sol *Solution) after(now State, move Move) value {
	var sum value
	for _, step := range move.Steps[now.Stress] {
		faced, _ := sol.face(now.reached(step), step.Consequence, move.Resist)
		sum.add(step.Chance, faced)
	}
	return sum
}

// face returns the value of the better answer to a consequence, and whether that is to resist.
func (sol *Solution) face(now State, consequence int, resist *Resist) (best value, resists bool) {
	taken := sol.at(now.afterTaking(consequence))
	if consequence == 0 || resist == nil || now.Stress == Trauma {
		return taken, false
	}
	if resisted := sol.resisted(now, consequence, resist); resisted.beats(taken) {
		return resisted, true
	}
	return taken, false
}

func (sol *Solution) resisted(now State, consequence int, resist *Resist) value {
	var sum value
	now = now.afterTaking(resist.Left[consequence])
	for _, step := range resist.Steps[now.Stress] {
		sum.add(step.Chance, sol.at(State{now.Progress, now.Danger, step.Stress}))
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
