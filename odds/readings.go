package odds

import (
	"math/big"

	"github.com/fitd-cli/fitd/roller"
)

// Readings returns the distribution of what a pool reads.
func Readings(pool roller.Pool) Dist[roller.Reading] {
	dice := pool.Dice()
	d := Dist[roller.Reading]{total: power(6, dice)}
	if pool <= 0 {
		// The lower die is f when both are at least f, but not both above it.
		for face := 1; face <= 6; face++ {
			d.add(roller.Reading(face), difference(power(7-face, dice), power(6-face, dice)))
		}
		return d
	}
	// The highest die is f when all are at most f, but not all below it.
	below := zero
	for face := 1; face <= 5; face++ {
		atMost := power(face, dice)
		d.add(roller.Reading(face), difference(atMost, below))
		below = atMost
	}
	oneSix := product(big.NewInt(int64(dice)), power(5, dice-1))
	d.add(6, oneSix)
	d.add(roller.Sixes, difference(difference(d.total, below), oneSix))
	return d
}

func power(base, exponent int) *big.Int {
	n := big.NewInt(int64(base))
	return n.Exp(n, big.NewInt(int64(exponent)), nil)
}

func difference(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
