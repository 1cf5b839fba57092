package bestplay

// maxRounds only keeps rounding from swapping two equal policies for ever. A
// layer needs a few rounds, or about one for each level of stress at worst.
const maxRounds = 200

// layerSolver finds best play among the states that differ only in stress, once
// every state with fewer segments left is solved. These states can recur, so it uses
// policy iteration: choose the best move by the values so far, solve the
// equations of those choices exactly, and repeat until no choice improves.
type layerSolver struct {
	solution *Solution
	moves    []Move
	// policy has an equation for each level of stress, and scratch is where they are solved.
	policy, scratch []equation
}

// equation is where one turn leads from one level of stress.
type equation struct {
	// stay is the chance of each level of stress with both clocks unchanged.
	stay []float64
	// leave sums the values of everything else, each by its chance.
	leave value
}

func newLayerSolver(sol *Solution, moves []Move) *layerSolver {
	return &layerSolver{
		solution: sol, moves: moves,
		policy: newEquations(sol.stressLevels), scratch: newEquations(sol.stressLevels),
	}
}

func newEquations(stressLevels int) []equation {
	equations := make([]equation, stressLevels)
	for i := range equations {
		equations[i].stay = make([]float64, stressLevels)
	}
	return equations
}

func (s *layerSolver) solve(progress, danger int) {
	// The first policy gives up. Only a strict gain replaces a choice, so no
	// later policy goes round for ever where it could have won.
	values := s.solution.layer(progress, danger)
	for stress := range values {
		values[stress] = value{lose: 1}
		clear(s.policy[stress].stay)
		s.policy[stress].leave = value{lose: 1}
	}
	for round := 0; round < maxRounds && s.improve(progress, danger); round++ {
		s.evaluate(values)
	}
}

// improve takes up every move that beats the policy's, and reports whether there was one.
func (s *layerSolver) improve(progress, danger int) (improved bool) {
	for stress := range s.policy {
		now := Situation{progress, danger, stress}
		best, chosen := s.solution.at(now), -1
		for i, move := range s.moves {
			if v := s.solution.after(now, move); v.beats(best) {
				best, chosen = v, i
			}
		}
		if chosen >= 0 {
			s.choose(now, s.moves[chosen])
			improved = true
		}
	}
	return improved
}

// choose writes the equation of a move, with each consequence answered as now looks best.
func (s *layerSolver) choose(now Situation, move Move) {
	eq := &s.policy[now.Stress]
	clear(eq.stay)
	eq.leave = value{}
	leadTo := func(next Situation, chance float64) {
		if next.Progress == now.Progress && next.Danger == now.Danger && next.Stress != Trauma {
			eq.stay[next.Stress] += chance
		} else {
			eq.leave.add(chance, s.solution.at(next))
		}
	}
	for _, branch := range move.Branches[now.Stress] {
		next := now.reached(branch)
		if _, resists := s.solution.face(next, branch.Consequence, move.Resist); !resists {
			leadTo(next.afterTaking(branch.Consequence), branch.Chance)
			continue
		}
		next = next.afterTaking(move.Resist.Left[branch.Consequence])
		for _, cost := range move.Resist.Branches[next.Stress] {
			leadTo(Situation{next.Progress, next.Danger, cost.Stress}, branch.Chance*cost.Chance)
		}
	}
}

// evaluate solves the policy's equations. It rewrites each in terms of higher
// stress alone, and then reads the values off from the highest down.
func (s *layerSolver) evaluate(values []value) {
	for stress := range s.scratch {
		eq := &s.scratch[stress]
		copy(eq.stay, s.policy[stress].stay)
		eq.leave = s.policy[stress].leave
		for lower := range stress {
			eq.substitute(lower, &s.scratch[lower])
		}
		eq.dropLoop(stress)
	}
	for stress := len(values) - 1; stress >= 0; stress-- {
		eq := &s.scratch[stress]
		values[stress] = eq.leave
		for higher := stress + 1; higher < len(values); higher++ {
			values[stress].add(eq.stay[higher], values[higher])
		}
	}
}

// substitute replaces a level of stress in the equation with that level's own equation.
func (eq *equation) substitute(stress int, from *equation) {
	chance := eq.stay[stress]
	if chance == 0 {
		return
	}
	eq.stay[stress] = 0
	for next, onward := range from.stay {
		eq.stay[next] += chance * onward
	}
	eq.leave.add(chance, from.leave)
}

// dropLoop removes the chance of coming straight back, and scales the rest up to 1.
func (eq *equation) dropLoop(stress int) {
	eq.stay[stress] = 0
	total := eq.leave.win + eq.leave.lose
	for _, chance := range eq.stay {
		total += chance
	}
	if total == 0 {
		eq.leave = value{lose: 1} // a race that never ends is never won
		return
	}
	for next := range eq.stay {
		eq.stay[next] /= total
	}
	eq.leave = value{eq.leave.win / total, eq.leave.lose / total}
}
