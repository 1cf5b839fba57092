// Package term lays out each command's answer as lines for the shell: drawn
// with [style], or in plain sentences for a screen reader. It decides the order
// of an answer's parts, and view decides what they say.
package term

import (
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/style"
	"github.com/fitd-cli/fitd/ui/words"
)

// Theme is how answers are shown. The zero value draws them with no escapes.
type Theme struct {
	Palette style.Palette
	// Plain gives sentences with no drawing. Leave the Palette zero with it.
	Plain bool
}

// lines ends every answer: it stacks the blocks that are not empty, and splits them into lines.
func (t Theme) lines(parts ...string) []string {
	var lines []string
	for line := range strings.Lines(style.Stack(parts...)) {
		line = strings.TrimRight(line, " \n")
		if t.Plain {
			line = sentence(line)
		}
		lines = append(lines, line)
	}
	return lines
}

// paragraph puts a blank line before blocks, unless all are empty.
func paragraph(parts ...string) string {
	if text := style.Stack(parts...); text != "" {
		return "\n" + text
	}
	return ""
}

// Paint returns one line of text in the styles of its tones.
func (t Theme) Paint(text words.Text) string {
	if t.Plain {
		return sentence(text.String())
	}
	return t.Palette.Text(text)
}

// Pointer draws one of a list, marked if it is the chosen one.
func (t Theme) Pointer(chosen bool, text string) string {
	switch {
	case t.Plain && chosen:
		return text + " (current)"
	case t.Plain:
		return text
	case chosen:
		return t.Palette.Accent.Render("› ") + t.Palette.Strong.Render(text)
	default:
		return "  " + text
	}
}

func (t Theme) faint(text string) string { return style.Paint(t.Palette.Faint, text) }

// Result tells the entry that has just happened: its dice, the result, what it means, and the odds that it had.
func (t Theme) Result(e tracker.Entry, width int) []string {
	if t.Plain {
		return t.lines(readEntry(e, true))
	}
	return t.lines(t.Palette.Result(e, style.Boxed, width))
}

// Brief tells an entry in one aligned line, and more only if it needs them.
func (t Theme) Brief(e tracker.Entry, width int) []string {
	if t.Plain {
		return t.lines(readEntry(e, false))
	}
	return t.lines(t.Palette.Brief(e, width))
}

// Detail tells everything that the log holds about an entry.
func (t Theme) Detail(e tracker.Entry, width int) []string {
	if t.Plain {
		return t.lines(readEntry(e, true), words.Join("; ", words.Details(e)...))
	}
	return t.lines(t.Palette.Detail(e, style.Boxed, width))
}

// Summary draws a title and its sections.
func (t Theme) Summary(s words.Summary, width int) []string {
	return t.lines(t.Palette.Summary(s, t.room(width)))
}

// Page draws reference tables, each in as many slices as the width needs.
func (t Theme) Page(p words.Page, width int) []string {
	width = t.room(width)
	parts := []string{style.Wrap(t.Palette.Accent.Render(p.Title), width)}
	for _, grid := range p.Grids(style.GridColumns(width)) {
		if t.Plain {
			parts = append(parts, paragraph(grid.Title, readGrid(grid, p.ColumnLead)))
		} else {
			parts = append(parts, paragraph(t.Palette.Grid(grid, width)))
		}
	}
	return t.lines(parts...)
}
