package ui

import (
	"cmp"
	"strings"

	"github.com/fitd-cli/fitd/ui/report"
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
	lines := append(report.Wrap(t.Strong.Paint(tab.name+".")+" "+tab.rule(m.campaign.Game), width), "")
	for _, b := range bindings() {
		key := t.Accent.Paint(cmp.Or(b.shown, b.keys))
		for _, line := range report.Wrap(b.help, width-keys) {
			lines, key = append(lines, report.Fit(key, keys)+line), ""
		}
	}
	return lines
}

// footer lists the commonest keys that apply now. The last, help, always stays.
func (m *model) footer() string {
	t := m.theme
	if m.page != nil {
		return report.Spread(t.Faint.Paint(m.page.hints()), "esc "+t.Faint.Paint("back"), m.width-2)
	}
	var hints []string
	for _, b := range bindings() {
		if b.hint != nil && b.hint(m) != "" {
			hints = append(hints, b.firstKey()+" "+t.Faint.Paint(b.hint(m)))
		}
	}
	for len(hints) > 2 && report.Width(strings.Join(hints, "  ")) > m.width-2 {
		hints = append(hints[:len(hints)-2], hints[len(hints)-1])
	}
	return strings.Join(hints, "  ")
}
