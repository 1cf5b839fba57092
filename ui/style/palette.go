// Package style draws dice, bars, tracks, results and tables with Lip Gloss,
// for the shell and the screen alike.
//
// A block is a method of [Palette] that returns a string of one or more lines.
// Given a width, it wraps to it, and never cuts a sentence short. No block takes
// a height or knows of keys and panels: the caller chooses what to show, and where.
package style

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/words"
)

// Background is what the terminal is known to look like.
type Background int

// An unknown background gets mid-tones that can be read on either.
const (
	Unknown Background = iota
	Dark
	Light
)

// Palette names styles by their role. The zero value writes no escapes.
type Palette struct {
	// Faint is for labels and asides, Line for frames and empty boxes, and Accent for keys and the focus.
	Faint, Line, Strong, Accent lipgloss.Style
	// Each outcome has its own colour, on bars, on dice and in the log alike.
	Critical, Success, Partial, Bad lipgloss.Style
	// Stress is for a cost that can be borne, and Danger for trauma and harm.
	Stress, Danger lipgloss.Style
	// Alarm and Chosen are reversed, so that they show without colour too.
	Alarm, Chosen lipgloss.Style
}

// NewPalette returns the styles for a terminal. With no colours they are still
// bold or reversed, and for what is no terminal they write no escapes.
func NewPalette(background Background, profile colorprofile.Profile) Palette {
	if profile == colorprofile.NoTTY {
		return Palette{}
	}
	// Of 256 colours, these look the same in every terminal. Of 16, grey text would vanish on some backgrounds.
	const noBasic = ansi.Black
	colour := func(unknown, dark, light ansi.IndexedColor, basic ansi.BasicColor) lipgloss.Style {
		switch style := lipgloss.NewStyle(); {
		case profile == colorprofile.ASCII, profile == colorprofile.ANSI && basic == noBasic:
			return style
		case profile == colorprofile.ANSI:
			return style.Foreground(basic)
		default:
			return style.Foreground([...]ansi.IndexedColor{Unknown: unknown, Dark: dark, Light: light}[background])
		}
	}
	p := Palette{
		Faint:    colour(244, 247, 241, noBasic),
		Line:     colour(243, 240, 247, ansi.BrightBlack),
		Strong:   lipgloss.NewStyle().Bold(true),
		Accent:   colour(68, 111, 26, ansi.Cyan),
		Critical: colour(134, 177, 91, ansi.Magenta),
		Success:  colour(35, 79, 29, ansi.Green),
		Partial:  colour(136, 221, 136, ansi.Yellow),
		Bad:      colour(167, 203, 160, ansi.Red),
		Stress:   colour(166, 215, 166, ansi.Yellow),
	}
	p.Danger = p.Bad.Bold(true)
	p.Alarm, p.Chosen = p.Danger.Reverse(true), p.Accent.Bold(true).Reverse(true)
	return p
}

// Tone returns the style of a [words.Tone].
func (p Palette) Tone(tone words.Tone) lipgloss.Style {
	switch tone {
	case words.Faint:
		return p.Faint
	case words.Strong:
		return p.Strong
	case words.Critical:
		return p.Critical
	case words.Success, words.Good:
		return p.Success
	case words.Partial:
		return p.Partial
	case words.Bad:
		return p.Bad
	case words.Stress:
		return p.Stress
	case words.Danger:
		return p.Danger
	case words.Quote:
		return p.Accent
	default:
		return lipgloss.NewStyle()
	}
}

// Bold returns a style in bold, unless the palette writes no escapes.
func (p Palette) Bold(style lipgloss.Style) lipgloss.Style {
	if !p.Strong.GetBold() {
		return style
	}
	return style.Bold(true)
}

// Paint is [lipgloss.Style.Render], except that no text stays "", so that joins can leave it out.
func Paint(style lipgloss.Style, text string) string {
	if text == "" {
		return ""
	}
	return style.Render(text)
}

// Text draws each span in the style of its tone.
func (p Palette) Text(text words.Text) string {
	var line strings.Builder
	for _, span := range text {
		if span.Tone == words.Plain {
			line.WriteString(span.Text)
		} else {
			line.WriteString(Paint(p.Tone(span.Tone), span.Text))
		}
	}
	return line.String()
}

func (p Palette) texts(texts ...words.Text) []string {
	drawn := make([]string, len(texts))
	for i, text := range texts {
		drawn[i] = p.Text(text)
	}
	return drawn
}

// Peril prints the chance of something bad, as loud as it is likely.
func (p Palette) Peril(chance odds.Fraction) string { return p.Text(words.Peril(chance)) }

// Position returns the style of a position.
func (p Palette) Position(position tracker.Position) lipgloss.Style {
	return p.Tone(words.PositionTone(position))
}

// ASCII swaps each of fitd's glyphs for a plain one of the same width.
func ASCII(text string) string {
	return strings.Map(func(char rune) rune {
		if char <= '~' {
			return char
		}
		for _, group := range asciiGlyphs {
			if strings.ContainsRune(group.fancy, char) {
				return group.plain
			}
		}
		return char
	}, strings.ReplaceAll(text, " → ", "-->"))
}

var asciiGlyphs = [...]struct {
	fancy string
	plain rune
}{
	{"─·", '-'}, {"│▌", '|'}, {"╭╮╰╯┌┐└┘├┤┬┴┼▪▒", '+'}, {"═▓", '='}, {"║╔╗╚╝■█▉▊▋", '#'}, {"▍▎▏", ':'},
	{"□○◇░", '.'}, {"●•", '*'}, {"◆", 'x'}, {"←‹", '<'}, {"→›", '>'}, {"↑", '^'}, {"↓", 'v'}, {"…", '~'},
}
