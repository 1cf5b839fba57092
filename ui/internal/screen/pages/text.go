package pages

import (
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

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

func summaryPage(title string, summary view.Summary) *Text {
	return &Text{Title: title, Lines: func(width int) []canvas.Text {
		lines := canvas.Say(canvas.Accent, summary.Title).Wrap(width)
		for _, section := range summary.Sections {
			lines = append(append(lines, nil), canvas.Say(canvas.Bold, section.Heading).Wrap(width)...)
			for _, point := range section.Points {
				lines = append(lines, canvas.Indent(2, canvas.Say(canvas.Plain, point).Wrap(width-2))...)
			}
		}
		return lines
	}}
}
