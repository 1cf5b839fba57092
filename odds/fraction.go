// Package odds does exact probability: fractions, distributions, and the same
// random step taken many times. Nothing is rounded until it is printed.
package odds

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// Fraction is an exact, immutable number. The zero value is 0.
type Fraction struct {
	// Kept unreduced: most fractions are only ever printed as a percentage,
	// and finding lowest terms costs more than everything else here.
	num, den *big.Int
}

var zero, one = big.NewInt(0), big.NewInt(1)

// Whole returns n as a fraction.
func Whole(n int) Fraction { return Fraction{big.NewInt(int64(n)), one} }

func (f Fraction) parts() (num, den *big.Int) {
	if f.den == nil {
		return zero, one
	}
	return f.num, f.den
}

func product(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

// Add returns f + g.
func (f Fraction) Add(g Fraction) Fraction {
	a, b := f.parts()
	c, d := g.parts()
	if b.Cmp(d) == 0 {
		return Fraction{new(big.Int).Add(a, c), b}
	}
	// Over the least common denominator, so that a long sum stays small.
	shared := new(big.Int).GCD(nil, nil, b, d)
	up, over := new(big.Int).Quo(d, shared), new(big.Int).Quo(b, shared)
	return Fraction{new(big.Int).Add(product(a, up), product(c, over)), product(b, up)}
}

// Complement returns 1 - f.
func (f Fraction) Complement() Fraction {
	num, den := f.parts()
	return Fraction{new(big.Int).Sub(den, num), den}
}

// Cmp returns -1, 0 or +1 as f is less than, equal to or greater than g.
func (f Fraction) Cmp(g Fraction) int {
	a, b := f.parts()
	c, d := g.parts()
	return product(a, d).Cmp(product(c, b))
}

// IsZero reports whether f is exactly 0.
func (f Fraction) IsZero() bool {
	num, _ := f.parts()
	return num.Sign() == 0
}

// IsOne reports whether f is exactly 1.
func (f Fraction) IsOne() bool {
	num, den := f.parts()
	return num.Cmp(den) == 0
}

// Float returns the nearest float64.
func (f Fraction) Float() float64 {
	num, den := f.parts()
	value, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(num), new(big.Float).SetInt(den)).Float64()
	return value
}

// Round returns f × scale as the nearest whole number, halves away from zero.
func (f Fraction) Round(scale int) int {
	num, den := f.parts()
	n := product(num, big.NewInt(2*int64(scale)))
	n.Abs(n).Add(n, den).Quo(n, den).Rsh(n, 1)
	return num.Sign() * int(n.Int64())
}

// String returns f in lowest terms, such as 91/216, or 0, or -1.
func (f Fraction) String() string {
	num, den := f.parts()
	if num.BitLen() > 62 || den.BitLen() > 62 {
		return new(big.Rat).SetFrac(num, den).RatString()
	}
	// Nearly all are small, and an import writes a dozen for each entry of the log.
	top, bottom := num.Int64(), den.Int64()
	shared, rest := bottom, max(top, -top)
	for rest != 0 {
		shared, rest = rest, shared%rest
	}
	if shared == bottom {
		return strconv.FormatInt(top/shared, 10)
	}
	return strconv.FormatInt(top/shared, 10) + "/" + strconv.FormatInt(bottom/shared, 10)
}

// MarshalText writes what [Fraction.String] returns.
func (f Fraction) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads what [Fraction.String] returns. No text is 0, which is how releases 2 and 3 stored a missing chance.
func (f *Fraction) UnmarshalText(text []byte) error {
	// Twice the longest that fitd writes: 600 attempts with advantage.
	const longest = 6400
	if len(text) > longest {
		return fmt.Errorf("a fraction is over the limit of %d digits", longest)
	}
	top, bottom, divided := strings.Cut(cmp.Or(string(text), "0"), "/")
	if !divided {
		bottom = "1"
	}
	num, numOK := new(big.Int).SetString(top, 10)
	den, denOK := new(big.Int).SetString(bottom, 10)
	if !numOK || !denOK || den.Sign() <= 0 {
		return fmt.Errorf("%.20q is not a fraction", text)
	}
	*f = Fraction{num, den}
	return nil
}
