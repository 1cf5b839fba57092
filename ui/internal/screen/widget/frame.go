// Package widget draws the things that panels are made of: frames, forms,
// bars, dice, tracks and clocks. It knows how they look, and no rules.
package widget

import "github.com/fitd-cli/fitd/ui/internal/screen/canvas"

// Frame is a titled box.
type Frame struct {
	Title canvas.Text
	// Asides are wordings for the right of the title, longest first.
	Asides []canvas.Text
	Ink    canvas.Ink
	// Ruled keeps only the top line, to save room.
	Ruled bool
}

// Draw draws the frame round an area, and returns the room inside, margins
// included. Text starts one column in, which leaves a place for a pointer.
func (f Frame) Draw(area canvas.Area) canvas.Area {
	f.DrawTop(area)
	if f.Ruled {
		return area.Part(0, 1, area.Width-1, area.Height)
	}
	area.Part(0, 1, 1, area.Height).Fill('│', f.Ink)
	area.Part(area.Width-1, 1, 1, area.Height).Fill('│', f.Ink)
	Frame{Ink: f.Ink}.DrawRule(area.Line(area.Height-1), "╰", "╯")
	return area.Part(1, 1, area.Width-3, area.Height-2)
}

// DrawTight is Draw for a narrow panel, which cannot spare a margin on the right.
func (f Frame) DrawTight(area canvas.Area) canvas.Area {
	f.Draw(area)
	return area.Part(1, 1, area.Width-2, area.Height-2)
}

// DrawTop draws just the line that has the title.
func (f Frame) DrawTop(area canvas.Area) {
	if f.Ruled {
		f.DrawRule(area.Line(0), "─", "─")
	} else {
		f.DrawRule(area.Line(0), "╭", "╮")
	}
}

// TitleColumn is where a rule's title starts.
const TitleColumn = 3

// DrawRule draws one line of the frame, with its title, between two corners.
func (f Frame) DrawRule(line canvas.Area, left, right string) {
	line.Fill('─', f.Ink)
	line.Write(0, 0, canvas.Say(f.Ink, left))
	line.WriteRight(0, canvas.Say(f.Ink, right))
	room := line.Width - TitleColumn - 2
	if len(f.Title) > 0 {
		title := f.Title.Clip(room)
		line.Write(TitleColumn-1, 0, spaced(title))
		room -= title.Width() + 1
	}
	for _, aside := range f.Asides {
		if width := aside.Width() + 2; width > 2 && width <= room {
			line.Write(line.Width-2-width, 0, spaced(aside))
			return
		}
	}
}

func spaced(text canvas.Text) canvas.Text {
	return canvas.Say(canvas.Plain, " ").Then(text).Add(canvas.Plain, " ")
}

// Pointer is the mark beside what is chosen, or a space.
func Pointer(chosen bool) canvas.Text {
	if chosen {
		return canvas.Say(canvas.Accent|canvas.Bold, "›")
	}
	return canvas.Say(canvas.Plain, " ")
}

// Banner is a line that must not be missed.
func Banner(message string, width int) canvas.Text {
	return canvas.Say(canvas.Plain, " ! "+message).Fit(width).In(canvas.Alarm)
}

// Hint shows a key and what it does.
func Hint(key, does string) canvas.Text {
	return canvas.Say(canvas.Accent, key).Add(canvas.Faint, " "+does)
}
