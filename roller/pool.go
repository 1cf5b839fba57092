// Package roller reads dice the Forged in the Dark way, and supplies them:
// from a seed, or as a player typed them.
package roller

import (
	"fmt"
	"slices"
)

// Face is the number that a die shows.
type Face int

// Die is a kind of die, named by its highest face.
type Die int

// The dice that fitd rolls.
const (
	D6  Die = 6
	D20 Die = 20
)

// Pool is a number of d6 with every modifier added. An empty pool rolls two
// dice and reads the lower.
type Pool int

// MaxPool is the largest pool that can be rolled.
const MaxPool Pool = 30

// NewPool returns the pool for a total number of dice. Less than none is 0d.
func NewPool(dice int) (Pool, error) {
	if dice > int(MaxPool) {
		return 0, fmt.Errorf("%d dice is over the limit of %d in a pool", dice, MaxPool)
	}
	return Pool(max(dice, 0)), nil
}

func (p Pool) String() string { return fmt.Sprintf("%dd", int(p)) }

// Dice returns how many dice the pool throws.
func (p Pool) Dice() int {
	if p <= 0 {
		return 2
	}
	return int(p)
}

// Check reports whether the pool could have shown these faces.
func (p Pool) Check(faces []Face) error {
	if len(faces) != p.Dice() {
		dice := "dice"
		if p.Dice() == 1 {
			dice = "die"
		}
		return fmt.Errorf("%v needs %d %s, not %d", p, p.Dice(), dice, len(faces))
	}
	return D6.Check(faces)
}

// Check reports whether every face is on the die.
func (d Die) Check(faces []Face) error {
	for _, face := range faces {
		if face < 1 || face > Face(d) {
			return fmt.Errorf("a d%d shows 1 to %d, not %d", d, d, face)
		}
	}
	return nil
}

// Read returns what the faces amount to. They must pass [Pool.Check].
func (p Pool) Read(faces []Face) Reading {
	counted := p.Counted(faces)
	if len(counted) > 1 {
		return Sixes
	}
	return Reading(faces[counted[0]])
}

// Counted returns the positions of the dice that decide the roll: one die, or
// every 6 of a critical.
func (p Pool) Counted(faces []Face) []int {
	if p <= 0 {
		return []int{slices.Index(faces, slices.Min(faces))}
	}
	if highest := slices.Max(faces); highest < 6 {
		return []int{slices.Index(faces, highest)}
	}
	var sixes []int
	for i, face := range faces {
		if face == 6 {
			sixes = append(sixes, i)
		}
	}
	return sixes
}
