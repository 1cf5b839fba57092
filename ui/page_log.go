package ui

import (
	"errors"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// logPage scrolls back through the whole log, loading it as it goes.
type logPage struct {
	// back counts entries from the newest.
	back int
}

func (m *model) openLog() error {
	if len(m.log) == 0 {
		return errors.New("the log is empty: enter rolls")
	}
	m.page = &logPage{}
	return nil
}

func (p *logPage) move(m *model, by int) {
	if p.back+by+m.height > len(m.log) && len(m.log) >= m.depth {
		m.depth = 2 * max(m.depth, m.height)
		m.reload()
	}
	p.back = max(min(p.back+by, len(m.log)-1), 0)
}

func (*logPage) hints() string { return "↑↓ scroll  n note" }

func (p *logPage) draw(m *model, width, height int) (string, []string) {
	const title = "Log, newest first"
	at := len(m.log) - 1 - p.back
	if at < 0 {
		return title, nil
	}
	var lines []string
	for _, line := range m.theme.Detail(m.log[at], width-2) {
		lines = append(lines, m.theme.Accent.Paint("║ ")+line)
	}
	brief := func(e tracker.Entry) []string { return cols.Indent(2, m.theme.Brief(e, width-2)) }
	for _, e := range m.log[at+1:] {
		newer := brief(e)
		if len(lines)+len(newer) > height*2/3 {
			break
		}
		lines = append(newer, lines...)
	}
	for _, e := range slices.Backward(m.log[:at]) {
		if len(lines) >= height {
			break
		}
		lines = append(lines, brief(e)...)
	}
	return title, lines[:min(len(lines), height)]
}

// recentLog shows the latest entry large, and as many before it as fit.
func (m *model) recentLog(width, height int) []string {
	if len(m.log) == 0 {
		return []string{m.theme.Faint.Paint("Nothing yet. A digit sets the dice; enter rolls.")}
	}
	last := len(m.log) - 1
	lines := m.theme.Result(m.log[last], width, height)
	if height >= 8 {
		lines = append(lines, "")
	}
	for _, e := range slices.Backward(m.log[:last]) {
		if len(lines) >= height {
			break
		}
		lines = append(lines, m.theme.Brief(e, width)...)
	}
	return lines
}

// askNote edits the note on the entry chosen in the log, or else on the latest.
func (m *model) askNote() error {
	at := len(m.log) - 1
	if p, open := m.page.(*logPage); open {
		at -= p.back
	}
	if at < 0 {
		return errors.New("there is nothing to add a note to yet")
	}
	e := m.log[at]
	m.ask("Note", m.theme.Sentence(e.Event), string(e.Note), func(text string) error {
		_, err := m.Store.Annotate(e.ID, text)
		return m.settle(err)
	})
	return nil
}

func (m *model) openRecap() error {
	log, err := m.Store.Sitting()
	if err != nil {
		return err
	}
	recap := tracker.Recount(log)
	m.page = &textPage{title: "Recap", text: func(width int) []string { return m.theme.Recap(recap, width) }}
	return nil
}
