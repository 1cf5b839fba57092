package report

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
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

func TestPercent(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0%", "1": "100%", "1/2001": "<0.1%", "1/2000": "0.1%", "1999/2000": ">99.9%",
		"1/400": "0.3%", "15/16": "93.8%", "1/16": "6.3%", "91/216": "42.1%",
	} {
		var chance odds.Fraction
		if err := chance.UnmarshalText([]byte(text)); err != nil || percent(chance) != want {
			t.Errorf("%s prints as %s (%v), want %s", text, percent(chance), err, want)
		}
	}
}

func TestEachResultSaysWhatItMeans(t *testing.T) {
	action := func(position tracker.Position) tracker.Move {
		return tracker.Action{Base: tracker.Base{Pool: 2}, Stakes: tracker.Stakes{Position: position, Effect: "limited"}}
	}
	fortune := func(reading tracker.FortuneReading) tracker.Move { return tracker.Fortune{Pool: 2, Reading: reading} }
	for _, c := range []struct {
		move tracker.Move
		want [4]string // bad, partial, success, critical
	}{
		{action("controlled"), [4]string{"press on from a risky position", "minor consequence", "limited effect", "standard effect"}},
		{action("risky"), [4]string{"It goes badly", "limited effect and a consequence", "limited effect", "standard effect"}},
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
			if cols.Width(line) > 80 {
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
	page := must(Reference(game, 9))
	holds(t, page.HTML(), "=1+1|&lt;script&gt;*x*")
	holds(t, page.Markdown(), `=1+1\|&lt;script>\*x\*`)
	if strings.Contains(page.HTML(), "<script") || strings.Contains(must(page.CSV()), "=") {
		t.Error("the game's name became mark-up or a formula")
	}

	c := tracker.NewCampaign(game)
	must(c.AddCharacter("**Bold** [x](y)"))
	event := must(c.Flashback("", 1))
	event.Note = "`code` # _it_"
	recap := RecapMarkdown(tracker.Recount([]tracker.Entry{{Event: event, Time: time.Unix(1, 0)}}))
	holds(t, recap, `**\*\*Bold\*\* \[x\](y): paid 1 stress**`, "\\`code\\` \\# \\_it\\_")
}

func TestAPanelKeepsWhatMattersAsItShrinks(t *testing.T) {
	c := must(tracker.NewCampaign(tracker.Blades()).Suppose("", 7, 9))
	move := tracker.Action{Base: tracker.Base{Pool: roller.Pool(2)}, Boosts: tracker.Boosts{Push: true}}
	panel := Theme{}.Forecast(must(Foresee(c, move, 0)), 41)
	for height := 3; height < 16; height++ {
		lines := panel.Lines(height)
		if len(lines) > height {
			t.Errorf("%d lines at height %d", len(lines), height)
		}
		holds(t, fmt.Sprint(lines), "takes TRAUMA", "› Push 87.5% 42.1% 100%")
	}
}
