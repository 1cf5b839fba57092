package code

import (
	"math"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestACodeHasFortyBits(t *testing.T) {
	all := slices.Sorted(slices.Values(strings.Fields(words)))
	for i, word := range all[1:] {
		if strings.HasPrefix(word, all[i]) {
			t.Errorf("%s begins %s", all[i], word)
		}
	}
	seen := map[string]bool{}
	for range 2000 {
		for word := range strings.SplitSeq(New().String(), "-") {
			seen[word] = true
		}
	}
	// 10,000 draws miss one of 256 words less than once in 10^14 runs.
	length := len(strings.Split(New().String(), "-"))
	if bits := float64(length) * math.Log2(float64(len(seen))); len(seen) != len(all) || bits < 40 {
		t.Errorf("%d of %d words were drawn, for %.1f bits", len(seen), len(all), bits)
	}
}

func TestMatching(t *testing.T) {
	spoken := Code{"amber-owl", true}
	chosen, err := Chosen("Amber owl")
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string][2]bool{
		"amber-owl": {true, false}, "Amber owl": {true, true}, " AMBEROWL ": {true, false},
		"amber": {}, "amber-owls": {}, "owl-amber": {}, "": {},
	} {
		if got := [2]bool{spoken.Matches(typed), chosen.Matches(typed)}; got != want {
			t.Errorf("%q: got %v", typed, got)
		}
	}
	for _, text := range []string{"", " ", "a\x1b[2J", "a\nb", strings.Repeat("x", maxChosen+1)} {
		if _, err := Chosen(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestWrongTriesAreRationedByOrigin(t *testing.T) {
	now := time.Unix(1e9, 0)
	guard := NewGuard(Code{text: "right"}, func() time.Time { return now })
	guesser, player := netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")
	want := func(origin netip.Addr, typed string, wantRight bool, wantWait time.Duration) {
		t.Helper()
		if isRight, wait := guard.Try(origin, typed); isRight != wantRight || wait != wantWait {
			t.Fatalf("got %v, with a wait of %v", isRight, wait)
		}
	}
	for range 10 {
		want(guesser, "right", true, 0)
		want(guesser, "wrong", false, 0)
	}
	want(guesser, "right", false, 5*time.Second)
	want(player, "right", true, 0)
	now = now.Add(5 * time.Second)
	want(guesser, "wrong", false, 0)
	want(guesser, "wrong", false, 5*time.Second)
	now = now.Add(5 * time.Second)
	want(guesser, "right", true, 0)
}

func TestManyOriginsGetNoMoreThanABoundedShare(t *testing.T) {
	guard := NewGuard(Code{text: "right"}, func() time.Time { return time.Unix(1e9, 0) })
	origin, looked := netip.MustParseAddr("2001:db8::"), 0
	for range 2 * maxOrigins {
		origin = origin.Next()
		if _, wait := guard.Try(origin, "wrong"); wait == 0 {
			looked++
		}
	}
	if looked != maxOrigins+freeTries || len(guard.clearAt) > maxOrigins+1 {
		t.Errorf("%d tries were looked at, and %d origins kept", looked, len(guard.clearAt))
	}
}
