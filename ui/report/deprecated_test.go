package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
)

func text(lines []string) string { return strings.Join(lines, "\n") }

func data(value JSON) string { return string(must(json.Marshal(value))) }

func atStress(stress tracker.Stress) tracker.Campaign {
	return must(tracker.NewCampaign(tracker.Blades()).Suppose("", stress, 9))
}

var push = tracker.Action{Base: tracker.Base{Pool: 2}, Boosts: tracker.Boosts{Push: true}}

func TestDeprecatedForecast(t *testing.T) {
	c := atStress(7)
	f := must(Foresee(c, push, 0))
	panel := NewTheme(Dark).Forecast(f, 60)
	if panel.Title != "Before you roll: 3d (pool 2, push 1)" || !panel.Alarm {
		t.Errorf("the title is %q, and the alarm %t", panel.Title, panel.Alarm)
	}
	if (Theme{}).Forecast(must(Foresee(atStress(6), push, 0)), 60).Alarm {
		t.Error("a push at 6 stress raises the alarm")
	}
	panel = Theme{}.Forecast(f, 60)
	holds(t, text(panel.Lines(-1)), "Critical 7.4%", "› Push 87.5% 42.1% 100%")
	for height := 1; height < 13; height++ {
		lines := panel.Lines(height)
		if len(lines) != height {
			t.Errorf("%d lines at height %d", len(lines), height)
		}
		holds(t, text(lines), "takes TRAUMA")
	}

	holds(t, data(f.JSON()), `"bad":{"exact":"1/8"`)
	entry := tracker.Entry{Event: must(c.Roll(push, tracker.Dice{Typed: "125"}))}
	holds(t, data(RollJSON(entry, f)), `"partial"`, `"bad":{"exact":"1/8"`, `"options"`)
}

func TestDeprecatedSkip(t *testing.T) {
	c := atStress(3)
	must(c.AddTrauma("", "Cold"))
	f := must(Foresee(c, tracker.Vice{}, 0))
	holds(t, Theme{}.Skip(f), "would cost Scoundrel 1 stress, 3 → 4")
	holds(t, data(f.SkipJSON()), `"stress_before":3`, `"stress_after":4`)
}

func TestDeprecatedD20(t *testing.T) {
	check := d20.Check{Target: 11}
	o := must(check.Odds(5))
	holds(t, text(Theme{}.D20(check, o, 60, -1).Lines(-1)), "2 12s 75.0%", "4 24s 93.8%")
	thinned := text(Theme{}.D20(check, o, 60, 2).Lines(-1))
	holds(t, thinned, "1 6s 50.0%", "5 30s 96.9%")
	if strings.Contains(thinned, "12s") {
		t.Errorf("more than 2 rows:\n%s", thinned)
	}
	holds(t, data(D20JSON(check, o)), `"31/32"`)
	entry := tracker.Entry{Event: must(tracker.RollD20(check, 5, tracker.Dice{Typed: "3,17"}))}
	holds(t, data(D20RollJSON(entry, o)), `"31/32"`, "17")
}

func TestDeprecatedRace(t *testing.T) {
	// Two rolls of 2d fill 4 segments if neither is bad, which is 9 in 16. One roll cannot.
	o := must(tracker.Race{Pool: 2, Segments: 4}.Odds(20))
	holds(t, text(Theme{}.Race(o, 60, -1).Lines(-1)), "1 roll 0%", "2 rolls 56.3%", "20 rolls")
	thinned := Theme{}.Race(o, 60, 3).Lines(-1)
	holds(t, thinned[1], "2 rolls 56.3%")
	if len(thinned) != 5 || strings.Contains(text(thinned), "20 rolls") {
		t.Errorf("want a heading, 3 rows where the chance moves, and a note:\n%s", text(thinned))
	}
	holds(t, data(RaceJSON(o)), `"9/16"`)
}

func TestDeprecatedCrewAndClocks(t *testing.T) {
	c := tracker.NewCampaign(tracker.Blades())
	for i := range 8 {
		must(c.AddCharacter(fmt.Sprint("Nock", i)))
		c.Clocks = append(c.Clocks, tracker.Clock{Name: tracker.Name(fmt.Sprint("Vault", i)), Filled: 1, Segments: 4})
	}
	var theme Theme
	holds(t, text(theme.Crew(c, []tracker.Mark{{Who: "Nock2", Cost: 2}}, 40, -1)), "Nock2 ▪▪□□□□□□□ 0/9", "Nock7")
	holds(t, text(theme.Crew(c, nil, 40, 3)), "Nock0 0/9 Nock1 0/9", "Nock7 0/9")
	holds(t, text(theme.Crew(c, nil, 40, 1)), "Nock1 0/9 +6 more")
	holds(t, text(theme.Clocks(c, 40, -1)), "Vault7 ●○○○ 1/4")
	holds(t, text(theme.Clocks(c, 40, 2)), "Vault2 ●○○○ 1/4 +5 more")
	for height := range 10 {
		if got := max(len(theme.Crew(c, nil, 40, height)), len(theme.Clocks(c, 40, height))); got > height {
			t.Errorf("%d lines at height %d", got, height)
		}
	}
}

func TestDeprecatedSheetAndTables(t *testing.T) {
	game := tracker.Blades()
	ch := tracker.Character{Ratings: map[tracker.Trait]tracker.Rating{"Prowl": 2}}
	holds(t, text(Theme{}.Sheet(game, ch, 80)), "Insight 0 Prowess 1 Resolve 0", "Prowl ●●○○")
	holds(t, text(Theme{}.Sheet(game, ch, 20)), "Insight 0 Hunt ○○○○")

	tables := Theme{}.Tables(must(Reference(game, 9)), Standing{Stress: 6, Action: 8, Resist: 1}, 40)
	holds(t, text(tables[0]), "Result 5d 6d 7d 8d", "›99.6%")
	holds(t, text(slices.Concat(tables...)), "6 75.0% ›50.0% 25.0%")
}

func TestDeprecatedWords(t *testing.T) {
	for _, c := range [][2]string{
		{Theme{}.Clock(tracker.Clock{Filled: 1, Segments: 4, Secret: true}), "●○○○ 1/4 secret"},
		{Theme{}.Rating(2), "●●○○"},
		{Count(3, "roll"), "3 rolls"},
		{Title("risky"), "Risky"},
		{HarmPenalty(2), "-1d"},
		{ArmorName("heavy"), "heavy armor"},
		{SettingName(tracker.Setting{Field: tracker.StressBoxesField}), "stress boxes"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
