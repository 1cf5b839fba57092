// Package bestplay finds the best way to fill a progress clock before a danger
// clock, in floats. It holds no rules: each move comes to it as a list of branches.
//
// A move ticks the progress clock, changes stress, and may bring a consequence,
// which the player takes on the danger clock or resists. Neither clock ever
// empties, so only stress can lead back to an earlier state.
package bestplay

import "math"

// Trauma is the stress of a player who has taken trauma, and so has lost.
const Trauma = -1

// Situation is where a race stands: the segments left on each clock, and the stress marked.
type Situation struct{ Progress, Danger, Stress int }

// Move is one way to take a turn.
type Move struct {
	// Branches lists what can happen, for each level of stress before the move.
	Branches [][]Branch
	// Resist is nil if this move's consequences can only be taken.
	Resist *Resist
}

// Branch is one thing that a move or a resistance roll can do.
type Branch struct {
	Chance float64
	// Gain and Consequence are ticks on the progress clock and on the danger clock.
	Gain, Consequence int
	// Stress is the player's afterwards, or Trauma.
	Stress int
}

// Resist is a resistance roll, which makes a consequence smaller and changes stress.
type Resist struct {
	// Branches lists what can happen, for each level of stress before the roll. Only Chance and Stress count.
	Branches [][]Branch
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
func (sol *Solution) After(now Situation, move Move) float64 {
	if now.isOver() {
		return sol.at(now).chance()
	}
	return sol.after(now, move).chance()
}

// Take returns the chance of winning after taking a consequence. Progress may already be 0.
func (sol *Solution) Take(now Situation, consequence int) float64 {
	return sol.at(now.afterTaking(consequence)).chance()
}

// Resist returns the chance of winning after resisting a consequence. Progress may already be 0.
func (sol *Solution) Resist(now Situation, consequence int, resist *Resist) float64 {
	return sol.resisted(now, consequence, resist).chance()
}

func (s Situation) isOver() bool { return s.Progress <= 0 || s.Danger <= 0 || s.Stress == Trauma }

// afterTaking returns the state once a consequence is taken.
func (s Situation) afterTaking(consequence int) Situation {
	return Situation{s.Progress, s.Danger - consequence, s.Stress}
}

// reached returns the state after a branch, before its consequence is dealt with.
func (s Situation) reached(branch Branch) Situation {
	return Situation{s.Progress - branch.Gain, s.Danger, branch.Stress}
}

// layer returns the values of the states with these segments left, by stress.
func (sol *Solution) layer(progress, danger int) []value {
	start := ((progress-1)*sol.dangerSegments + danger - 1) * sol.stressLevels
	return sol.values[start : start+sol.stressLevels]
}

func (sol *Solution) at(s Situation) value {
	switch {
	case s.Danger <= 0 || s.Stress == Trauma:
		return value{lose: 1}
	case s.Progress <= 0:
		return value{win: 1}
	default:
		return sol.layer(s.Progress, s.Danger)[s.Stress]
	}
}

func (sol *Solution) after(now Situation, move Move) value {
	var sum value
	for _, branch := range move.Branches[now.Stress] {
		faced, _ := sol.face(now.reached(branch), branch.Consequence, move.Resist)
		sum.add(branch.Chance, faced)
	}
	return sum
}

// face returns the value of the better answer to a consequence, and whether that is to resist.
func (sol *Solution) face(now Situation, consequence int, resist *Resist) (best value, resists bool) {
	taken := sol.at(now.afterTaking(consequence))
	if consequence == 0 || resist == nil || now.Stress == Trauma {
		return taken, false
	}
	if resisted := sol.resisted(now, consequence, resist); resisted.beats(taken) {
		return resisted, true
	}
	return taken, false
}

func (sol *Solution) resisted(now Situation, consequence int, resist *Resist) value {
	var sum value
	now = now.afterTaking(resist.Left[consequence])
	for _, branch := range resist.Branches[now.Stress] {
		sum.add(branch.Chance, sol.at(Situation{now.Progress, now.Danger, branch.Stress}))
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
