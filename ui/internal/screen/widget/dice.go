package widget

import (
	"fmt"
	"strings"

	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// Dice are the dice of one roll.
type Dice struct {
	Throws []view.Throw
	// Ink is for the dice that count, where a throw has no outcome of its own.
	Ink canvas.Ink
	// Named puts each owner's name under their dice.
	Named bool
}

func (d Dice) ink(throw view.Throw) canvas.Ink {
	if d.Named && throw.Outcome != "" {
		return OutcomeInk(throw.Outcome)
	}
	return d.Ink
}

// dieInk colours a die by its throw, or by its own part of the roll.
func (d Dice) dieInk(throw view.Throw, place int) canvas.Ink {
	if tone, hasOwn := throw.Tones[place]; hasOwn {
		return canvas.InkOf(tone)
	}
	return d.ink(throw)
}

// Inline writes the faces on one line, those that count in brackets.
func (d Dice) Inline() canvas.Text {
	var throws []canvas.Text
	for _, throw := range d.Throws {
		var faces []canvas.Text
		if d.Named {
			faces = append(faces, canvas.Say(canvas.Plain, throw.Owner).Clip(8))
		}
		for place, die := range throw.Dice {
			if die.Counts {
				faces = append(faces, canvas.Sayf(d.dieInk(throw, place)|canvas.Bold, "[%d]", die.Face))
			} else {
				faces = append(faces, canvas.Sayf(canvas.Faint, "%d", die.Face))
			}
		}
		throws = append(throws, canvas.Join(" ", faces...))
	}
	if d.Named {
		return canvas.Join("  ", throws...)
	}
	return canvas.Join(" / ", throws...)
}

// Boxes draws the dice with numbers, three lines tall, or with pips, five.
// Those that count have a double frame.
func (d Dice) Boxes(pips bool) []canvas.Text {
	var lines []canvas.Text
	left := 0
	for _, throw := range d.Throws {
		start := left
		for place, die := range throw.Dice {
			box := dieBox(die, d.dieInk(throw, place), pips)
			if lines == nil {
				lines = make([]canvas.Text, len(box)+1)
			}
			for y, line := range box {
				lines[y] = lines[y].Pad(left).Then(line)
			}
			left += box[0].Width()
		}
		name := canvas.Say(d.ink(throw), throw.Owner).Clip(left - start + 1)
		lines[len(lines)-1] = lines[len(lines)-1].Pad(start).Then(name)
		left += 2
	}
	if !d.Named {
		return lines[:len(lines)-1]
	}
	return lines
}

// pipRows has the three rows of each face.
var pipRows = [...][3]string{
	1: {"     ", "  ●  ", "     "},
	2: {"●    ", "     ", "    ●"},
	3: {"●    ", "  ●  ", "    ●"},
	4: {"●   ●", "     ", "●   ●"},
	5: {"●   ●", "  ●  ", "●   ●"},
	6: {"●   ●", "●   ●", "●   ●"},
}

func dieBox(die view.Die, ink canvas.Ink, pips bool) []canvas.Text {
	rows := []string{fmt.Sprintf("%2d ", die.Face)}
	if pips {
		rows = nil
		for _, row := range pipRows[die.Face] {
			rows = append(rows, " "+row+" ")
		}
	}
	frame, face, edges := canvas.Line, canvas.Faint, strings.Split("╭─╮│╰╯", "")
	if die.Counts {
		frame, face, edges = ink&^canvas.Bold, ink|canvas.Bold, strings.Split("╔═╗║╚╝", "")
	}
	across := strings.Repeat(edges[1], len([]rune(rows[0])))
	box := []canvas.Text{canvas.Say(frame, edges[0]+across+edges[2])}
	for _, row := range rows {
		box = append(box, canvas.Say(frame, edges[3]).Add(face, row).Add(frame, edges[3]))
	}
	return append(box, canvas.Say(frame, edges[4]+across+edges[5]))
}
