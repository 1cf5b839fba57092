package ui

import (
	"strings"

	"github.com/fitd-cli/fitd/ui/internal/cols"
)

// footer lists the commonest keys that apply now. The last, help, always stays.
func (m *model) footer() string {
	t := m.theme
	if m.page != nil {
		return cols.Spread(t.Faint.Paint(m.page.hints()), "esc "+t.Faint.Paint("back"), m.width-2)
	}
	var hints []string
	for _, b := range bindings() {
		if b.hint == nil {
			continue
		}
		if hint := b.hint(m); hint != "" {
			hints = append(hints, strings.Fields(b.keys)[0]+" "+t.Faint.Paint(hint))
		}
	}
	for len(hints) > 2 && cols.Width(strings.Join(hints, "  ")) > m.width-2 {
		hints = append(hints[:len(hints)-2], hints[len(hints)-1])
	}
	return strings.Join(hints, "  ")
}

func always(hint string) func(*model) string { return func(*model) string { return hint } }

func enterHint(m *model) string {
	switch what, _ := m.instead(); {
	case m.focused().button():
		return "do it"
	case what != "":
		return what
	case m.tab == d20Tab:
		return "try once"
	case m.tab.tab().move == nil:
		return ""
	default:
		return "roll"
	}
}

func diceKeyHint(m *model) string {
	if what, _ := m.instead(); what != "" || m.tab != d20Tab && m.tab.tab().move == nil {
		return ""
	}
	return "dice"
}

func spaceHint(m *model) string {
	if !m.focused().box {
		return ""
	}
	return "tick"
}

func resistHint(m *model) string {
	if e, err := m.consequence(); err != nil || m.tab == resistTab || e.ID != m.log[len(m.log)-1].ID {
		return ""
	}
	return "resist"
}

func characterHint(m *model) string {
	if len(m.campaign.Characters) == 1 {
		return ""
	}
	return "character"
}
