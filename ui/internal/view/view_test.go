package view

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/tracker"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestPercent(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0%", "1": "100%", "1/2001": "<0.1%", "1/2000": "0.1%", "1999/2000": ">99.9%",
		"1/400": "0.3%", "15/16": "93.8%", "1/16": "6.3%", "91/216": "42.1%",
	} {
		var chance odds.Fraction
		if err := chance.UnmarshalText([]byte(text)); err != nil || Percent(chance) != want {
			t.Errorf("%s prints as %s (%v), want %s", text, Percent(chance), err, want)
		}
	}
}

func TestEveryKindHasItsWords(t *testing.T) {
	declared, found := regexp.MustCompile(`\bKind = "(.+)"`), 0
	for _, path := range must(filepath.Glob("../../../tracker/*.go")) {
		for _, match := range declared.FindAllStringSubmatch(string(must(os.ReadFile(path))), -1) {
			found++
			if !slices.ContainsFunc(wordings, func(w wording) bool { return string(w.kind) == match[1] && w.tell != nil }) {
				t.Errorf("%s has no words: add it to wordings", match[1])
			}
		}
	}
	if found != len(wordings) {
		t.Errorf("tracker has %d kinds, and there are words for %d", found, len(wordings))
	}
}

func TestAnUnknownKindIsToldAsUnknown(t *testing.T) {
	got := Sentence(tracker.Event{Kind: "seance", Who: "Vey"}).String()
	if !strings.HasPrefix(got, "Vey ") || !strings.Contains(got, `unknown kind, "seance"`) {
		t.Errorf("got %q", got)
	}
}

func TestAGroupsDiceCarryTheirOwners(t *testing.T) {
	c := tracker.NewCampaign(tracker.Blades())
	group := tracker.Group{Base: tracker.Base{Pool: 2}, With: []tracker.Member{{Dice: 0}}}
	s := Tell(must(c.Roll(group, tracker.Dice{Typed: "2,5/6,3"})))
	leader, guest := s.Throws[0], s.Throws[1]
	if leader.Owner != "Scoundrel" || !slices.Equal(leader.Dice, []Die{{2, false}, {5, true}}) {
		t.Errorf("the leader threw %v", leader)
	}
	if guest.Owner != "guest" || guest.Outcome != "bad" || !slices.Equal(guest.Dice, []Die{{6, false}, {3, true}}) {
		t.Errorf("the guest threw %v", guest)
	}
	if s.Tone != Partial || s.Stress.String() != "0 → 1" {
		t.Errorf("the story is %+v", s)
	}
}
