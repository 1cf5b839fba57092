package tabs

import (
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

func (p *panel) Height(width int, roomy bool) int {
	r := room{width: width + 1, height: 7, theme: &canvas.Theme{}}
	least := widget.Useful
	if roomy {
		r.height, least = 13, widget.Spacing
	}
	return p.notesAt(r.width).Height(least) + p.form.Height(r.width) + 1 + p.answerIn(r).Height(least)
}

func (p *panel) notesAt(width int) widget.Stack {
	if p.notes == nil {
		return widget.Stack{}
	}
	return p.notes(width)
}

func (p *panel) answerIn(r room) (stack widget.Stack) {
	for _, alarm := range p.alarms {
		stack.Add(widget.Urgent, canvas.Say(canvas.Plain, " ").Then(widget.Banner(alarm, r.width-1)))
	}
	if p.answer != nil {
		stack.Append(p.answer(r))
	}
	return stack
}

func (p *panel) Draw(area canvas.Area, stacked bool) {
	ink := canvas.Accent
	if p.tense || len(p.alarms) > 0 {
		ink = canvas.Bad
	}
	title, clickTitle := p.form.InRule(widget.InTitle, p.title)
	inside := widget.Frame{Title: title, Asides: p.asides, Ink: ink, Ruled: stacked}.Draw(area)
	if clickTitle != nil {
		area.Part(widget.TitleColumn, 0, title.Width(), 1).OnClick(clickTitle)
	}

	// The form gives way to the heart of the answer, but never loses its pinned lines.
	const leastAnswer = 4
	spare := inside.Height
	if len(p.divider) > 0 {
		spare -= 1 + leastAnswer + len(p.alarms)
	}
	formHeight := min(p.form.Height(inside.Width), max(spare, p.form.PinnedHeight(inside.Width)+1))
	notes := p.notesAt(inside.Width)
	noteLines := notes.Fit(spare - formHeight)
	if len(noteLines) < notes.Height(widget.Spacing) {
		noteLines = notes.Fit(notes.Height(widget.Vital)) // half a list would mislead
	}
	inside.Lines(noteLines)
	hidden := p.form.Draw(inside.Part(0, len(noteLines), inside.Width, formHeight))

	if p.answer == nil && len(p.divider) == 0 {
		return
	}
	at := len(noteLines) + formHeight
	p.drawDivider(area.Line(1+at), ink, stacked, hidden)
	below := inside.Below(at + 1)
	below.Lines(p.answerIn(room{below.Width, below.Height, area.Theme()}).Fit(below.Height))
}

func (p *panel) drawDivider(line canvas.Area, ink canvas.Ink, stacked bool, hiddenFields int) {
	title, click := p.form.InRule(widget.InDivider, p.divider)
	rule := widget.Frame{Title: title, Ink: ink}
	if hiddenFields > 0 {
		more := canvas.Sayf(canvas.Accent, "↓ %d more", hiddenFields)
		rule.Title, rule.Asides = title.Clip(line.Width-more.Width()-9), []canvas.Text{more}
	}
	if stacked {
		rule.DrawRule(line, "─", "─")
	} else {
		rule.DrawRule(line, "├", "┤")
	}
	if click != nil {
		line.Part(widget.TitleColumn, 0, rule.Title.Width(), 1).OnClick(click)
	}
}
