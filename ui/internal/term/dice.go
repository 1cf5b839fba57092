package term

import (
	"fmt"
	"strings"

	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// dieInk colours a die by the roll, or by its own part of it.
func (t Theme) dieInk(s view.Story, thrown view.Throw, place int) Ink {
	if tone, hasOwn := thrown.Tones[place]; hasOwn {
		return t.inkOf(tone)
	}
	return t.inkOf(s.Tone)
}

// smallDice writes the faces on one line, those that count in brackets.
func (t Theme) smallDice(s view.Story) string {
	var throws []string
	for _, thrown := range s.Throws {
		var faces []string
		for place, die := range thrown.Dice {
			face := fmt.Sprint(die.Face)
			if die.Counts {
				face = t.dieInk(s, thrown, place).Paint("[" + face + "]")
			}
			faces = append(faces, face)
		}
		throws = append(throws, strings.Join(faces, " "))
	}
	return strings.Join(throws, " / ")
}

// largeDice draws the faces three lines tall, those that count in a double frame.
func (t Theme) largeDice(s view.Story) (lines [3]string) {
	add := func(top, middle, bottom string) {
		lines = [3]string{lines[0] + top, lines[1] + middle, lines[2] + bottom}
	}
	for i, thrown := range s.Throws {
		if i > 0 {
			add(" ", t.Faint.Paint("/"), " ")
		}
		for place, die := range thrown.Dice {
			ink := t.dieInk(s, thrown, place)
			face := cols.Pad(cols.PadLeft(fmt.Sprint(die.Face), 2), 3)
			if die.Counts {
				add(ink.Paint("╔═══╗"), ink.Paint("║")+t.Strong.Paint(face)+ink.Paint("║"), ink.Paint("╚═══╝"))
			} else {
				side := t.Frame.Paint("│")
				add(t.Frame.Paint("┌───┐"), side+t.Faint.Paint(face)+side, t.Frame.Paint("└───┘"))
			}
		}
	}
	return lines
}
