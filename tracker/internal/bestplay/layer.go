package bestplay

// maxRounds only keeps rounding from swapping two equal policies for ever. A
// layer needs a few rounds, or about one for each load at worst.
const maxRounds = 200

// layerSolver finds best play among the states that differ only in load, once
// every smaller goal and margin is solved. These states can recur, so it uses
// policy iteration: choose the best move by the values so far, solve the
// equations of those choices exactly, and repeat until no choice improves.
type layerSolver struct {
	table *Table
	moves []Move
	// policy has an equation for each load, and scratch is where they are solved.
	policy, scratch []equation
}

// equation is where one turn leads from one load.
type equation struct {
	// stay is the chance of each load with the goal and the margin unchanged.
	stay []float64
	// leave sums the values of everything else, each by its chance.
	leave value
}

func newLayerSolver(t *Table, moves []Move) *layerSolver {
	return &layerSolver{table: t, moves: moves, policy: newEquations(t.loads), scratch: newEquations(t.loads)}
}

func newEquations(loads int) []equation {
	equations := make([]equation, loads)
	for i := range equations {
		equations[i].stay = make([]float64, loads)
	}
	return equations
}

func (s *layerSolver) solve(goal, margin int) {
	// The first policy gives up. Only a strict gain replaces a choice, so no
	// later policy goes round for ever where it could have won.
	values := s.table.layer(goal, margin)
	for load := range values {
		values[load] = value{lose: 1}
		clear(s.policy[load].stay)
		s.policy[load].leave = value{lose: 1}
	}
	for round := 0; round < maxRounds && s.improve(goal, margin); round++ {
		s.evaluate(values)
	}
}

// improve takes up every move that beats the policy's, and reports whether there was one.
func (s *layerSolver) improve(goal, margin int) (improved bool) {
	for load := range s.policy {
		now := State{goal, margin, load}
		best, chosen := s.table.at(now), -1
		for i, move := range s.moves {
			if v := s.table.after(now, move); v.beats(best) {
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

// choose writes the equation of a move, with each setback answered as now looks best.
func (s *layerSolver) choose(now State, move Move) {
	eq := &s.policy[now.Load]
	clear(eq.stay)
	eq.leave = value{}
	leadTo := func(next State, chance float64) {
		if next.Goal == now.Goal && next.Margin == now.Margin && next.Load != Out {
			eq.stay[next.Load] += chance
		} else {
			eq.leave.add(chance, s.table.at(next))
		}
	}
	for _, step := range move.Steps[now.Load] {
		next := now.reached(step)
		if _, parries := s.table.face(next, step.Setback, move.Parry); !parries {
			leadTo(next.less(step.Setback), step.Chance)
			continue
		}
		next = next.less(move.Parry.Left[step.Setback])
		for _, parry := range move.Parry.Steps[next.Load] {
			leadTo(State{next.Goal, next.Margin, parry.Load}, step.Chance*parry.Chance)
		}
	}
}

// evaluate solves the policy's equations. It rewrites each in terms of higher
// loads alone, and then reads the values off from the highest down.
func (s *layerSolver) evaluate(values []value) {
	for load := range s.scratch {
		eq := &s.scratch[load]
		copy(eq.stay, s.policy[load].stay)
		eq.leave = s.policy[load].leave
		for lower := range load {
			eq.substitute(lower, &s.scratch[lower])
		}
		eq.dropLoop(load)
	}
	for load := len(values) - 1; load >= 0; load-- {
		eq := &s.scratch[load]
		values[load] = eq.leave
		for higher := load + 1; higher < len(values); higher++ {
			values[load].add(eq.stay[higher], values[higher])
		}
	}
}

// substitute replaces the way to a load with where that load's own equation leads.
func (eq *equation) substitute(load int, from *equation) {
	chance := eq.stay[load]
	if chance == 0 {
		return
	}
	eq.stay[load] = 0
	for next, onward := range from.stay {
		eq.stay[next] += chance * onward
	}
	eq.leave.add(chance, from.leave)
}

// dropLoop shares out the chance of coming straight back among the other ways on.
func (eq *equation) dropLoop(load int) {
	eq.stay[load] = 0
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
