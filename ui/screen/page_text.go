package screen

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/ui/form"
	"github.com/fitd-cli/fitd/ui/session"
	"github.com/fitd-cli/fitd/ui/style"
	"github.com/fitd-cli/fitd/ui/words"
)

// page covers the panels until it is closed.
type page interface {
	// commands are its keys, which come before the screen's general ones.
	commands(m *Model) []command
	draw(m *Model, p painter, width, height int) string
}

func (m *Model) closePage() tea.Cmd {
	m.page = nil
	return nil
}

// textPage is text that scrolls: the help, a recap, the tables.
type textPage struct {
	title    string
	text     func(p painter, width int) string
	viewport viewport.Model
	// extra are keys besides those that scroll.
	extra []command
}

func (m *Model) openText(page *textPage) tea.Cmd {
	page.viewport, m.page = viewport.New(), page
	m.layOutPage()
	return nil
}

// layOutPage wraps the text of an open page, as the terminal now is.
func (m *Model) layOutPage() {
	page, isText := m.page.(*textPage)
	if !isText || m.isTooSmall() {
		return
	}
	p := painter{Palette: m.terminal.palette}
	width := p.inside(m.width())
	page.viewport.SetWidth(width)
	page.viewport.SetHeight(m.terminal.height - 2 - p.edges())
	page.viewport.SetContent(page.text(p, min(width, widestColumn)))
}

func (t *textPage) commands(m *Model) []command {
	scroll := func(move func()) func() tea.Cmd {
		return func() tea.Cmd {
			move()
			return nil
		}
	}
	v := &t.viewport
	isLong := v.TotalLineCount() > v.Height()
	return append(slices.Clip(t.extra),
		bind("", scroll(func() { v.ScrollDown(1) }), "down", "j").shownAs("↑↓").hintedIf(isLong, "scroll"),
		bind("", scroll(func() { v.ScrollUp(1) }), "up", "k"),
		bind("", scroll(func() { t.skip(+1) }), "right", "l").shownAs("←→").hintedIf(isLong, "next part"),
		bind("", scroll(func() { t.skip(-1) }), "left", "h"),
		bind("", scroll(v.PageDown), "pgdown", "space"),
		bind("", scroll(v.PageUp), "pgup"),
		bind("", m.closePage, "enter"),
	)
}

// skip scrolls to the start of the next paragraph, or of the one before.
func (t *textPage) skip(by int) {
	lines := strings.Split(t.viewport.GetContent(), "\n")
	at := t.viewport.YOffset() + by
	for at > 0 && at < len(lines) && lines[at-1] != "" {
		at += by
	}
	t.viewport.SetYOffset(at)
}

func (t *textPage) draw(_ *Model, p painter, width, _ int) string {
	page := panel{title: p.Strong.Render(t.title), body: t.viewport.View(), border: p.Accent}
	if !t.viewport.AtBottom() {
		page.aside = p.hint("↓", "for more")
	}
	return p.frame(page, width)
}

func (m *Model) openReport(report session.Report) {
	page := &textPage{title: report.Name, text: func(p painter, width int) string {
		return p.Summary(report.Summary, width)
	}}
	if report.Name == session.RecapName {
		page.extra = []command{bind("", m.doing(session.Intent{Verb: session.CopyRecap}), "y").hinted("copy for chat")}
	}
	m.openText(page)
}

// referenceMsg brings the tables of odds, which take too long to work out between two keys.
type referenceMsg struct {
	page words.Page
	err  error
}

func (m *Model) loadReference() tea.Cmd {
	s := m.session.State()
	return func() tea.Msg {
		page, err := words.Reference(s.Campaign.Game, s.Character.StressBoxes)
		return referenceMsg{page, err}
	}
}

func (m *Model) openReference(msg referenceMsg) {
	if msg.err != nil {
		m.say(form.Explain(msg.err))
		return
	}
	cells := m.session.OwnCells()
	m.openText(&textPage{title: "Tables", text: func(p painter, width int) string {
		guide := p.Faint.Render("Each column is a pool of dice. The pointer marks your own.")
		tables := []string{style.Wrap(guide, width)}
		for i := range msg.page.Tables {
			tables = append(tables, p.Reference(msg.page, i, cells, width))
		}
		return strings.Join(tables, "\n\n")
	}})
}
