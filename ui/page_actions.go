package ui

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/fitd-cli/fitd/tracker"
)

// openActions offers every action under a key of its own.
func (m *model) openActions() error {
	m.page = &formPage{
		title:  func() string { return "What does " + string(m.campaign.Active) + " roll?" },
		hint:   "press the action's letter",
		menu:   true,
		cursor: max(slices.Index(m.campaign.Game.Actions(), m.action.Trait), 0),
		groups: func() []group {
			keys := letters(m.campaign.Game.Actions())
			return m.actionGroups(func(action tracker.Trait, f *field) {
				f.key, f.press = keys[action], func() error {
					m.setBase(tracker.Base{Trait: action})
					m.page = nil
					return nil
				}
			})
		},
	}
	return nil
}

// actionGroups lists the active character's actions by attribute. finish gives
// each field its behaviour.
func (m *model) actionGroups(finish func(tracker.Trait, *field)) []group {
	ch := m.sheet()
	var groups []group
	for _, attribute := range m.campaign.Game.Attributes {
		g := group{heading: fmt.Sprint(attribute.Name, " ", ch.Attribute(attribute))}
		for _, action := range attribute.Actions {
			f := field{label: string(action), value: m.theme.Rating(ch.Ratings[action])}
			finish(action, &f)
			g.fields = append(g.fields, f)
		}
		groups = append(groups, g)
	}
	return groups
}

// letters gives each action a letter of its name: initials first, then
// whichever is free. An action left without one is reached by the arrows.
func letters(actions []tracker.Trait) map[tracker.Trait]string {
	keys, taken := map[tracker.Trait]string{}, map[rune]bool{}
	for _, initials := range []bool{true, false} {
		for _, action := range actions {
			candidates := []rune(strings.ToLower(string(action)) + "abcdefghijklmnopqrstuvwxyz0123456789")
			if initials {
				candidates = candidates[:1]
			}
			for _, r := range candidates {
				if keys[action] == "" && !taken[r] && (unicode.IsLower(r) || unicode.IsDigit(r)) {
					keys[action], taken[r] = string(r), true
				}
			}
		}
	}
	return keys
}
