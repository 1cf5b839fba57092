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
	enter := pane.Bind("", pane.Always(p.screen.ClosePage), "enter").WithHint("done")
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

// Text is a page of text that scrolls.
type Text struct {
	Title string
	Lines func(width int) []canvas.Text
	// Extra are keys besides those that scroll.
	Extra []pane.Binding

	screen pane.Screen
	top    int
}

// Open shows the page.
func (p *Text) Open(screen pane.Screen) {
	p.screen = screen
	screen.Open(p)
}

// Refresh keeps the text from scrolling out of sight.
func (p *Text) Refresh() {
	width, height := p.screen.PageSize()
	p.top = max(min(p.top, len(p.Lines(width))-height), 0)
}

// Cover is everything, since lines of text read best when they are long.
func (*Text) Cover() layout.Cover { return layout.Everything }

// Height has no say on a page that covers everything.
func (*Text) Height(int, bool) int { return 0 }

// Bindings scroll the text.
func (p *Text) Bindings() []pane.Binding {
	_, height := p.screen.PageSize()
	return append(scrollKeys(p.screen, p.scroll, height-1), p.Extra...)
}

func (p *Text) scroll(by int) error {
	p.top += by
	return nil
}

func scrollKeys(screen pane.Screen, scroll func(by int) error, page int) []pane.Binding {
	by := func(lines int) func() error { return func() error { return scroll(lines) } }
	return []pane.Binding{
		pane.Bind("", by(+1), "down", "j", "right", "l").WithHint("scroll"),
		pane.Bind("", by(-1), "up", "k", "left", "h"),
		pane.Bind("", by(+page), "pgdown", "space"),
		pane.Bind("", by(-page), "pgup"),
		pane.Bind("", pane.Always(screen.ClosePage), "enter"),
	}
}

// Draw shows the lines from the top one on.
func (p *Text) Draw(area canvas.Area, stacked bool) {
	width, height := p.screen.PageSize()
	lines := p.Lines(width)
	frame := widget.Frame{Title: canvas.Say(canvas.Bold, p.Title), Ink: canvas.Accent, Ruled: stacked}
	if len(lines) > p.top+height {
		frame.Asides = []canvas.Text{canvas.Say(canvas.Accent, "↓ for more")}
	}
	frame.Draw(area).RightOf(1).Lines(lines[min(p.top, len(lines)):])
	area.OnScroll(p.scroll)
}
