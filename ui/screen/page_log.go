package screen

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/session"
	"github.com/fitd-cli/fitd/ui/style"
)

// logPage scrolls back through the whole log, and fetches more of it as it goes.
type logPage struct {
	// entries are oldest first. Asked is how many were last asked for, so fewer means that there are no more.
	entries []tracker.Entry
	asked   int
	// back is the chosen entry's place, counted from the newest.
	back int
}

func (m *Model) openLog() tea.Cmd {
	log := m.session.State().Log
	if len(log) == 0 {
		return m.say("The log is empty: enter rolls.")
	}
	m.page = &logPage{entries: log}
	return nil
}

func (l *logPage) chosen() tracker.Entry { return l.entries[len(l.entries)-1-l.back] }

// take joins the current end of the log to the older entries that have been fetched.
func (l *logPage) take(end []tracker.Entry, reply session.Reply) {
	if len(end) == 0 {
		return
	}
	chosen, older := l.chosen().ID, l.entries
	if reply.Log != nil {
		older = reply.Log
	}
	older = slices.DeleteFunc(slices.Clone(older), func(e tracker.Entry) bool { return e.ID >= end[0].ID })
	l.entries = slices.Concat(older, end)
	l.back = min(l.back, len(l.entries)-1)
	for i, e := range l.entries {
		if reply.Noted != nil && e.ID == reply.Noted.ID {
			l.entries[i] = *reply.Noted
		}
		// Once the player has scrolled back, the cursor stays on its entry as new ones arrive.
		if e.ID == chosen && l.back > 0 {
			l.back = len(l.entries) - 1 - i
		}
	}
}

func (l *logPage) commands(m *Model) []command {
	page := m.terminal.height / 2
	move := func(by int) func() tea.Cmd {
		return func() tea.Cmd {
			l.back = max(min(l.back+by, len(l.entries)-1), 0)
			if hasAll := len(l.entries) < l.asked; hasAll || l.back+m.terminal.height < len(l.entries) {
				return nil
			}
			l.asked = 2 * (len(l.entries) + m.terminal.height)
			return m.do(session.Intent{Verb: session.ReadLog, Count: l.asked})
		}
	}
	commands := []command{
		bind("", move(+1), "down", "j", "right", "l").shownAs("↑↓").hinted("scroll"),
		bind("", move(-1), "up", "k", "left", "h"),
		bind("", move(+page), "pgdown", "space"),
		bind("", move(-page), "pgup"),
		bind("", m.closePage, "enter"),
		bind("", func() tea.Cmd { return m.askNote(l.chosen()) }, "n").hinted("note"),
		bind("", m.doing(session.Intent{Verb: session.CopyEntry, Entry: l.chosen().ID}), "y").hinted("copy for chat"),
		bind("", m.doing(session.Intent{Verb: session.Retract, Entry: l.chosen().ID}), "x").hinted("retract"),
	}
	if slices.ContainsFunc(l.entries[len(l.entries)-l.back:], func(e tracker.Entry) bool { return !e.Undone }) {
		refuse := func() tea.Cmd {
			return m.say("Undo takes back the newest entry. To take back this one, x retracts it.")
		}
		commands = append(commands, bind("", refuse, "u"))
	}
	return commands
}

// draw tells the chosen entry in full, in the middle of the page, and only those around it that can be seen.
func (l *logPage) draw(_ *Model, p painter, width, height int) string {
	inside, room, at := p.inside(width), height-p.edges(), len(l.entries)-1-l.back
	detail := p.barred(p.Detail(l.entries[at], style.Boxed, inside-2))
	brief := func(i int) []string { return strings.Split(style.Indent(p.Brief(l.entries[i], inside-2)), "\n") }

	lines, above := strings.Split(detail, "\n"), 0
	middle := max(room-len(lines), 0) / 2
	for i := at + 1; i < len(l.entries) && above < middle; i++ {
		newer := brief(i)
		lines, above = append(newer, lines...), above+len(newer)
	}
	for i := at - 1; i >= 0 && len(lines)-above+min(above, middle) < room; i-- {
		lines = append(lines, brief(i)...)
	}

	window := viewport.New(viewport.WithWidth(inside), viewport.WithHeight(room))
	window.SetContentLines(lines)
	window.SetYOffset(above - middle)
	return p.frame(panel{title: p.Strong.Render("Log, newest first"), body: window.View(), border: p.Accent}, width)
}
