package report

import "github.com/fitd-cli/fitd/ui/internal/term"

// Background is what the terminal is known to look like.
type Background int

// An unknown background gets mid-tones that can be read on either.
const (
	Unknown Background = iota
	Dark
	Light
)

// Ink paints one line of text. The zero value leaves it plain.
type Ink struct{ ink term.Ink }

// Paint returns the text in this ink.
func (i Ink) Paint(text string) string { return i.ink.Paint(text) }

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
	t := term.NewTheme(term.Background(background))
	return Theme{
		Frame: Ink{t.Frame}, Faint: Ink{t.Faint}, Strong: Ink{t.Strong},
		Accent: Ink{t.Accent}, Good: Ink{t.Good}, Danger: Ink{t.Danger},
		Chosen: Ink{t.Chosen}, Alarm: Ink{t.Alarm},
	}
}

// term returns the renderer that draws with this theme's inks.
func (t Theme) term() term.Theme {
	return term.Theme{
		Frame: t.Frame.ink, Faint: t.Faint.ink, Strong: t.Strong.ink,
		Accent: t.Accent.ink, Good: t.Good.ink, Danger: t.Danger.ink,
		Chosen: t.Chosen.ink, Alarm: t.Alarm.ink,
	}
}

// ASCII swaps fitd's glyphs for plain ones of the same width.
func ASCII(text string) string { return term.ASCII(text) }
