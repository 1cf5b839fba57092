package odds

import (
	"math/big"
	"slices"
)

// Chain is one random step taken again and again. A state from which the step
// leads nowhere else is an end. The step may lead back to an earlier state.
type Chain[S comparable] struct {
	states []S // every reachable state, after those it leads to (but for cycles); the start is last
	moves  [][]move
	total  *big.Int
}

type move struct {
	to     int
	weight *big.Int
}

// NewChain explores every state that step can reach from start.
func NewChain[S comparable](start S, step func(S) Dist[S]) Chain[S] {
	var c Chain[S]
	var steps []Dist[S]
	index := map[S]int{}
	var visit func(S)
	visit = func(state S) {
		if _, seen := index[state]; seen {
			return
		}
		index[state] = -1
		next := step(state)
		for _, to := range next.values {
			visit(to)
		}
		index[state] = len(c.states)
		c.states, steps = append(c.states, state), append(steps, next)
	}
	visit(start)

	c.total = shareTotal(steps)
	c.moves = make([][]move, len(steps))
	for from, next := range steps {
		for i, to := range next.values {
			c.moves[from] = append(c.moves[from], move{index[to], next.weights[i]})
		}
	}
	return c
}

// Within returns the chance that the state passes the test after each of the
// first n steps. For a state that cannot be left, that is the chance of
// reaching it within so many.
func (c Chain[S]) Within(n int, test func(S) bool) []Fraction {
	now, next := make([]big.Int, len(c.states)), make([]big.Int, len(c.states))
	now[len(now)-1].SetInt64(1)
	chances := make([]Fraction, n)
	total, share := one, new(big.Int)
	for step := range chances {
		for from, moves := range c.moves {
			for _, m := range moves {
				next[m.to].Add(&next[m.to], share.Mul(&now[from], m.weight))
			}
			now[from].SetInt64(0)
		}
		now, next = next, now
		sum := new(big.Int)
		for i, state := range c.states {
			if test(state) {
				sum.Add(sum, &now[i])
			}
		}
		total = product(total, c.total)
		chances[step] = Fraction{sum, total}
	}
	return chances
}

// leaving returns the moves out of a state, and their total weight.
func (c Chain[S]) leaving(from int) ([]move, *big.Int) {
	moves := slices.DeleteFunc(slices.Clone(c.moves[from]), func(m move) bool { return m.to == from })
	total := new(big.Int)
	for _, m := range moves {
		total.Add(total, m.weight)
	}
	return moves, total
}

func (c Chain[S]) isEnd(state int) bool {
	return !slices.ContainsFunc(c.moves[state], func(m move) bool { return m.to != state })
}

// flow sends the whole chance from the start to the ends of a chain with no
// cycle. It returns the weight that passes through each state, and the total
// that they are over.
func (c Chain[S]) flow() (through []big.Int, total *big.Int) {
	// The total is built so that every division below is exact: it holds each
	// state's weight of leaving once for every move on the longest path.
	depth, shared := make([]int, len(c.states)), one
	for from := range c.states {
		moves, leave := c.leaving(from)
		for _, m := range moves {
			depth[from] = max(depth[from], depth[m.to]+1)
		}
		if leave.Sign() > 0 && new(big.Int).Rem(shared, leave).Sign() != 0 {
			shared = product(shared, leave)
		}
	}
	start := len(c.states) - 1
	total = new(big.Int).Exp(shared, big.NewInt(int64(depth[start])), nil)
	through = make([]big.Int, len(c.states))
	through[start].Set(total)
	unit, share := new(big.Int), new(big.Int)
	for from := start; from >= 0; from-- {
		moves, leave := c.leaving(from)
		if len(moves) > 0 {
			unit.Quo(&through[from], leave)
		}
		for _, m := range moves {
			through[m.to].Add(&through[m.to], share.Mul(unit, m.weight))
		}
	}
	return through, total
}

// Ends returns the distribution of where the chain stops. If it can fall into a
// cycle that cannot be left, the chances add up to less than 1, by the chance of that.
func (c Chain[S]) Ends() Dist[S] {
	if c.hasCycle() {
		return c.endsWithCycles()
	}
	through, total := c.flow()
	ends := Dist[S]{total: total}
	for i, state := range c.states {
		if c.isEnd(i) {
			ends.add(state, &through[i])
		}
	}
	return ends
}

// MeanSteps returns the mean number of steps before the chain stops. It is 0
// where there is no such mean: the start is an end, or the chain may never stop.
func (c Chain[S]) MeanSteps() Fraction {
	if c.hasCycle() {
		return c.meanStepsWithCycles()
	}
	through, total := c.flow()
	// A state, once reached, lasts c.total/leave steps on average.
	steps := new(big.Int)
	for i := range c.states {
		if _, leave := c.leaving(i); leave.Sign() > 0 {
			steps.Add(steps, new(big.Int).Quo(&through[i], leave))
		}
	}
	return Fraction{product(steps, c.total), total}
}
