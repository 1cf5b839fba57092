package markup

import (
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

func TestAPointStaysText(t *testing.T) {
	for point, want := range map[string]string{
		"<b>a</b> &lt; <@1>": `\<b\>a\</b\> \&lt; \<\@1\>`,
		"> ||x|| ~~y~~":      `\> \|\|x\|\| \~\~y\~\~`,
		"- a - b":            `\- a - b`,
		"+ a":                `\+ a`,
		"12. a":              `12\. a`,
		"1) a":               `1\) a`,
		"1.5 paid, +1 XP":    "1.5 paid, +1 XP",
		"":                   "",
	} {
		section := words.Section{Heading: "H", Points: []string{point}}
		got := SummaryMarkdown(words.Summary{Title: "T", Sections: []words.Section{section}})
		if !strings.HasSuffix(got, "\n- "+want+"\n") {
			t.Errorf("%q is written as %q, want %q", point, got, want)
		}
	}
}

func TestAnEntryForChatKeepsUsersTextAsText(t *testing.T) {
	c := tracker.NewCampaign(tracker.Blades())
	if _, err := c.AddCharacter("@everyone"); err != nil {
		t.Fatal(err)
	}
	group := tracker.Group{Base: tracker.Base{Pool: 2}, With: []tracker.Member{{Dice: 1}}}
	roll, err := c.Roll(group, tracker.Dice{Typed: "2,5/1"})
	if err != nil {
		t.Fatal(err)
	}
	roll.Note = "*y*"
	want := `\@everyone leads a group, risky: \@everyone 2 **5** / guest **1**, **PARTIAL**
You do it, with standard effect and a consequence.
stress 0 → 1, "\*y\*"
Before: 4+ 87.5%, 6+ 42.1%, leader's trauma 0%`
	if got := EntryMarkdown(tracker.Entry{Event: roll}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}

	harm := tracker.Event{Kind: tracker.HarmRemoved, Who: "- <b>", Level: 1, Subject: "_x_", Note: "@here"}
	want = `\- \<b\> is rid of level 1 harm: \_x\_ "\@here"`
	if got := EntryMarkdown(tracker.Entry{Event: harm}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
