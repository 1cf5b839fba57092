package bestplay

import "math"

// value is the chance of winning and the chance of losing. With both kept,
// nothing is ever subtracted: the smallest chance keeps its digits, and what is
// impossible stays exactly 0.
type value struct{ win, lose float64 }

// noise is the relative difference that rounding alone could make.
const noise = 1e-13

func (v *value) add(chance float64, other value) {
	v.win += chance * other.win
	v.lose += chance * other.lose
}

// beats reports whether v has better odds than other, by more than rounding.
func (v value) beats(other value) bool { return v.win*other.lose > other.win*v.lose*(1+noise) }

// chance returns the chance of winning, which is 1 only if there is no way to lose.
func (v value) chance() float64 {
	if v.lose == 0 {
		return 1
	}
	return min(v.win/(v.win+v.lose), math.Nextafter(1, 0))
}
