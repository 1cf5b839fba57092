package odds

import (
	"math/big"
	"slices"
)

// Dist is an immutable distribution: each value that can happen, with a whole
// weight over one shared total.
type Dist[T comparable] struct {
	values  []T
	weights []*big.Int
	total   *big.Int
}

// add is only for a distribution still being built. It never changes a weight
// in place, so distributions may share them.
func (d *Dist[T]) add(value T, weight *big.Int) {
	if weight.Sign() == 0 {
		return
	}
	if i := slices.Index(d.values, value); i >= 0 {
		d.weights[i] = new(big.Int).Add(d.weights[i], weight)
		return
	}
	d.values, d.weights = append(d.values, value), append(d.weights, weight)
}

// withRoom starts a distribution that is expected to get about so many values.
func withRoom[T comparable](values int, total *big.Int) Dist[T] {
	return Dist[T]{make([]T, 0, values), make([]*big.Int, 0, values), total}
}

// Uniform gives each of the values the same chance. Of one value, it is certainty.
func Uniform[T comparable](values ...T) Dist[T] {
	d := Dist[T]{total: big.NewInt(int64(len(values)))}
	for _, value := range values {
		d.add(value, one)
	}
	return d
}

// Map returns the distribution of rule(value).
func Map[T, U comparable](d Dist[T], rule func(T) U) Dist[U] {
	mapped := withRoom[U](len(d.values), d.total)
	for i, value := range d.values {
		mapped.add(rule(value), d.weights[i])
	}
	return mapped
}

// Then returns the distribution after each value is followed by a further
// random step.
func Then[T, U comparable](d Dist[T], step func(T) Dist[U]) Dist[U] {
	steps := make([]Dist[U], len(d.values))
	for i, value := range d.values {
		steps[i] = step(value)
	}
	total := shareTotal(steps)
	next := withRoom[U](len(d.values), product(d.total, total))
	for i, s := range steps {
		for j, value := range s.values {
			next.add(value, product(d.weights[i], s.weights[j]))
		}
	}
	return next
}

// shareTotal rescales the distributions to one total, and returns it.
func shareTotal[T comparable](dists []Dist[T]) *big.Int {
	total := one
	for _, d := range dists {
		if d.total.Cmp(total) != 0 {
			total = leastCommonMultiple(total, d.total)
		}
	}
	for i, d := range dists {
		if d.total.Cmp(total) == 0 {
			continue
		}
		scale := new(big.Int).Quo(total, d.total)
		dists[i] = Dist[T]{d.values, make([]*big.Int, len(d.weights)), total}
		for j, weight := range d.weights {
			dists[i].weights[j] = product(weight, scale)
		}
	}
	return total
}

func leastCommonMultiple(a, b *big.Int) *big.Int {
	shared := new(big.Int).GCD(nil, nil, a, b)
	return product(a, shared.Quo(b, shared))
}

// Values lists the values that can happen.
func (d Dist[T]) Values() []T { return slices.Clone(d.values) }

// Chance returns the chance that the value passes the test.
func (d Dist[T]) Chance(test func(T) bool) Fraction {
	sum := new(big.Int)
	for i, value := range d.values {
		if test(value) {
			sum.Add(sum, d.weights[i])
		}
	}
	return Fraction{sum, d.total}
}

// Of returns the chance of one value.
func (d Dist[T]) Of(value T) Fraction { return d.Chance(func(v T) bool { return v == value }) }

// Mean returns the mean of a distribution of whole numbers.
func Mean[T ~int](d Dist[T]) Fraction {
	sum := new(big.Int)
	for i, value := range d.values {
		sum.Add(sum, product(d.weights[i], big.NewInt(int64(value))))
	}
	return Fraction{sum, d.total}
}
