package markup

import (
	"strings"
	"testing"

	"github.com/fitd-cli/fitd/ui/internal/view"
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
		section := view.Section{Heading: "H", Points: []string{point}}
		got := SummaryMarkdown(view.Summary{Title: "T", Sections: []view.Section{section}})
		if !strings.HasSuffix(got, "\n- "+want+"\n") {
			t.Errorf("%q is written as %q, want %q", point, got, want)
		}
	}
}
