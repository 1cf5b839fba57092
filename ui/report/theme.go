package report

import (
	"charm.land/lipgloss/v2"

	"github.com/fitd-cli/fitd/ui/internal/blocks"
	"github.com/fitd-cli/fitd/ui/internal/term"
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
type Ink struct {
	// An Ink is comparable, which a [lipgloss.Style] is not.
	colour        string
	bold, reverse bool
}

func (i Ink) style() lipgloss.Style {
	if i == (Ink{}) {
		return lipgloss.NewStyle()
	}
	return lipgloss.NewStyle().Foreground(lipgloss.Color(i.colour)).Bold(i.bold).Reverse(i.reverse)
}

// Paint returns the text in this ink.
func (i Ink) Paint(text string) string { return blocks.Paint(i.style(), text) }

// Theme names inks by their role. The zero value writes no escapes.
type Theme struct {
	Frame, Faint, Strong Ink
	// Accent is for what is chosen, Good for what went well, and Danger for trauma and harm.
	Accent, Good, Danger Ink
	// Chosen and Alarm are banners: reversed, so they show without colour.
	Chosen, Alarm Ink
}

// NewTheme returns the palette for a background.
func NewTheme(background Background) Theme {
	colour := func(unknown, dark, light string) string { return []string{unknown, dark, light}[background] }
	amber, red := colour("136", "179", "94"), colour("167", "203", "124")
	return Theme{
		Frame:  Ink{colour: colour("244", "240", "248")},
		Faint:  Ink{colour: colour("244", "246", "242")},
		Strong: Ink{bold: true},
		Accent: Ink{colour: amber},
		Good:   Ink{colour: colour("30", "73", "30")},
		Danger: Ink{colour: red, bold: true},
		Chosen: Ink{colour: amber, bold: true, reverse: true},
		Alarm:  Ink{colour: red, bold: true, reverse: true},
	}
}

// term returns the renderer that draws with this theme's inks.
func (t Theme) term() term.Theme {
	accent, good, danger := t.Accent.style(), t.Good.style(), t.Danger.style()
	return term.Theme{Palette: blocks.Palette{
		Faint: t.Faint.style(), Line: t.Frame.style(), Strong: t.Strong.style(), Accent: accent,
		Critical: good, Success: good, Partial: accent, Bad: danger, Stress: accent, Danger: danger,
		Alarm: t.Alarm.style(), Chosen: t.Chosen.style(),
	}}
}

// ASCII swaps fitd's glyphs for plain ones of the same width.
func ASCII(text string) string { return blocks.ASCII(text) }
