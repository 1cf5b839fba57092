package screen

import (
	"slices"

	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pages"
)

// keyRow describes keys on the help page and in the manual.
type keyRow struct {
	keys, does string
	// where says where the keys work, for a player who has pressed one somewhere else.
	where string
}

// paneKeys describes the keys that belong to the tabs. A test fails if a tab has one that is not here.
func paneKeys() []keyRow {
	return []keyRow{
		{keys: "enter", does: "Roll"},
		{keys: "d", does: "Type the faces of real dice instead"},
		{keys: "↑ ↓ j k", does: "Move between fields"},
		{keys: "← → h l", does: "Change the value"},
		{keys: "space", does: "Switch or use the field"},
		{keys: "0-9", does: "Set the pool without a sheet; on a clock, tick it"},
		{keys: "+ -", does: "Add, drop a die"},
		{"/", "Pick the action by its letter; the attribute, reading or activity", "on the tabs that roll"},
		{
			"o f", "Next position, next effect; the size of a consequence; what a fortune roll uses",
			"on the Action and Group tabs",
		},
		{"p e", "Push for a die, push for effect", "on the Action and Group tabs"},
		{"b", "Take a devil's bargain", "on the Action and Group tabs"},
		{"a", "Who assists, protects or treats", "on the Action, Resist and Group tabs"},
		{
			"! @ # $ % ^ & * ( )", "The tab's other boxes, in order: harm, abilities, armor, members, clocks",
			"where a box shows it",
		},
		{"P", "Push to act despite level 3 harm", "once level 3 harm is ticked"},
		{
			"w v", "The clock to tick, and the danger clock to race; on Resist, v avoids it all",
			"once K has added a clock",
		},
		{
			"U", "Set up a teammate; in downtime, raise a roll with coin",
			"on the Action tab with a teammate, and after a downtime roll",
		},
		{"T", "Take a consequence without rolling; on Threat, the number of threats", "on the Resist tab"},
		{"m g", "In a group: whose boxes are showing; add a guest", "on the Group tab"},
		{"D", "Start downtime, or the next score; on Clocks, add a danger clock", "on the Downtime and Clocks tabs"},
		{keys: "x", does: "Remove the guest, clock, ability, trauma or harm at the cursor"},
	}
}

// keyRows describes every key.
func (m *Model) keyRows() []keyRow {
	rows := paneKeys()
	if m.table.Campaign.Game.NoPush {
		rows = slices.DeleteFunc(rows, func(row keyRow) bool { return row.keys == "p e" || row.keys == "P" })
	}
	for i := range rows {
		rows[i].does = m.table.Words().Say(rows[i].does)
	}
	for _, b := range slices.Concat(m.tableKeys(), m.everywhereKeys()) {
		if b.Help().Desc != "" {
			rows = append(rows, keyRow{keys: b.Help().Key, does: b.Help().Desc})
		}
	}
	return rows
}

const helpTitle = "Help"

func (m *Model) toggleHelp() {
	if page, isText := m.page.(*pages.Text); isText && page.Title == helpTitle {
		m.ClosePage()
		return
	}
	tab, rows := m.tabs.Current(), m.keyRows()
	rule := canvas.Say(canvas.Bold, tab.Name()+". ").Add(canvas.Plain, tab.Rule())
	page := &pages.Text{Title: helpTitle, Lines: func(width int) []canvas.Text {
		const keyWidth, longestLine = 15, 100
		width = min(width, longestLine)
		lines := append(rule.Wrap(width), nil)
		for _, row := range rows {
			keys := canvas.Say(canvas.Accent, row.keys).Wrap(keyWidth - 2)
			does := canvas.Say(canvas.Plain, row.does).Wrap(width - keyWidth)
			lines = append(lines, canvas.SideBySide(keys, keyWidth, does)...)
		}
		return lines
	}}
	page.Open(m)
}
