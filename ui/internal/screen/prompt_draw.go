package screen

import (
	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

// lines returns a prompt that has no list, for the bottom of the screen. Its last line is the one typed on.
func (p *prompt) lines(width int) (lines []canvas.Text, cursor int) {
	if p.Alarm != "" {
		lines = append(lines, widget.Banner(p.Alarm, width))
	}
	if p.Answers != nil {
		parts := []canvas.Text{canvas.Say(canvas.Bold, p.Label)}
		for _, answer := range p.Answers {
			parts = append(parts, widget.Hint(answer.Keys()[0], answer.Hint))
		}
		return append(lines, canvas.Flow(width, "  ", parts...)...), -1
	}
	above := canvas.Say(canvas.Faint, p.Hint).Wrap(width)
	if p.problem != "" {
		above = canvas.Say(canvas.Danger, p.problem).Wrap(width)
	}
	typed, cursor := p.inputLine(width)
	return append(append(lines, above[:min(len(above), 3)]...), typed), cursor
}

// inputLine returns the label and as much of the text as shows the cursor, and the cursor's column.
func (p *prompt) inputLine(width int) (line canvas.Text, cursor int) {
	label := canvas.Say(canvas.Accent|canvas.Bold, p.Label).Clip(width/2).Add(canvas.Accent, " › ")
	typed := []rune(p.input.Value())
	before, after := typed[:p.input.Position()], typed[p.input.Position():]
	room := width - label.Width() - 1
	before = before[max(len(before)-2*room, 0):]
	for len(before) > 0 && canvas.Say(canvas.Plain, string(before)).Width() > room {
		before = before[1:]
	}
	line = label.Add(canvas.Plain, string(before))
	return line.Add(canvas.Plain, string(after)), line.Width()
}

// drawChoices draws a prompt's list in a box over the middle of the screen, and returns the cursor.
func (m *Model) drawChoices(screen canvas.Area) *tea.Cursor {
	const narrowest, widest, tallest, detailLines = 44, 100, 22, 2
	p := m.prompt
	needed := 0
	for _, choice := range p.Choices {
		needed = max(needed, len(choice.Label)+len(choice.Detail)+len(choice.Key)+8, 2*len(p.Label)+4)
	}
	width := min(max(needed, narrowest), screen.Width, widest)
	hasDetails := needed > width && p.Choices[0].Detail != ""
	height := len(p.Choices) + 4
	if hasDetails {
		height += detailLines + 1
	}
	height = min(height, screen.Height-2, tallest)
	screen.Dim()
	box := screen.Part((screen.Width-width)/2, 1+(screen.Height-2-height)/3, width, height)
	box.Clear()
	frame := widget.Frame{Ink: canvas.Accent}
	keys := canvas.Join("  ", widget.Hint("↑↓", "choose"), widget.Hint("enter", "do it"), widget.Hint("esc", "back"))
	frame.Asides = []canvas.Text{keys}
	inside := frame.Draw(box)
	typed, cursor := p.inputLine(inside.Width - 1)
	inside.Write(1, 0, typed)
	inside.Write(1, 1, canvas.Say(canvas.Danger, p.problem))

	list := inside.Below(2)
	if hasDetails && len(p.matches) > 0 {
		// A long description is cut short in the list, so the chosen one's is given whole.
		list = list.Part(0, 0, list.Width, list.Height-detailLines-1)
		detail := canvas.Say(canvas.Plain, p.matches[p.chosen].Detail).Wrap(inside.Width - 1)
		inside.Part(1, inside.Height-detailLines, inside.Width, detailLines).Lines(detail)
	}
	box.OnScroll(func(by int) error {
		p.move(by)
		return nil
	})
	m.drawMatches(list)
	return tea.NewCursor(inside.X+1+cursor, inside.Y)
}

func (m *Model) drawMatches(list canvas.Area) {
	p := m.prompt
	top := widget.Window(p.chosen, len(p.matches), list.Height)
	shown := p.matches[top:min(top+list.Height, len(p.matches))]
	labels := 0
	for _, choice := range shown {
		if choice.Detail != "" {
			labels = max(labels, canvas.Say(canvas.Plain, choice.Label).Width())
		}
	}
	for y, choice := range shown {
		ink := canvas.Plain
		if top+y == p.chosen {
			ink = canvas.Bold
		}
		line := widget.Pointer(top+y == p.chosen).Add(ink, " "+choice.Label).Pad(labels + 2)
		detail, key := canvas.Say(canvas.Faint, choice.Detail), canvas.Say(canvas.Accent, choice.Key)
		list.Write(0, y, canvas.Join("  ", line, detail, key))
		list.Line(y).OnClick(func() error {
			p.chosen = top + y
			m.submit(p)
			return nil
		})
	}
}
