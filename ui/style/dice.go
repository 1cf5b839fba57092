package style

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/fitd-cli/fitd/ui/words"
)

// DiceSize is how large dice are drawn.
type DiceSize int

// Teammates' boxes take a line more, for their names.
const (
	Inline DiceSize = iota // one line, and those that count in brackets
	Boxed                  // three lines, and those that count in a double frame
	Pips                   // five lines; a d20 has no pips, and is Boxed
)

// Dice draws the dice of a roll. Those of teammates have their names.
func (p Palette) Dice(s words.Story, size DiceSize) string {
	if size == Inline {
		return p.inlineDice(s, s.HasTeammates())
	}
	var throws []string
	for i, thrown := range s.Throws {
		hasPips := size == Pips && thrown.Owner != ""
		var boxes []string
		for place, die := range thrown.Dice {
			boxes = append(boxes, p.dieBox(die, p.dieStyle(s, thrown, place), hasPips))
		}
		drawn := lipgloss.JoinHorizontal(lipgloss.Top, boxes...)
		if i > 0 {
			throws = append(throws, lipgloss.PlaceVertical(lipgloss.Height(drawn), lipgloss.Center, p.Faint.Render("/")))
		}
		if s.HasTeammates() {
			drawn += "\n" + p.Tone(s.ThrowTone(thrown)).Render(thrown.Owner)
		}
		throws = append(throws, drawn)
	}
	return lipgloss.JoinHorizontal(lipgloss.Top, throws...)
}

// dieStyle colours a die by its throw, or by its own part of the roll.
func (p Palette) dieStyle(s words.Story, thrown words.Throw, place int) lipgloss.Style {
	if tone, hasOwn := thrown.Tones[place]; hasOwn {
		return p.Tone(tone)
	}
	return p.Tone(s.ThrowTone(thrown))
}

func (p Palette) inlineDice(s words.Story, named bool) string {
	var throws []string
	for _, thrown := range s.Throws {
		var words []string
		if named {
			words = append(words, thrown.Owner)
		}
		for place, die := range thrown.Dice {
			if die.Counts {
				words = append(words, p.Bold(p.dieStyle(s, thrown, place)).Render(fmt.Sprintf("[%d]", die.Face)))
			} else {
				words = append(words, p.Faint.Render(fmt.Sprint(die.Face)))
			}
		}
		throws = append(throws, strings.Join(words, " "))
	}
	return strings.Join(throws, " / ")
}

var pips = [...]string{
	1: "       \n   ●   \n       ",
	2: " ●     \n       \n     ● ",
	3: " ●     \n   ●   \n     ● ",
	4: " ●   ● \n       \n ●   ● ",
	5: " ●   ● \n   ●   \n ●   ● ",
	6: " ●   ● \n ●   ● \n ●   ● ",
}

func (p Palette) dieBox(die words.Die, style lipgloss.Style, hasPips bool) string {
	face := fmt.Sprintf("%2d ", die.Face)
	if hasPips {
		face = pips[die.Face]
	}
	if !die.Counts {
		return p.Faint.Border(lipgloss.RoundedBorder()).BorderForeground(p.Line.GetForeground()).Render(face)
	}
	return p.Bold(style).Border(lipgloss.DoubleBorder()).BorderForeground(style.GetForeground()).Render(face)
}
