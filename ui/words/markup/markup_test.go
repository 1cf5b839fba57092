package markup

import (
	"strings"
	"testing"
	"time"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/recap"
	"github.com/fitd-cli/fitd/ui/words"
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

func TestReferencePages(t *testing.T) {
	holds(t, PageHTML(must(words.Reference(tracker.Blades(), 30))), ">0 to 24</th><td>0%", ">6 to 29</th><td>0%", "John Harper")
	holds(t, must(PageCSV(must(words.D20Reference(d20.Check{FailBy: 5}, []int{1, 3})))), "Target,1,3 2,95.0%", "13,40.0%,49.6%")
}

func TestUsersTextStaysText(t *testing.T) {
	game := tracker.Blades()
	game.Name = `=1+1|<script>*x*`
	game.Words = tracker.Words{Stress: "a|b", Trauma: "*c*"}
	page := must(words.Reference(game, 9))
	holds(t, PageMarkdown(page), `## \*c\* from one`, `| At a\|b |`, `| 2 a\|b |`)
	holds(t, PageHTML(page), "=1+1|&lt;script&gt;*x*")
	holds(t, PageMarkdown(page), `=1+1\|\<script\>\*x\*`)
	if strings.Contains(PageHTML(page), "<script") || strings.Contains(must(PageCSV(page)), "=") {
		t.Error("the game's name became mark-up or a formula")
	}

	c := tracker.NewCampaign(tracker.Blades())
	must(c.AddCharacter("**Bold** [x](y)"))
	event := must(c.Flashback("", 1))
	event.Note = "`code` # _it_"
	recap := SummaryMarkdown(words.Summarize(recap.Of([]tracker.Entry{{Event: event, Time: time.Unix(1, 0)}})))
	holds(t, recap, `**\*\*Bold\*\* \[x\](y): paid 1 stress**`, "\\`code\\` \\# \\_it\\_")
}
