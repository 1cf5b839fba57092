package odds

import (
	"fmt"
	"testing"

	"github.com/fitd-cli/fitd/roller"
)

func TestOutcomesOfSmallPools(t *testing.T) {
	for pool, want := range []string{
		"[0 1/36 2/9 3/4]",
		"[0 1/6 1/3 1/2]",
		"[1/36 5/18 4/9 1/4]",
		"[2/27 25/72 49/108 1/8]",
		"[19/144 125/324 34/81 1/16]",
	} {
		outcomes := Map(Readings(roller.Pool(pool)), roller.Reading.Outcome)
		var got []Fraction
		for _, outcome := range roller.Outcomes() {
			got = append(got, outcomes.Of(outcome))
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%dd: critical to bad is %v, want %s", pool, got, want)
		}
	}
}

func TestReadingsMatchEveryThrow(t *testing.T) {
	for pool := range roller.Pool(7) {
		var all []roller.Reading
		var throw func(faces []roller.Face)
		throw = func(faces []roller.Face) {
			if len(faces) == pool.Dice() {
				all = append(all, pool.Read(faces))
				return
			}
			for face := roller.Face(1); face <= 6; face++ {
				throw(append(faces, face))
			}
		}
		throw(nil)
		counted := Uniform(all...)
		for reading := roller.Reading(1); reading <= roller.Sixes; reading++ {
			if got, want := Readings(pool).Of(reading), counted.Of(reading); got.Cmp(want) != 0 {
				t.Errorf("%v reads %d with chance %v, want %v", pool, reading, got, want)
			}
		}
	}
}

func TestThenMixesStepsOfDifferentSizes(t *testing.T) {
	d := Then(Uniform(4, 6), func(sides int) Dist[int] { return Uniform([]int{1, 2, 3, 4, 5, 6}[:sides]...) })
	if got := fmt.Sprint(d.Of(1), d.Of(6), Mean(d)); got != "5/24 1/12 3" {
		t.Errorf("a d4 or a d6 gave %s, want 5/24 1/12 3", got)
	}
}

func TestChain(t *testing.T) {
	// From 0: stay with chance 1/2, else go to 1 or 9. From 1: go to 2 with chance 1/3.
	chain := NewChain(0, func(state int) Dist[int] {
		switch state {
		case 0:
			return Uniform(0, 0, 1, 9)
		case 1:
			return Uniform(1, 1, 2)
		default:
			return Uniform(state)
		}
	})
	got := fmt.Sprint(chain.Within(3, func(s int) bool { return s == 2 }), chain.Ends().Of(2), chain.MeanSteps())
	if want := "[0 1/12 13/72] 1/2 7/2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFractionText(t *testing.T) {
	for _, c := range []struct {
		text, lowest string
		tenths       int
		value        float64
	}{
		{"182/432", "91/216", 4, 0.4212962962962963},
		{"1/4", "1/4", 3, 0.25},
		{"-1/4", "-1/4", -3, -0.25},
		{"0/7", "0", 0, 0},
		{"", "0", 0, 0},
		{"-6/4", "-3/2", -15, -1.5},
		{"12/4", "3", 30, 3},
		{"18446744073709551616/36893488147419103232", "1/2", 5, 0.5},
		{"-1", "-1", -10, -1},
	} {
		var f Fraction
		if err := f.UnmarshalText([]byte(c.text)); err != nil {
			t.Fatal(err)
		}
		if f.String() != c.lowest || f.Round(10) != c.tenths || f.Float() != c.value {
			t.Errorf("%s is %v, %d tenths, %v", c.text, f, f.Round(10), f.Float())
		}
	}
	for _, text := range []string{"/", "1/0", "1/-2", "0.5", "1e999999999", "1/2/3"} {
		if err := new(Fraction).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
