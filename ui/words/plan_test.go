package words

import (
	"math"
	"testing"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

func TestChanceIsPrintedAsAnExactOneIs(t *testing.T) {
	for pool := range roller.MaxPool + 1 {
		readings := odds.Readings(pool)
		for least := range roller.Sixes + 2 {
			exact := readings.Chance(func(r roller.Reading) bool { return r >= least })
			for _, chance := range []odds.Fraction{exact, exact.Complement()} {
				if chance.Float() == 1 && !chance.IsOne() {
					continue // a float cannot hold it, and the solver returns one just under 1
				}
				if got, want := Chance(chance.Float()), Percent(chance); got != want {
					t.Errorf("%v is %s, want %s", chance, got, want)
				}
			}
		}
	}
	for chance, want := range map[float64]string{
		math.SmallestNonzeroFloat64: "<0.1%", math.Nextafter(1, 0): ">99.9%", math.Nextafter(9.0/16, 0): "56.3%",
	} {
		if got := Chance(chance); got != want {
			t.Errorf("%v is %s, want %s", chance, got, want)
		}
	}
}
