package ui

import (
	"strings"

	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/report"
)

// frame is a titled box. A ruled one keeps only its top line, to save room.
type frame struct {
	width, height int
	ruled         bool
	title, foot   string
	alarm         bool
}

// inside returns the room for text.
func (f frame) inside() (width, height int) {
	if f.ruled {
		return f.width - 2, max(f.height-1, 0)
	}
	return f.width - 4, max(f.height-2, 0)
}

// draw returns exactly the frame's lines, each exactly its width.
func (f frame) draw(t report.Theme, text []string) []string {
	ink := t.Frame
	if f.alarm {
		ink = t.Danger
	}
	edge := func(left, label, right string) string {
		if label != "" {
			label = " " + cols.Clip(label, f.width-5) + " "
		}
		return ink.Paint(left+"─") + label + ink.Paint(strings.Repeat("─", f.width-3-cols.Width(label))+right)
	}
	lines := []string{edge("╭", t.Strong.Paint(f.title), "╮")}
	left, right := ink.Paint("│")+" ", " "+ink.Paint("│")
	if f.ruled {
		lines[0], left, right = edge("─", strings.TrimSpace(t.Strong.Paint(f.title)+" "+t.Faint.Paint(f.foot)), "─"), " ", " "
	}
	width, height := f.inside()
	for i := range height {
		line := ""
		if i < len(text) {
			line = text[i]
		}
		lines = append(lines, left+cols.Fit(line, width)+right)
	}
	lines = append(lines, edge("╰", t.Faint.Paint(f.foot), "╯"))
	return lines[:max(f.height, 0)]
}

// beside joins two columns of the same height.
func beside(left, right []string) []string {
	for i := range left {
		left[i] += right[i]
	}
	return left
}
