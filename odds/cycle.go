package odds

import "math/big"

// hasCycle reports whether a state can be left and then reached again. Without
// a cycle, each state is listed after all that it leads to.
func (c Chain[S]) hasCycle() bool {
	for from, moves := range c.moves {
		for _, m := range moves {
			if m.to > from {
				return true
			}
		}
	}
	return false
}

// leap is a move that may pass through other states: where it lands, and the mean steps that it takes.
type leap struct {
	chances map[int]*big.Rat
	steps   *big.Rat
}

// leapFromStart solves any chain, more slowly than [Chain.flow] does one with no
// cycle. It takes out one state after another, sending whatever led there on to
// where it leads. What is left lands only on the ends, and on one state of each
// cycle that cannot be left.
func (c Chain[S]) leapFromStart() leap {
	leaps := make([]leap, len(c.states))
	for from, moves := range c.moves {
		leaps[from] = leap{map[int]*big.Rat{}, big.NewRat(1, 1)}
		for _, m := range moves {
			leaps[from].chances[m.to] = new(big.Rat).SetFrac(m.weight, c.total)
		}
	}
	start := leap{map[int]*big.Rat{len(c.states) - 1: big.NewRat(1, 1)}, new(big.Rat)}
	for state, onward := range leaps {
		if !onward.repeatUntilLeaving(state) {
			continue
		}
		for _, later := range leaps[state+1:] {
			later.passThrough(state, onward)
		}
		start.passThrough(state, onward)
	}
	return start
}

// repeatUntilLeaving makes a state's leap land elsewhere. It reports false if the state cannot be left.
func (l leap) repeatUntilLeaving(state int) bool {
	leaving := big.NewRat(1, 1)
	if staying, found := l.chances[state]; found {
		leaving.Sub(leaving, staying)
	}
	if leaving.Sign() == 0 {
		return false
	}
	delete(l.chances, state)
	for _, chance := range l.chances {
		chance.Quo(chance, leaving)
	}
	l.steps.Quo(l.steps, leaving)
	return true
}

// passThrough makes a leap that would land on the state carry on from there.
func (l leap) passThrough(state int, onward leap) {
	landing, found := l.chances[state]
	if !found {
		return
	}
	delete(l.chances, state)
	for to, chance := range onward.chances {
		sum := new(big.Rat).Mul(landing, chance)
		if already, found := l.chances[to]; found {
			sum.Add(sum, already)
		}
		l.chances[to] = sum
	}
	l.steps.Add(l.steps, new(big.Rat).Mul(landing, onward.steps))
}

func (c Chain[S]) endsWithCycles() Dist[S] {
	chances := c.leapFromStart().chances
	total := one
	for _, chance := range chances {
		total = leastCommonMultiple(total, chance.Denom())
	}
	ends := Dist[S]{total: total}
	for i, state := range c.states {
		if chance, found := chances[i]; found && c.isEnd(i) {
			ends.add(state, product(chance.Num(), new(big.Int).Quo(total, chance.Denom())))
		}
	}
	return ends
}

func (c Chain[S]) meanStepsWithCycles() Fraction {
	whole := c.leapFromStart()
	for state := range whole.chances {
		if !c.isEnd(state) {
			return Fraction{}
		}
	}
	return Fraction{whole.steps.Num(), whole.steps.Denom()}
}
