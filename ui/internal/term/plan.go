package term

import (
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Plan draws best play against a danger clock: the sentence, then the chance of each choice.
func (t Theme) Plan(a view.Advice, width int) Panel {
	p := Panel{Title: a.Title}
	p.add(useful, t.wrapped(view.Say(view.Faint, a.Roll), width)...)
	p.add(spacing, "")
	p.add(vital, t.wrapped(a.Sentence, width)...)
	if a.Choices == nil {
		return p
	}
	p.add(spacing, "")
	p.add(major, t.choices(a.Choices)...)
	p.add(spacing, "")
	p.add(useful, t.wrapped(a.Thrift, width)...)
	p.add(useful, t.wrapped(view.Say(view.Faint, a.Assumes), width)...)
	return p
}

func (t Theme) wrapped(text view.Text, width int) []string { return cols.Wrap(t.Paint(text), width) }

func (t Theme) choices(choices []view.Choice) []string {
	const heading, best = "clean win", " best"
	labels := 0
	for _, choice := range choices {
		labels = max(labels, cols.Width(choice.Label))
	}
	lines := []string{t.Faint.Paint(cols.Pad("Now", labels) + " " + heading)}
	for _, choice := range choices {
		label, win, mark := choice.Label, choice.Win, ""
		if choice.Best {
			label, win, mark = t.Accent.Paint(label), t.Strong.Paint(win), t.Accent.Paint(best)
		}
		line := cols.Pad(label, labels) + " " + cols.PadLeft(win, len(heading)) + cols.Pad(mark, len(best))
		lines = append(lines, line+"  "+t.Paint(choice.Detail))
	}
	return lines
}
