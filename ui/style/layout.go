package style

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/fitd-cli/fitd/ui/words"
)

// Wrap breaks text into lines, and leaves them unpadded.
func Wrap(text string, width int) string {
	if lipgloss.Width(text) <= width {
		return text
	}
	return lipgloss.Wrap(text, max(width, 2), "") // a wide character needs 2
}

// Hang wraps text, and indents every line but the first.
func Hang(text string, width int) string {
	if lipgloss.Width(text) <= width {
		return text
	}
	return strings.ReplaceAll(Wrap(text, width-len(indent)), "\n", "\n"+indent)
}

const indent = "  "

// Indent moves a block two columns right.
func Indent(block string) string {
	if block == "" {
		return ""
	}
	return indent + strings.ReplaceAll(block, "\n", "\n"+indent)
}

// Stack puts blocks one under another, and leaves out the empty ones.
func Stack(blocks ...string) string { return words.Join("\n", blocks...) }

// Flow packs items into lines, and breaks an item only if it is wider than one. It leaves out empty items.
func Flow(width int, gap string, items ...string) string {
	var lines []string
	used, gapWidth := 0, lipgloss.Width(gap)
	for _, item := range items {
		switch w := lipgloss.Width(item); {
		case w == 0:
		case len(lines) > 0 && used+gapWidth+w <= width:
			lines[len(lines)-1] += gap + item
			used += gapWidth + w
		default:
			lines, used = append(lines, Wrap(item, width)), w
		}
	}
	return strings.Join(lines, "\n")
}

// Spread puts text at both ends of a line. If both do not fit, the right one goes below.
func Spread(left, right string, width int) string {
	if right == "" {
		return Wrap(left, width)
	}
	if room := width - lipgloss.Width(right); lipgloss.Width(left) < room {
		return Pad(left, room) + right
	}
	return Stack(Wrap(left, width), lipgloss.PlaceHorizontal(width, lipgloss.Right, Wrap(right, width)))
}

// Pad adds spaces after one line of text, up to a width.
func Pad(text string, width int) string { return text + spaces(width-lipgloss.Width(text)) }

// PadLeft adds spaces before one line of text, up to a width.
func PadLeft(text string, width int) string { return spaces(width-lipgloss.Width(text)) + text }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }
