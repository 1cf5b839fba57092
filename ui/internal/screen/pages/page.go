// Package pages holds what covers the tabs until it is closed: the sheet, the
// counters, the log and the like, and the prompts that change a sheet.
package pages

import (
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

// formPage is a page that is a form.
type formPage struct {
	screen pane.Screen
	form   widget.Form
	title  string
	// hint is for the field at the cursor.
	hint canvas.Text
}

func (*formPage) Cover() layout.Cover { return layout.RollAndLog }

func (p *formPage) Height(width int, _ bool) int { return p.form.Height(width + 1) }

func (p *formPage) Bindings() []pane.Binding {
	return p.bindingsWith(pane.Bind("", pane.Always(p.screen.ClosePage), "enter").WithHint("done"))
}

// bindingsWith returns the form's keys, and an enter for when the cursor is on nothing to press.
func (p *formPage) bindingsWith(enter pane.Binding) []pane.Binding {
	if press := p.form.Focused().Press; press != nil {
		enter = pane.Bind("", press, "enter").WithHint("do it")
	}
	return append([]pane.Binding{enter}, p.form.Bindings()...)
}

func (p *formPage) Draw(area canvas.Area, stacked bool) {
	frame := widget.Frame{Title: canvas.Say(canvas.Bold, p.title), Ink: canvas.Accent, Ruled: stacked}
	inside := frame.Draw(area)
	hint := canvas.Indent(1, p.hint.Wrap(inside.Width-1))
	hint = hint[:min(len(hint), inside.Height/4)]
	inside.Below(inside.Height - len(hint)).Lines(hint)
	if hidden := p.form.Draw(inside.Part(0, 0, inside.Width, inside.Height-len(hint))); hidden > 0 {
		frame.Asides = []canvas.Text{canvas.Sayf(canvas.Accent, "↑↓ %d more", hidden)}
		frame.DrawTop(area)
	}
}

// yesOrNo returns the answers to a question that does nothing on a no.
func yesOrNo(yes func() error) []pane.Binding {
	return []pane.Binding{
		pane.Bind("", yes, "y").WithHint("yes"),
		pane.Bind("", pane.Always(func() {}), "n").WithHint("no"),
	}
}
