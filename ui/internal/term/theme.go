// Package term draws view's words as lines of terminal text, for the commands.
// It decides colours, columns and what to leave out, and never what is said.
package term

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Background is what the terminal is known to look like.
type Background int

// An unknown background gets mid-tones that can be read on either.
const (
	Unknown Background = iota
	Dark
	Light
)

// Ink paints one line of text. The zero value leaves it plain.
type Ink struct{ on, off string }

// Paint returns the text in this ink.
func (i Ink) Paint(text string) string {
	if text == "" {
		return ""
	}
	return i.on + text + i.off
}

// Theme names inks by their role. The zero value writes no escapes.
type Theme struct {
	Frame, Faint, Strong Ink
	// Accent is for what is chosen, Good for what went well, and Danger for trauma and harm.
	Accent, Good, Danger Ink
	// Chosen and Alarm are banners: reversed, so they show without colour.
	Chosen, Alarm Ink
}

// NewTheme returns the palette for a background: smoke, lamplight, ghost-glow and blood.
// It keeps to the 256 colours that look the same in every terminal.
func NewTheme(background Background) Theme {
	tone := func(unknown, dark, light string) lipgloss.Style {
		return lipgloss.NewStyle().Foreground(lipgloss.Color([]string{unknown, dark, light}[background]))
	}
	lamp, blood := tone("136", "179", "94"), tone("167", "203", "124")
	return Theme{
		Frame:  ink(tone("244", "240", "248")),
		Faint:  ink(tone("244", "246", "242")),
		Strong: ink(lipgloss.NewStyle().Bold(true)),
		Accent: ink(lamp),
		Good:   ink(tone("30", "73", "30")),
		Danger: ink(blood.Bold(true)),
		Chosen: ink(lamp.Bold(true).Reverse(true)),
		Alarm:  ink(blood.Bold(true).Reverse(true)),
	}
}

// ink renders a style once: doing so for every word would take most of a frame.
func ink(style lipgloss.Style) Ink {
	on, off, _ := strings.Cut(style.Render("x"), "x")
	return Ink{on, off}
}

func (t Theme) inkOf(tone view.Tone) Ink {
	switch tone {
	case view.Faint:
		return t.Faint
	case view.Strong:
		return t.Strong
	case view.Critical, view.Success, view.Good:
		return t.Good
	case view.Partial, view.Stress, view.Quote:
		return t.Accent
	case view.Bad, view.Danger:
		return t.Danger
	default:
		return Ink{}
	}
}

// Paint returns text with each span in the ink of its tone.
func (t Theme) Paint(text view.Text) string {
	var line strings.Builder
	for _, span := range text {
		line.WriteString(t.inkOf(span.Tone).Paint(span.Text))
	}
	return line.String()
}

func (t Theme) paintEach(texts []view.Text) []string {
	painted := make([]string, len(texts))
	for i, text := range texts {
		painted[i] = t.Paint(text)
	}
	return painted
}

// ASCII swaps fitd's glyphs for plain ones of the same width.
func ASCII(text string) string {
	return strings.NewReplacer(
		" → ", "-->", "←", "<", "→", ">", "↑", "^", "↓", "v", "‹", "<", "›", ">", "…", "~", "·", "-",
		"─", "-", "│", "|", "╭", "+", "╮", "+", "╰", "+", "╯", "+", "┌", "+", "┐", "+", "└", "+", "┘", "+",
		"═", "=", "║", "#", "╔", "#", "╗", "#", "╚", "#", "╝", "#",
		"■", "#", "▪", "+", "□", ".", "●", "*", "○", ".",
		"█", "#", "▉", "#", "▊", "#", "▋", "#", "▌", "#", "▍", ":", "▎", ":", "▏", ":",
	).Replace(text)
}
