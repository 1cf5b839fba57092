package odds

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// chainOf starts at state 0. Each state leads to those listed for it, evenly.
func chainOf(next ...[]int) Chain[int] {
	return NewChain(0, func(state int) Dist[int] { return Uniform(next[state]...) })
}

func anyState(int) bool { return true }

func TestChainWithACycle(t *testing.T) {
	// Two players toss a coin in turn, and the first head wins.
	chain := chainOf([]int{1, 2}, []int{0, 3}, []int{2}, []int{3})
	if got := fmt.Sprint(chain.Ends().Of(2), chain.Ends().Of(3), chain.MeanSteps()); got != "2/3 1/3 2" {
		t.Errorf("got %s", got)
	}
}

func TestGamblersRuin(t *testing.T) {
	// A fair walk from k to 0 or n reaches n with chance k/n, in k(n-k) steps on average.
	const k, n = 7, 60
	walk := NewChain(k, func(at int) Dist[int] {
		if at == 0 || at == n {
			return Uniform(at)
		}
		return Uniform(at-1, at+1)
	})
	if got := fmt.Sprint(walk.Ends().Of(n), walk.Ends().Of(0), walk.MeanSteps()); got != "7/60 53/60 371" {
		t.Errorf("got %s", got)
	}
}

func TestCycleThatCannotBeLeft(t *testing.T) {
	for want, chain := range map[string]Chain[int]{
		"[] 0 0":    chainOf([]int{1}, []int{0}),
		"[3] 1/3 0": chainOf([]int{1, 2, 3}, []int{2}, []int{1}, []int{3}),
	} {
		if got := fmt.Sprint(chain.Ends().Values(), chain.Ends().Chance(anyState), chain.MeanSteps()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Stepping the chances in floats for long enough comes as near as one likes.
func TestRandomChainsAgreeWithStepping(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		next := make([][]int, 2+random.IntN(6))
		for state := range next {
			next[state] = []int{state}
			if random.IntN(4) > 0 {
				next[state] = []int{random.IntN(len(next)), random.IntN(len(next)), random.IntN(len(next))}
			}
		}
		ends, mean := stepMany(next)
		chain := chainOf(next...)
		for state, want := range ends {
			if got := chain.Ends().Of(state); math.Abs(got.Float()-want) > 1e-6 {
				t.Fatalf("%v ends at %d with chance %v, want %v", next, state, got, want)
			}
		}
		if got := chain.MeanSteps(); math.Abs(got.Float()-mean) > 1e-4 {
			t.Fatalf("%v takes %v steps, want %v", next, got, mean)
		}
	}
}

// stepMany returns a mean of 0 if the chain may still be going.
func stepMany(next [][]int) (ends []float64, mean float64) {
	ends = make([]float64, len(next))
	now := make([]float64, len(next))
	now[0] = 1
	for range 5000 {
		after := make([]float64, len(next))
		for from, targets := range next {
			if slices.Min(targets) == from && slices.Max(targets) == from {
				ends[from] += now[from]
				continue
			}
			mean += now[from]
			for _, to := range targets {
				after[to] += now[from] / float64(len(targets))
			}
		}
		now = after
	}
	if slices.Max(now) > 1e-6 {
		return ends, 0
	}
	return ends, mean
}
