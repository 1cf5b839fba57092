package ui

import (
	"cmp"
	"slices"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// drafts are the rolls being set up, one for each tab. None of it is saved.
type drafts struct {
	// action lends its base, stakes and clock to the group action.
	action tracker.Action
	// chosen is set once the action is no longer the one that fitd opened with.
	chosen bool
	// helper is who would assist; "" is someone outside the campaign.
	helper       tracker.Name
	helperChosen bool

	// resistWith is nil while it follows the action.
	resistWith  *tracker.Base
	resistBonus int
	armor       tracker.Armor
	// returnTo is the tab to go back to after resisting.
	returnTo *tabID

	vice     tracker.Vice
	skipVice bool
	group    groupDraft
	fortune  tracker.Fortune

	race             tracker.Race
	progress, danger tracker.Name

	check    d20.Check
	attempts int

	tables tablesView
}

func newDrafts() drafts {
	const pool roller.Pool = 2
	stakes := tracker.Stakes{Position: tracker.Risky, Effect: tracker.Standard}
	return drafts{
		action:   tracker.Action{Base: tracker.Base{Pool: pool}, Stakes: stakes},
		group:    groupDraft{joins: map[tracker.Name]bool{}, extra: map[tracker.Name]int{}},
		fortune:  tracker.Fortune{Pool: pool, Reading: tracker.Plain},
		race:     tracker.Race{Stakes: stakes, Pool: pool, Segments: 4},
		check:    d20.Check{Target: 13},
		attempts: 6,
	}
}

// tidy keeps the drafts true to the campaign, which anything may have changed.
func (m *model) tidy() {
	ch := m.sheet()
	if m.action.Who != ch.Name {
		m.action.Who, m.action.Bonus, m.resistBonus, m.vice = ch.Name, 0, 0, tracker.Vice{Who: ch.Name}
		m.clearBoosts()
	}
	if m.action.Trait != "" && !slices.Contains(m.campaign.Game.Actions(), m.action.Trait) {
		m.setBase(tracker.Base{Pool: m.action.Pool}) // another game was imported
	}
	if !m.chosen && m.page == nil && len(ch.Ratings) > 0 {
		m.setBase(tracker.Base{Trait: slices.MaxFunc(m.campaign.Game.Actions(), func(a, b tracker.Trait) int {
			return cmp.Compare(ch.Ratings[a], ch.Ratings[b])
		})})
	}
	m.action.Harm = slices.DeleteFunc(m.action.Harm, func(level tracker.HarmLevel) bool { return len(ch.HarmAt(level)) == 0 })
	m.action.PushToAct = m.action.PushToAct && slices.Contains(m.action.Harm, tracker.Severe)

	if helpers := m.helpers(); !m.helperChosen || !slices.Contains(helpers, m.helper) {
		// An assist must never move to someone else's stress unseen.
		m.action.Assist = m.action.Assist && m.helper == helpers[0]
		m.helper, m.helperChosen = helpers[0], false
	}
	open := m.openClocks()
	for _, clock := range []*tracker.Name{&m.action.Clock, &m.fortune.Clock, &m.progress, &m.danger} {
		if !slices.Contains(open, *clock) {
			*clock = ""
		}
	}
}

// clearBoosts switches off what was bought for one roll, so nobody pays twice.
func (m *model) clearBoosts() {
	m.action.Boosts, m.action.Harm, m.armor, m.skipVice = tracker.Boosts{}, nil, "", false
	clear(m.group.extra)
}

// teammates lists the other characters who can still act.
func (m *model) teammates() []tracker.Character {
	return slices.DeleteFunc(slices.Clone(m.campaign.Characters), func(ch tracker.Character) bool {
		return ch.Name == m.campaign.Active || ch.Retired() || ch.Dead()
	})
}

// helpers lists who could assist, ending with "" for an outsider.
func (m *model) helpers() []tracker.Name {
	var names []tracker.Name
	for _, ch := range m.teammates() {
		names = append(names, ch.Name)
	}
	return append(names, "")
}

// openClocks lists "" for none, then the clocks that are not full.
func (m *model) openClocks() []tracker.Name {
	names := []tracker.Name{""}
	for _, clock := range m.campaign.Clocks {
		if clock.Left() > 0 {
			names = append(names, clock.Name)
		}
	}
	return names
}
