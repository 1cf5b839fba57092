package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/report"
)

func (m *model) View() tea.View {
	text := cols.Clip(fmt.Sprintf("fitd needs %dx%d; this is %dx%d", minWidth, minHeight, m.width, m.height), m.width)
	if !m.tooSmall() {
		bottom := m.bottom()
		text = strings.Join(slices.Concat([]string{m.header()}, m.body(m.height-1-len(bottom)), bottom), "\n")
	}
	if m.ASCII {
		text = report.ASCII(text)
	}
	view := tea.NewView(text)
	view.AltScreen = true
	return view
}

func (m *model) header() string {
	t, gap := m.theme, " "
	line := t.Accent.Paint(" fitd ")
	if m.width < 70 {
		line, gap = "", ""
	}
	for id := range tabCount {
		switch name := id.tab().name; {
		case id == m.tab:
			line += t.Chosen.Paint("[" + name + "]")
		case gap == "" && (id == 0 || id-1 == m.tab):
			line += t.Faint.Paint(name)
		default:
			line += t.Faint.Paint(" " + name + gap)
		}
	}
	if room := m.width - cols.Width(line) - 2; room >= 6 {
		return cols.Spread(line, t.Faint.Paint(cols.Clip(m.Store.Name(), room)), m.width-1)
	}
	return cols.Clip(line, m.width)
}

// bottom is the footer, or what takes its place, under any lasting notices.
func (m *model) bottom() []string {
	t, width := m.theme, m.width-2
	var lines []string
	if trouble := cmp.Or(m.unsaved, m.unread); trouble != "" {
		wrapped := cols.Wrap(tracker.Printable(trouble), width)
		for _, line := range wrapped[:min(len(wrapped), m.height/4)] {
			lines = append(lines, t.Alarm.Paint(cols.Fit(line, width)))
		}
	}
	switch ch, waiting := m.unnamed(); {
	case m.prompt != nil:
		lines = append(lines, m.drawPrompt()...)
	case m.flash != "":
		wrapped := cols.Wrap(t.Accent.Paint(m.flash), width)
		lines = append(lines, wrapped[:min(len(wrapped), 2)]...)
	case waiting && m.page == nil:
		lines = append(lines, t.Danger.Paint(cols.Clip(string(ch.Name), width-36)+" has a new trauma.")+" t "+t.Faint.Paint("names it"), m.footer())
	default:
		lines = append(lines, m.footer())
	}
	for i, line := range lines {
		lines[i] = " " + cols.Clip(line, m.width-1)
	}
	return lines
}

func (m *model) body(height int) []string {
	t := m.theme
	if _, isForm := m.page.(*formPage); m.page != nil && !isForm {
		return m.drawPage(m.width, height, height)
	}
	if m.width < withSheet {
		return m.table(m.width, height)
	}
	sheet := frame{width: sheetWidth, height: height, title: string(m.campaign.Active), foot: "E edits"}
	width, _ := sheet.inside()
	return beside(m.table(m.width-sheetWidth, height), sheet.draw(t, t.Sheet(m.campaign.Game, m.sheet(), width)))
}

// table draws what is played on: the roll, the crew and the log. Every line is exactly the width.
func (m *model) table(width, height int) []string {
	tab := m.tab.tab()
	var forecast report.Forecast
	var refusal error
	if tab.move != nil && m.page == nil {
		forecast, refusal = report.Foresee(m.campaign, tab.move(m), 0)
	}
	crew := m.drawCrew(forecast.UpFront, width)
	room := height - len(crew)

	var top []string
	switch fields := tab.fields(m); {
	case m.page != nil:
		top = m.drawPage(width, 0, room)
	case m.tab == tablesTab:
		f := frame{width: width, height: room, ruled: width < sideBySide+1, title: "Tables", foot: "←→ more"}
		lines, err := m.drawTables(f.inside())
		if err != nil {
			lines = []string{m.complaint(err)}
		}
		top = f.draw(m.theme, lines)
	default:
		l := arrange(width, m.height, room, len(fields))
		form := m.drawForm(tab, fields, frame{width: l.formWidth, height: l.formHeight, ruled: l.stacked})
		odds := m.drawOdds(tab, forecast, refusal, frame{width: l.oddsWidth, height: l.oddsHeight, ruled: l.stacked})
		if top = slices.Concat(form, odds); !l.stacked {
			top = beside(form, odds)
		}
	}
	return slices.Concat(top, crew, m.drawLog(width, room-len(top)))
}

// drawPage frames the open page, as tall as it needs between two limits.
func (m *model) drawPage(width, least, most int) []string {
	f := frame{width: width, height: most, ruled: width < sideBySide}
	inner, room := f.inside()
	title, lines := m.page.draw(m, inner, room)
	f.title, f.height = title, max(least, most-room+len(lines))
	return f.draw(m.theme, lines)
}

func (m *model) drawForm(tab tab, fields []field, f frame) []string {
	width, height := f.inside()
	cursor := min(m.cursor[m.tab], len(fields)-1)
	lines, below := window(m.drawFields(fields, cursor, width), cursor, height)
	if f.title = tab.title; tab.verb != "" {
		f.title = cols.Clip(string(m.campaign.Active), width-12) + " " + tab.verb
	}
	if below > 0 {
		f.foot = fmt.Sprint("↓ ", below, " more")
	}
	return f.draw(m.theme, lines)
}

func (m *model) drawOdds(tab tab, forecast report.Forecast, refusal error, f frame) []string {
	width, height := f.inside()
	var panel report.Panel
	if tab.answer != nil {
		panel, refusal = tab.answer(m, width, height)
	} else if refusal == nil {
		panel = m.theme.Forecast(forecast, width)
	}
	if refusal != nil {
		f.title = "Cannot roll"
		return f.draw(m.theme, cols.Wrap(m.theme.Danger.Paint(m.complaint(refusal)), width))
	}
	f.title, f.alarm = panel.Title, panel.Alarm
	return f.draw(m.theme, panel.Lines(height))
}

func (m *model) drawCrew(pending []tracker.Mark, width int) []string {
	t, most := m.theme, crewLines(m.height)
	clocks := t.Clocks(m.campaign, width-1, max(most-len(m.campaign.Characters), most/3))
	lines := append(t.Crew(m.campaign, pending, width-1, max(most-len(clocks), 3)), clocks...)
	if m.campaign.Blank() {
		lines[0] += "  A " + t.Accent.Paint("adds your character")
	}
	for i, line := range lines {
		lines[i] = " " + cols.Fit(line, width-1)
	}
	return lines
}

func (m *model) drawLog(width, height int) []string {
	f := frame{width: width, height: height, ruled: width < sideBySide || height < 5, title: "Rolls"}
	if height > 3 {
		return f.draw(m.theme, m.recentLog(f.inside()))
	}
	// Too short to spend a line on the title.
	f.height++
	return f.draw(m.theme, m.recentLog(f.inside()))[1:]
}
