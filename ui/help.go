package ui

import (
	"cmp"

	"github.com/fitd-cli/fitd/ui/internal/cols"
)

const helpTitle = "Help"

func (m *model) toggleHelp() error {
	if p, open := m.page.(*textPage); open && p.title == helpTitle {
		return m.back()
	}
	m.page = &textPage{title: helpTitle, text: m.helpText}
	return nil
}

func (m *model) helpText(width int) []string {
	const keys = 14
	t, tab := m.theme, m.tab.tab()
	lines := append(cols.Wrap(t.Strong.Paint(tab.name+".")+" "+tab.rule(m.campaign.Game), width), "")
	for _, b := range bindings() {
		key := t.Accent.Paint(cmp.Or(b.shown, b.keys))
		for _, line := range cols.Wrap(b.help, width-keys) {
			lines, key = append(lines, cols.Fit(key, keys)+line), ""
		}
	}
	return lines
}
