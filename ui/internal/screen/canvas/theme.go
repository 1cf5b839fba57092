package canvas

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Ink is a colour, named by its role, and perhaps Bold or Reverse added to it.
type Ink uint8

// The inks. Each outcome has its own, on bars, on dice and in the log alike.
const (
	Plain  Ink = iota
	Faint      // labels and asides
	Line       // frames, and boxes that are not marked
	Accent     // keys, and what has the focus
	Critical
	Success
	Partial
	Bad
	Stress
	// The rest shade every other segment of a round clock.
	SuccessShade
	BadShade
	Hollow
	HollowShade
	// These are the same on any background.
	black
	white
	colours

	Bold    Ink = 1 << 4
	Reverse Ink = 1 << 5

	Danger = Bad | Bold
	// Alarm is a banner. It is reversed, so that it shows without colour too.
	Alarm = Bad | Bold | Reverse
)

// Background is what the terminal is known to look like.
type Background int

// An unknown background gets mid-tones that can be read on either.
const (
	Unknown Background = iota
	Dark
	Light
)

// Colours is how many the terminal shows.
type Colours int

// The zero value is 256 colours or more.
const (
	ManyColours Colours = iota
	SixteenColours
	NoColours
)

// Theme is how inks and glyphs are shown on one terminal.
type Theme struct {
	Background Background
	Colours    Colours
	ASCII      bool
	// MeasuresClusters is set for a terminal that says it lays out whole grapheme clusters.
	MeasuresClusters bool

	// styles keeps each ink's escape, since making one for every word would be slow.
	styles  [2 * Reverse]string
	styleOf [2]int
}

// palettes keeps to the 256 colours that look the same in every terminal.
var palettes = [...][colours]ansi.IndexedColor{
	Unknown: {0, 244, 243, 68, 134, 35, 136, 167, 166, 29, 131, 245, 243, 16, 231},
	Dark:    {0, 247, 240, 111, 177, 79, 221, 203, 215, 36, 167, 239, 237, 16, 231},
	Light:   {0, 241, 247, 26, 91, 29, 136, 160, 166, 36, 203, 252, 250, 16, 231},
}

// basicPalette leaves out the colours that vanish on some backgrounds. Black stands for none.
var basicPalette = [colours]ansi.BasicColor{
	Line: ansi.BrightBlack, Accent: ansi.Cyan, Critical: ansi.Magenta, Success: ansi.Green, Partial: ansi.Yellow,
	Bad: ansi.Red, Stress: ansi.Yellow,
}

// CanPaint reports whether pictures can be made of coloured blocks.
func (t *Theme) CanPaint() bool { return t.Colours == ManyColours && !t.ASCII }

func (t *Theme) writeStyle(out *strings.Builder, ink, back Ink) {
	if current := [2]int{int(t.Background), int(t.Colours)}; current != t.styleOf {
		t.styles, t.styleOf = [2 * Reverse]string{}, current
	}
	if t.styles[ink] == "" {
		t.styles[ink] = t.style(ink).String()
	}
	out.WriteString(t.styles[ink])
	if back != Plain {
		out.WriteString(ansi.Style{}.BackgroundColor(palettes[t.Background][back]).String())
	}
}

func (t *Theme) style(ink Ink) ansi.Style {
	style := ansi.Style{}.Reset()
	if ink&Bold != 0 {
		style = style.Bold()
	}
	if ink&Reverse != 0 {
		style = style.Reverse(true)
	}
	switch colour := ink &^ (Bold | Reverse); {
	case colour == Plain || t.Colours == NoColours:
		return style
	case t.Colours == ManyColours:
		return style.ForegroundColor(palettes[t.Background][colour])
	case basicPalette[colour] == ansi.Black:
		return style
	default:
		return style.ForegroundColor(basicPalette[colour])
	}
}

// glyph swaps one of fitd's own glyphs for ASCII, where that is wanted.
func (t *Theme) glyph(char rune) rune {
	if !t.ASCII || char <= '~' {
		return char
	}
	for _, group := range asciiGlyphs {
		if strings.ContainsRune(group.fancy, char) {
			return group.plain
		}
	}
	return char
}

var asciiGlyphs = [...]struct {
	fancy string
	plain rune
}{
	{"─·", '-'}, {"│▌", '|'}, {"╭╮╰╯├┤▪▒", '+'}, {"═▓", '='}, {"║╔╗╚╝■█", '#'}, {"□○◇░", '.'},
	{"●", '*'}, {"◆", 'x'}, {"←‹", '<'}, {"→›", '>'}, {"↑", '^'}, {"↓", 'v'}, {"…", '~'},
}
