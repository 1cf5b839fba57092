package roller

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for _, c := range []struct {
		pool    Pool
		faces   []Face
		outcome Outcome
		counted []int
	}{
		{0, []Face{6, 2}, Bad, []int{1}},
		{0, []Face{3, 5}, Bad, []int{0}},
		{0, []Face{5, 4}, Partial, []int{1}},
		{0, []Face{6, 6}, Success, []int{0}},
		{1, []Face{3}, Bad, []int{0}},
		{2, []Face{1, 4}, Partial, []int{1}},
		{3, []Face{6, 4, 2}, Success, []int{0}},
		{3, []Face{6, 1, 6}, Critical, []int{0, 2}},
	} {
		outcome, counted := c.pool.Read(c.faces).Outcome(), c.pool.Counted(c.faces)
		if outcome != c.outcome || !slices.Equal(counted, c.counted) {
			t.Errorf("%v showing %v is %v on dice %v, want %v on %v", c.pool, c.faces, outcome, counted, c.outcome, c.counted)
		}
	}
}

func TestParsePool(t *testing.T) {
	for text, want := range map[string]Pool{"3": 3, "3d": 3, "3D6": 3, "0": 0, "-1d": 0, "30": 30} {
		if got, err := ParsePool(text); got != want || err != nil {
			t.Errorf("ParsePool(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"": "not a pool", "d6": "not a pool", "3d8": "not a pool", "2.5": "not a pool",
		"31": "limit of 30", "99999999999999999999": "limit of 30",
	} {
		if _, err := ParsePool(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParsePool(%q) gave %v, want %q", text, err, want)
		}
	}
}

func TestParseThrows(t *testing.T) {
	for _, text := range []string{"6,4,2", "6 4 2", "642", " 6, 4  2 "} {
		if got, err := ParseThrows(text, []Pool{3}); err != nil || fmt.Sprint(got) != "[[6 4 2]]" {
			t.Errorf("%q read as %v, %v", text, got, err)
		}
	}
	if got, err := ParseThrows("6,4/3/2,5", []Pool{2, 1, 0}); err != nil || fmt.Sprint(got) != "[[6 4] [3] [2 5]]" {
		t.Errorf("a group read as %v, %v", got, err)
	}
	for _, text := range []string{"", "640", "647", "64", "6421", "6,4,x", "6,4,-2", "6/4/2"} {
		if got, err := ParseThrows(text, []Pool{3}); err == nil {
			t.Errorf("%q was accepted as %v", text, got)
		}
	}
	if got, err := D20.Parse("1,15 20"); err != nil || fmt.Sprint(got) != "[1 15 20]" {
		t.Errorf("d20s read as %v, %v", got, err)
	}
}

// These faces are a promise to scripts: they must never change.
func TestSeededDiceAreFrozen(t *testing.T) {
	for _, c := range []struct {
		seed Seed
		n    int
		die  Die
		want string
	}{
		{"42", 1, D6, "[4 6 2 6 4 1 6 2 3 1]"},
		{"42", 2, D6, "[2 6 1 2 3 6 2 5 3 5]"},
		{"Crow's Foot", 1, D6, "[6 2 4 6 6 2 4 5 3 6]"},
		{"42", 1, D20, "[16 8 10 20 16 15 20 20 17 9]"},
	} {
		if got := fmt.Sprint(c.seed.Roll(c.n).Throw(10, c.die)); got != c.want {
			t.Errorf("seed %q roll %d gave %s, want %s", c.seed, c.n, got, c.want)
		}
	}
}

// Each test is chi-squared at p = 0.001, over the first dice of consecutive
// rolls: the ones that players see.
func TestSeededDiceAreFair(t *testing.T) {
	const rolls = 36000
	for name, c := range map[string]struct {
		cells int
		limit float64
		cell  func(n int) Face
	}{
		"d6":  {6, 20.52, func(n int) Face { return Seed("fair").Roll(n).Throw(1, D6)[0] }},
		"d20": {20, 43.82, func(n int) Face { return Seed("fair").Roll(n).Throw(1, D20)[0] }},
		"two dice of a roll": {36, 66.62, func(n int) Face {
			faces := Seed("fair").Roll(n).Throw(2, D6)
			return 6*faces[0] + faces[1]
		}},
		"two rolls in a row": {36, 66.62, func(n int) Face {
			return 6*Seed("fair").Roll(2*n).Throw(1, D6)[0] + Seed("fair").Roll(2*n+1).Throw(1, D6)[0]
		}},
	} {
		counts := map[Face]float64{}
		for n := range rolls {
			counts[c.cell(n)]++
		}
		chi, expected := 0.0, float64(rolls/c.cells)
		for _, count := range counts {
			chi += (count - expected) * (count - expected) / expected
		}
		if len(counts) != c.cells || chi > c.limit {
			t.Errorf("%s: %d of %d results seen, chi-squared %.1f (limit %.1f)", name, len(counts), c.cells, chi, c.limit)
		}
	}
}

func FuzzParsePool(f *testing.F) {
	for _, seed := range []string{"3", "3d6", "-2d", "31", "d"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		pool, err := ParsePool(text)
		if err != nil {
			return
		}
		if again, err := ParsePool(pool.String()); pool < 0 || pool > MaxPool || again != pool || err != nil {
			t.Errorf("%q read as %v, then as %v, %v", text, pool, again, err)
		}
	})
}

func FuzzParseThrows(f *testing.F) {
	for _, seed := range []string{"642/1 2", "6,4,2/66", "//", "6 4 7/00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		throws, err := ParseThrows(text, []Pool{3, 0})
		if err != nil {
			return
		}
		faces := slices.Concat(throws...)
		if len(throws[0]) != 3 || len(faces) != 5 || slices.Min(faces) < 1 || slices.Max(faces) > 6 {
			t.Errorf("%q read as %v", text, throws)
		}
	})
}
