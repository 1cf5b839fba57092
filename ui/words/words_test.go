package words

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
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
	for _, kind := range tracker.Kinds() {
		if !slices.ContainsFunc(wordings, func(w wording) bool { return w.kind == kind && w.tell != nil }) {
			t.Errorf("%s has no words: add it to wordings", kind)
		}
	}
	for _, kind := range tracker.RollKinds() {
		if w := wordingOf(kind); w.describe == nil || w.paidFor == nil {
			t.Errorf("the roll %s has no forecast, or no words for what it cost", kind)
		}
	}
	for _, reading := range tracker.FortuneReadings() {
		if _, known := wordsOfReading(reading); !known {
			t.Errorf("the reading %s has no words", reading)
		}
	}
	for _, kind := range tracker.ChangeKinds() {
		if ChangeText(tracker.Change{Kind: kind, Subject: "x"}) == nil {
			t.Errorf("the change %s has no words", kind)
		}
	}
}

// An ability is data, so every field of that data needs its words.
func TestEveryPartOfAnAbilityHasItsWords(t *testing.T) {
	for _, field := range slices.Concat(
		reflect.VisibleFields(reflect.TypeFor[tracker.Modifier]()),
		reflect.VisibleFields(reflect.TypeFor[tracker.Price]()),
	) {
		ability := tracker.Ability{Modifier: tracker.Modifier{Perk: tracker.Perk{At: "score-end"}}}
		without := AbilityText(tracker.Words{}, ability)
		switch value := reflect.ValueOf(&ability).Elem().FieldByName(field.Name); value.Kind() {
		case reflect.Struct:
			continue // its fields follow
		case reflect.Bool:
			value.SetBool(true)
		case reflect.String:
			value.SetString(cmp.Or(map[string]string{"Meets": "avoid", "Allows": "healing"}[field.Name], "x"))
		default:
			value.SetInt(1)
		}
		if AbilityText(tracker.Words{}, ability) == without {
			t.Errorf("%s has no words", field.Name)
		}
	}
}

func TestEveryBuiltInClauseHasItsWords(t *testing.T) {
	for _, ability := range tracker.Blades().ListedAbilities() {
		for _, clause := range ability.Clauses() {
			if AbilityGives(tracker.Words{}, tracker.Ability{Modifier: clause.Modifier}) == "" {
				t.Errorf("%s has no words for %+v", ability.Name, clause)
			}
		}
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

func TestAChanceOfTraumaIsADangerFromOneInTen(t *testing.T) {
	for text, want := range map[string]Tone{"0": Plain, "1/20": Stress, "99/1000": Stress, "1/10": Danger, "1": Danger} {
		var chance odds.Fraction
		if err := chance.UnmarshalText([]byte(text)); err != nil || PerilTone(chance) != want {
			t.Errorf("%s has tone %d (%v), want %d", text, PerilTone(chance), err, want)
		}
	}
}

func TestAGameWithNoResistRollNeverSpeaksOfResisting(t *testing.T) {
	game := tracker.Blades()
	game.Rolls = []tracker.Kind{tracker.ActionRoll, tracker.ThreatRoll}
	push := tracker.Action{Base: tracker.Base{Pool: 1}, Boosts: tracker.Boosts{Push: true}}
	for _, move := range []tracker.Move{push, tracker.Threat{Action: push}} {
		for stress, want := range map[tracker.Stress]string{0: "", 7: "trauma 100%"} {
			c := must(tracker.NewCampaign(game).Suppose("", stress, 9))
			s := Tell(must(c.Roll(move, tracker.Dice{Typed: "25"})))
			if s.Risk.String() != want || strings.Contains(s.BeforeShort, "trauma") != (want != "") {
				t.Errorf("%T at %d had odds of %q, in short %q", move, stress, s.Before(), s.BeforeShort)
			}
		}
	}
}

func TestOverindulgingIsNotAnAmountTooMuch(t *testing.T) {
	c := must(tracker.NewCampaign(tracker.Blades()).Suppose("", 2, 9))
	row := must(Foresee(c, tracker.Vice{}, 0)).Costs[2]
	if got := row.Label + " " + row.Aside.String(); got != "Clear 3 (overindulge)" {
		t.Errorf("clearing 3 of 2 stress reads %q", got)
	}
}

func threatOf(pool roller.Pool, threats int) tracker.Threat {
	return tracker.Threat{Action: tracker.Action{Base: tracker.Base{Pool: pool}}, Threats: threats}
}

func TestAThreatRollIsToldByItsThreats(t *testing.T) {
	for _, c := range []struct {
		move        tracker.Threat
		faces, want string
	}{
		{threatOf(2, 1), "25", "Reduced [{2 false} {5 true}]"},
		{threatOf(2, 2), "261", "Avoided, full [{2 true} {6 true} {1 false}]"},
		{threatOf(0, 2), "654", "All reduced [{6 false} {5 true} {4 true}]"},
		{threatOf(1, 3), "162", "1 avoided, 2 full [{1 true} {6 true} {2 true}]"},
	} {
		campaign := tracker.NewCampaign(tracker.Games()["deep-cuts"])
		s := Tell(must(campaign.Roll(c.move, tracker.Dice{Typed: c.faces})))
		if got := fmt.Sprint(s.Verdict, " ", s.Throws[0].Dice); got != c.want {
			t.Errorf("%s: got %s, want %s", c.faces, got, c.want)
		}
	}
}

// BenchmarkThreatOdds is all that is worked out before a threat roll, the odds with one more die included.
func BenchmarkThreatOdds(b *testing.B) {
	c := tracker.NewCampaign(tracker.Games()["deep-cuts"])
	for _, move := range []tracker.Threat{threatOf(9, 2), threatOf(5, 6), threatOf(24, 6), threatOf(25, 6)} {
		b.Run(fmt.Sprintf("%v/%d threats", must(c.Pool(move)), move.Threats), func(b *testing.B) {
			for b.Loop() {
				must(Foresee(c, move, 0))
			}
		})
	}
}
