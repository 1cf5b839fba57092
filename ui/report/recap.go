package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// section is a heading and its points, all as plain text.
type section struct {
	heading string
	points  []string
}

func recapSections(r tracker.Recap) (title string, sections []section) {
	if r.From.IsZero() {
		return "Nothing to recap yet", nil
	}
	title = "Recap of " + r.From.Local().Format("Monday 2 January 2006, 15:04") + " to " + r.To.Local().Format("15:04")
	for _, tally := range r.Characters {
		sections = append(sections, tallySection(tally))
	}
	if r.Rolls > 0 {
		luck := section{heading: "The dice: " + Count(r.Rolls, "roll") + " of action, group and fortune"}
		for _, outcome := range roller.Outcomes() {
			luck.points = append(luck.points, fmt.Sprintf("%s: %d rolled, %s expected", Title(outcome), r.Rolled[outcome], decimal(r.Expected[outcome])))
		}
		sections = append(sections, luck)
	}
	return title, sections
}

func tallySection(t tracker.Tally) section {
	paid, cleared := totals(t)
	s := section{heading: fmt.Sprintf("%s: paid %d stress%s", t.Name, paid, when(cleared > 0, fmt.Sprint(", cleared ", cleared)))}
	for _, p := range t.Payments {
		amount := cmp.Or(when(p.Stress < 0, fmt.Sprint("Cleared ", -p.Stress)), fmt.Sprint("Paid ", p.Stress))
		s.points = append(s.points, join(": ", amount+" "+reason(p), when(!p.Assist, string(p.Event.Note))))
	}
	for _, name := range t.Traumas {
		s.points = append(s.points, "Trauma: "+condition(name))
	}
	if t.Retired {
		s.points = append(s.points, "Retired")
	}
	for _, e := range t.Bargains {
		s.points = append(s.points, join(": ", "Devil's bargain on "+rolledWith(e), string(e.Note)))
	}
	for _, attribute := range slices.Sorted(maps.Keys(t.XP)) {
		s.points = append(s.points, join(" ", fmt.Sprint(t.XP[attribute]), string(attribute), "XP from desperate rolls"))
	}
	return s
}

func totals(t tracker.Tally) (paid, cleared tracker.Stress) {
	for _, p := range t.Payments {
		paid, cleared = paid+max(p.Stress, 0), cleared-min(p.Stress, 0)
	}
	return paid, cleared
}

func rolledWith(e tracker.Event) string {
	return cmp.Or(string(e.Roll.Trait), e.Roll.Pool().String())
}

// reason says what stress was paid for.
func reason(p tracker.Payment) string {
	switch e := p.Event; {
	case p.Assist:
		return "assisting " + string(e.Who)
	case e.Kind == tracker.ActionRoll:
		return "pushing " + rolledWith(e)
	case e.Kind == tracker.ResistRoll:
		return "resisting with " + rolledWith(e)
	case e.Kind == tracker.GroupRoll:
		return join(" ", "leading a group", string(e.Roll.Trait))
	case e.Kind == tracker.ViceRoll:
		return when(e.Roll.Overindulged, "over") + "indulging"
	case e.Kind == tracker.ViceSkipped:
		return "skipping vice"
	case e.Kind == tracker.FlashbackTaken:
		return "for a flashback"
	default:
		return "by hand"
	}
}

// Recap tells a sitting.
func (t Theme) Recap(r tracker.Recap, width int) []string {
	title, sections := recapSections(r)
	lines := cols.Wrap(t.Accent.Paint(title), width)
	for _, s := range sections {
		lines = append(append(lines, ""), cols.Wrap(t.Strong.Paint(s.heading), width)...)
		for _, point := range s.points {
			lines = append(lines, cols.Indent(2, cols.Wrap(point, width-2))...)
		}
	}
	return lines
}

// RecapMarkdown tells a sitting in the Markdown that chat programs share: bold and lists.
func RecapMarkdown(r tracker.Recap) string {
	title, sections := recapSections(r)
	var text strings.Builder
	fmt.Fprintf(&text, "**%s**\n", title)
	for _, s := range sections {
		fmt.Fprintf(&text, "\n**%s**\n", markdown(s.heading))
		for _, point := range s.points {
			fmt.Fprintf(&text, "- %s\n", markdown(point))
		}
	}
	return text.String()
}

// markdown escapes whatever could become mark-up in the middle of a line.
func markdown(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		switch {
		case r == '<':
			escaped.WriteString("&lt;")
		case strings.ContainsRune("\\`*_[]|~&#@", r):
			escaped.WriteString(`\` + string(r))
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
