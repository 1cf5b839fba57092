package screen

import (
	"slices"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pages"
	"github.com/fitd-cli/fitd/ui/internal/screen/panels"
	"github.com/fitd-cli/fitd/ui/internal/screen/tabs"
)

// View draws the screen. It changes nothing.
func (m *Model) View() tea.View {
	frame := m.draw()
	view := tea.NewView(frame.String())
	view.AltScreen, view.Cursor = true, frame.cursor
	if !m.options.NoMouse {
		view.MouseMode = tea.MouseModeCellMotion
	}
	// With these a terminal tells of repeats, and of where a key is on a Latin layout.
	view.KeyboardEnhancements = tea.KeyboardEnhancements{
		ReportEventTypes: true, ReportAlternateKeys: true, ReportAllKeysAsEscapeCodes: true, ReportAssociatedText: true,
	}
	return view
}

// frame is one drawing of the screen.
type frame struct {
	*canvas.Canvas
	cursor *tea.Cursor
}

func (m *Model) isTooSmall() bool { return m.width < layout.MinWidth || m.height < layout.MinHeight }

func (m *Model) draw() frame {
	f := frame{Canvas: canvas.New(m.width, m.height, &m.theme)}
	whole := f.Area(canvas.Rect{Width: m.width, Height: m.height})
	if m.isTooSmall() {
		needs := canvas.Sayf(canvas.Plain, "fitd needs %dx%d", layout.MinWidth, layout.MinHeight)
		whole.Write(0, 0, needs.Then(canvas.Sayf(canvas.Plain, "; this is %dx%d", m.width, m.height)))
		return f
	}
	crew, clocks := m.crewPanel(), m.clocksPanel()
	l := m.arrange(crew, clocks)
	m.drawHeader(f.Area(l.Header), l.CountersInHeader)
	m.pane().Draw(f.Area(l.Pane), l.Stacked)
	switch {
	case l.Stacked:
		crew.DrawPacked(f.Area(l.Crew))
		clocks.DrawPacked(f.Area(l.Clocks), panels.Counters(m.table.Campaign))
	case !l.Crew.Empty():
		crew.Draw(f.Area(l.Crew), !l.CountersInHeader)
		clocks.Draw(f.Area(l.Clocks))
	}
	if log := f.Area(l.Log); !log.Empty() {
		panels.Rolls{Log: m.table.Log, Tumble: m.tumble}.Draw(log, l.Stacked)
		log.OnScroll(func(int) error { return pages.OpenLog(m) })
	}
	m.drawHosting(whole, l)
	if m.prompt != nil {
		whole.OnClick(func() error { return nil }) // the panels wait for the answer
		whole.OnScroll(func(int) error { return nil })
	}

	lines, cursor := m.bottomLines(l.Footer.Width - 2)
	bottom := whole.Part(l.Footer.X, m.height-len(lines), l.Footer.Width, len(lines))
	bottom.Clear()
	bottom.RightOf(1).Lines(lines)
	if cursor >= 0 {
		f.cursor = tea.NewCursor(bottom.X+1+cursor, m.height-1)
	}
	if m.prompt != nil && m.prompt.Choices != nil {
		f.cursor = m.drawChoices(whole)
	}
	return f
}

func (m *Model) crewPanel() panels.Crew {
	crew := panels.Crew{Table: &m.table, Choose: func(id tracker.ID) error { return m.Switch(id, nil) }}
	if m.page == nil {
		crew.Pending = m.tabs.Current().Pending()
	}
	return crew
}

func (m *Model) clocksPanel() panels.Clocks {
	return panels.Clocks{Clocks: m.table.Campaign.Clocks, Choose: func(id tracker.ID) error {
		m.ClosePage()
		return m.tabs.OpenClocks(id)
	}}
}

func (m *Model) arrange(crew panels.Crew, clocks panels.Clocks) layout.Layout {
	roomy := layout.Roomy(m.height)
	needs := layout.Needs{
		Cover:  m.pane().Cover(),
		Pane:   func(width int) int { return m.pane().Height(width, roomy) },
		Crew:   func(width int) int { return crew.Height(width, roomy) },
		Clocks: func(int) int { return clocks.Height() },
	}
	if layout.IsStacked(m.width) {
		needs.Crew, needs.Clocks = func(int) int { return crew.PackedHeight() }, clocks.PackedHeight
	}
	return layout.Arrange(m.width, m.height, needs)
}

// PageSize returns the room for text on a page that covers everything.
func (m *Model) PageSize() (width, height int) {
	page := layout.Arrange(m.width, m.height, layout.Needs{Cover: layout.Everything})
	if page.Stacked {
		return max(page.Pane.Width-2, 1), max(page.Pane.Height-1, 1)
	}
	return page.Pane.Width - 4, page.Pane.Height - 2
}

func (m *Model) drawHeader(area canvas.Area, withCounters bool) {
	x, gap := 0, ""
	if area.Width >= 72 {
		area.Write(1, 0, canvas.Say(canvas.Accent|canvas.Bold, "fitd"))
		x, gap = len(" fitd "), " "
	}
	offered := m.tabs.Offered()
	names := tabNames(offered, m.tabs.Current(), area.Width)
	for i, tab := range offered {
		name := names[i]
		label := canvas.Say(canvas.Faint, " "+name+gap)
		if tab == m.tabs.Current() {
			label = canvas.Say(canvas.Bold, "["+name+"]")
		} else if gap == "" && i > 0 && offered[i-1] == m.tabs.Current() {
			label = canvas.Say(canvas.Faint, name)
		}
		area.Write(x, 0, label)
		area.Part(x, 0, label.Width(), 1).OnClick(func() error {
			m.ClosePage()
			m.tabs.Show(tab)
			return nil
		})
		x += label.Width()
	}
	right := area.Part(x+1, 0, area.Width-x-2, 1)
	right.WriteRight(0, m.headerAside(right.Width, withCounters))
}

// tabNames cuts the longest names short, but not the current one, until they all fit.
func tabNames(offered []tabs.Tab, current tabs.Tab, width int) []string {
	const short = 4
	names, total, widest := make([]string, len(offered)), 1, 0
	for i, tab := range offered {
		names[i] = tab.Name()
		total, widest = total+1+ansi.StringWidth(names[i]), max(widest, ansi.StringWidth(names[i]))
	}
	for longest := widest; longest > short; longest-- {
		for i, name := range slices.Backward(names) {
			if total > width && ansi.StringWidth(name) == longest && offered[i] != current {
				names[i], total = ansi.Truncate(name, short, ""), total-longest+short
			}
		}
	}
	return names
}

// headerAside names the campaign, unless a save is under way.
func (m *Model) headerAside(width int, withCounters bool) canvas.Text {
	if m.requests.inFlight() && m.requests.saves {
		return canvas.FirstThatFits(width, canvas.Say(canvas.Faint, "saving…"), canvas.Say(canvas.Faint, "…"))
	}
	name := canvas.Say(canvas.Faint, m.table.Name)
	var wordings []canvas.Text
	if withCounters {
		for _, counters := range panels.Counters(m.table.Campaign) {
			wordings = append(wordings, canvas.Join("  ", name.In(canvas.Bold), counters))
		}
	}
	if width < min(name.Width(), 5) {
		return nil
	}
	return canvas.FirstThatFits(width, append(wordings, name.Clip(width))...)
}
