// Package cols measures and lays out text by terminal columns, allowing for
// wide characters and escapes.
package cols

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// Width returns the columns that one line of text takes.
func Width(text string) int { return ansi.StringWidth(text) }

// Fit pads or shortens text to exactly so many columns.
func Fit(text string, width int) string {
	if gap := width - Width(text); gap >= 0 {
		return text + Spaces(gap)
	}
	return Pad(Clip(text, width), width)
}

// Clip shortens text that is wider than so many columns.
func Clip(text string, width int) string { return ansi.Truncate(text, max(width, 0), "…") }

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Pad adds spaces after text, up to a width.
func Pad(text string, width int) string { return text + Spaces(width-Width(text)) }

// PadLeft adds spaces before text, up to a width.
func PadLeft(text string, width int) string { return Spaces(width-Width(text)) + text }

// Spread puts text at both ends of a line. The left end gives way first.
func Spread(left, right string, width int) string {
	if right == "" {
		return left
	}
	return Fit(left, width-Width(right)-1) + " " + right
}

// Wrap breaks a sentence into lines. An empty one has none.
func Wrap(text string, width int) []string {
	if text == "" {
		return nil
	}
	if Width(text) <= width {
		return []string{text}
	}
	return strings.Split(lipgloss.Wrap(text, max(width, 2), ""), "\n")
}

// Flow packs items into lines, and breaks an item only if it is wider than one.
func Flow(width int, gap string, items ...string) []string {
	var lines []string
	used := 0
	for _, item := range items {
		switch w := Width(item); {
		case w == 0:
		case len(lines) > 0 && used+len(gap)+w <= width:
			lines[len(lines)-1] += gap + item
			used += len(gap) + w
		default:
			lines, used = append(lines, Wrap(item, width)...), w
		}
	}
	return lines
}

// Indent moves the lines right, in place.
func Indent(by int, lines []string) []string {
	for i := range lines {
		lines[i] = Spaces(by) + lines[i]
	}
	return lines
}

// Place writes cells down a column, from the line top on, adding lines as it needs them.
func Place(lines []string, top, left int, cells []string) []string {
	for row, cell := range cells {
		if top+row == len(lines) {
			lines = append(lines, "")
		}
		lines[top+row] = Pad(lines[top+row], left) + cell
	}
	return lines
}

// Hang wraps text, and indents every line but the first.
func Hang(text string, indent, width int) []string {
	if Width(text) <= width {
		return Wrap(text, width)
	}
	lines := Wrap(text, width-indent)
	Indent(indent, lines[1:])
	return lines
}
