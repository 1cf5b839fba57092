package odds

import (
	"math/big"
	"sync/atomic"

	"github.com/fitd-cli/fitd/roller"
)

// knownReadings keeps each pool's distribution, since a table or a frame asks for the same few many times.
var knownReadings [roller.MaxPool + 1]atomic.Pointer[Dist[roller.Reading]]

// Readings returns the distribution of what a pool reads.
func Readings(pool roller.Pool) Dist[roller.Reading] {
	if pool < 0 || pool > roller.MaxPool {
		return countReadings(pool)
	}
	if known := knownReadings[pool].Load(); known != nil {
		return *known
	}
	d := countReadings(pool)
	knownReadings[pool].Store(&d)
	return d
}

func countReadings(pool roller.Pool) Dist[roller.Reading] {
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
