package report

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"charm.land/lipgloss/v2"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func holds(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
}

func TestEachResultSaysWhatItMeans(t *testing.T) {
	action := func(position tracker.Position) tracker.Move {
		stakes := tracker.Stakes{Position: position, Effect: "limited"}
		return tracker.Action{Base: tracker.Base{Pool: 2}, Stakes: stakes}
	}
	fortune := func(reading tracker.FortuneReading) tracker.Move { return tracker.Fortune{Pool: 2, Reading: reading} }
	for _, c := range []struct {
		move tracker.Move
		want [4]string // bad, partial, success, critical
	}{
		{action("controlled"), [4]string{"a risky position", "minor consequence", "limited effect", "standard effect"}},
		{action("risky"), [4]string{"It goes badly", "effect and a consequence", "limited effect", "standard effect"}},
		{action("desperate"), [4]string{"The worst", "a severe consequence", "+1 XP", "standard effect"}},
		{fortune("plain"), [4]string{"POOR", "MIXED", "GOOD", "EXCEPTIONAL"}},
		{fortune("engagement"), [4]string{"DESPERATE", "RISKY", "CONTROLLED", "past the first obstacle"}},
		{fortune("project"), [4]string{"1 TICK", "2 TICKS", "3 TICKS", "5 TICKS"}},
		{fortune("heat"), [4]string{"HEAT -1", "HEAT -2", "HEAT -3", "HEAT -5"}},
		{fortune("asset"), [4]string{"TIER -1", "TIER Asset", "TIER +1", "TIER +2"}},
	} {
		for i, faces := range []string{"13", "15", "16", "66"} {
			campaign := tracker.NewCampaign(tracker.Blades())
			entry := tracker.Entry{Event: must(campaign.Roll(c.move, tracker.Dice{Typed: faces}))}
			holds(t, strings.Join(Theme{}.Result(entry, 100, -1), "\n"), c.want[i])
		}
	}
}

func TestReferencePage(t *testing.T) {
	text := func(boxes tracker.Stress) string {
		lines := Theme{}.Page(must(Reference(tracker.Blades(), boxes)))
		for _, line := range lines {
			if lipgloss.Width(line) > 80 {
				t.Errorf("too wide: %s", line)
			}
		}
		return strings.Join(lines, "\n")
	}
	holds(t, text(9), "4 or better 25.0% 50.0% 75.0% 87.5% 93.8%", "6 or better 2.8% 16.7% 30.6% 42.1% 51.8%",
		"Mean 3.5 2.5 1.5 1.0", "6 75.0% 50.0% 25.0%", "4 11.1% 33.3% 55.6%")
	holds(t, text(10), "6 55.6% 33.3% 11.1%")
	holds(t, must(Reference(tracker.Blades(), 30)).HTML(), ">0 to 24</th><td>0%", ">6 to 29</th><td>0%", "John Harper")
	holds(t, must(must(D20Reference(d20.Check{FailBy: 5}, []int{1, 3})).CSV()), "Target,1,3 2,95.0%", "13,40.0%,49.6%")
}

func TestUsersTextStaysText(t *testing.T) {
	game := tracker.Blades()
	game.Name = `=1+1|<script>*x*`
	game.Words = tracker.Words{Stress: "a|b", Trauma: "*c*"}
	page := must(Reference(game, 9))
	holds(t, page.Markdown(), `## \*c\* from one`, `| At a\|b |`, `| 2 a\|b |`)
	holds(t, page.HTML(), "=1+1|&lt;script&gt;*x*")
	holds(t, page.Markdown(), `=1+1\|\<script\>\*x\*`)
	if strings.Contains(page.HTML(), "<script") || strings.Contains(must(page.CSV()), "=") {
		t.Error("the game's name became mark-up or a formula")
	}

	c := tracker.NewCampaign(tracker.Blades())
	must(c.AddCharacter("**Bold** [x](y)"))
	event := must(c.Flashback("", 1))
	event.Note = "`code` # _it_"
	recap := RecapMarkdown(tracker.Recount([]tracker.Entry{{Event: event, Time: time.Unix(1, 0)}}))
	holds(t, recap, `**\*\*Bold\*\* \[x\](y): paid 1 stress**`, "\\`code\\` \\# \\_it\\_")
}

func TestAPointerToAMoveIsForecastAsTheMoveIs(t *testing.T) {
	c := must(tracker.NewCampaign(tracker.Blades()).Suppose("", 4, 9))
	must(c.AddTrauma("", "Cold"))
	base := tracker.Base{Pool: 2}
	action, resist, vice := tracker.Action{Base: base}, tracker.Resist{Base: base}, tracker.Vice{}
	group, fortune := tracker.Group{Base: base, With: []tracker.Member{{Dice: 1}}}, tracker.Fortune{Pool: 2}
	told := func(move tracker.Move) string {
		f := must(Foresee(c, move, 0))
		return strings.Join(Theme{}.Forecast(f, 60).Lines(-1), "\n") + string(must(json.Marshal(f.JSON())))
	}
	for _, pair := range [][2]tracker.Move{
		{action, &action}, {resist, &resist}, {vice, &vice}, {group, &group}, {fortune, &fortune},
	} {
		if want, got := told(pair[0]), told(pair[1]); got != want {
			t.Errorf("%T is forecast as\n%s\nwant\n%s", pair[1], got, want)
		}
	}
}

func TestHarmIsListedWorstFirst(t *testing.T) {
	c := tracker.NewCampaign(tracker.Blades())
	must(c.TakeHarm("", 3, "Shot"))
	must(c.TakeHarm("", 1, "Tired"))
	must(c.TakeHarm("", 2, "Cut"))
	status := Status("default", c, Everything)
	holds(t, strings.Join(status.Lines(Theme{}), "\n"),
		"Harm 3 Shot, 2 Cut, 1 Tired", "Harm 3 Shot (needs help) Harm 2 Cut (-1d) Harm 1 Tired")
	holds(t, string(must(json.Marshal(status.JSON()))),
		`[{"level":3,"text":"Shot"},{"level":2,"text":"Cut"},{"level":1,"text":"Tired"}]`)

	hurt := tracker.Action{Base: tracker.Base{Pool: 2}, Harm: []tracker.HarmLevel{1, 2}}
	entry := tracker.Entry{Event: must(c.Roll(hurt, tracker.Dice{Typed: "4"}))}
	holds(t, strings.Join(Theme{}.Detail(entry, 200), "\n"), "level 2 harm level 1 harm")
}

func TestEarlierNotesShowInFull(t *testing.T) {
	c := tracker.NewCampaign(tracker.Blades())
	entry := tracker.Entry{Event: must(c.Flashback("", 1)), EarlierNotes: []tracker.Note{"one", "two"}}
	holds(t, strings.Join(Theme{}.Detail(entry, 80), "\n"), `earlier note: "one" earlier note: "two"`)
	holds(t, string(must(json.Marshal(EntryJSON(entry)))), `"earlier_notes":["one","two"]`)
}

func TestAThemeIsComparableAndDrawsWithItsOwnInks(t *testing.T) {
	if dark := NewTheme(Dark); dark != NewTheme(Dark) || dark == NewTheme(Light) {
		t.Error("themes do not compare by value")
	}
	entry := tracker.Entry{Event: must(new(atStress(0)).Roll(push, tracker.Dice{Typed: "126"}))}
	theme := Theme{Good: NewTheme(Dark).Danger}
	holds(t, text(theme.Brief(entry, 80)), "\x1b[1;38;5;203mSuccess\x1b[m")
}

func TestAResultKeepsToItsHeight(t *testing.T) {
	entry := tracker.Entry{Event: must(new(atStress(0)).Roll(push, tracker.Dice{Typed: "126"}))}
	holds(t, text(Theme{}.Result(entry, 80, 3)), "║ 6 ║")
	if lines := (Theme{}).Result(entry, 80, 1); len(lines) != 1 || !strings.HasPrefix(lines[0], "1 2 [6]  SUCCESS") {
		t.Errorf("got %q", lines)
	}
}
