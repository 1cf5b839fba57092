package screen

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/pages"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/panels"
)

// press gives a key to the pane, or else to the screen.
func (m *Model) press(key pane.Key) error {
	if binding, found := pane.Find(m.bindings(), key); found {
		return binding.Run()
	}
	if _, found := pane.Find(m.tableKeys(), key); found {
		return errors.New("that key works on the main screen: esc goes back")
	}
	if game := &m.table.Campaign.Game; game.NoPush && (key == "p" || key == "e") {
		return fmt.Errorf("in %s a push buys nothing before the dice: r follows the roll", game.Name)
	}
	for _, row := range paneKeys() {
		if slices.Contains(strings.Fields(row.keys), string(key)) && row.where != "" {
			return errors.New("that key works " + m.table.Words().Say(row.where))
		}
	}
	return fmt.Errorf("no key %s: ? lists them all, and : finds a command by name", key)
}

// bindings lists the keys that work now. The first for a key is the one that counts.
func (m *Model) bindings() []pane.Binding {
	if m.page != nil {
		return append(m.page.Bindings(), m.everywhereKeys()...)
	}
	return slices.Concat(m.tabs.Current().Bindings(), m.tableKeys(), m.everywhereKeys())
}

// tableKeys work on every tab, but not on a page.
func (m *Model) tableKeys() []pane.Binding {
	on := func(run func(pane.Screen) error) func() error { return func() error { return run(m) } }
	say, resistHint := m.table.Words().Say, ""
	e, err := m.tabs.LastConsequence()
	if err == nil && e.ID == m.table.Log[len(m.table.Log)-1].ID && !m.tabs.IsFacing() {
		resistHint = "consequence"
		if e.Roll.Parts != nil {
			resistHint = say("resist")
		}
	}
	return m.atHostedTable([]pane.Binding{
		pane.Bind(say("Resist or take the consequence of the last roll"), m.tabs.FaceConsequence, "r").
			WithHint(resistHint),
		pane.Bind("Next tab", pane.Always(func() { m.tabs.Step(+1) }), "tab"),
		pane.Bind("Previous tab", pane.Always(func() { m.tabs.Step(-1) }), "shift+tab"),
		pane.Bind(say("What if: try 1 more stress in the odds"), func() error { return m.whatIf(+1) }, "i"),
		pane.Bind("What if: try 1 less", func() error { return m.whatIf(-1) }, "I"),
		pane.Bind(say("Mark 1 stress"), func() error { return pages.MarkStress(m, +1) }, "s").WithHint(say("stress")),
		pane.Bind(say("Clear 1 stress"), func() error { return pages.MarkStress(m, -1) }, "S"),
		pane.Bind(say("Name a trauma, or add one"), func() error {
			ch, _ := pages.WithUnnamedTrauma(&m.table)
			return pages.AskTrauma(m, ch)
		}, "t"),
		pane.Bind("Take harm", func() error { return pages.AskHarm(m, m.table.Character) }, "H"),
		pane.Bind("Flashback", on(pages.AskFlashback), "F"),
		pane.Bind("Restore the crew's armor", on(pages.RestoreArmor), "W"),
		pane.Bind("Edit, rename or remove the character", pane.Always(func() {
			m.Open(pages.NewSheet(m, m.table.Character.ID))
		}), "E"),
		pane.Bind("Add a special ability", func() error { return pages.AskAbility(m, m.table.Character) }, "B"),
		pane.Bind("Counters: the crew's, and XP", on(pages.OpenCounters), "N"),
		pane.Bind("Add, tick and remove clocks", func() error { return m.tabs.OpenClocks(0) }, "K"),
		pane.Bind("Open the whole log", on(pages.OpenLog), "L", "pgup", "pgdown"),
		pane.Bind("Recap the sitting", on(pages.OpenRecap), "R"),
		pane.Bind("Campaigns: start one, switch, check or repair", func() error {
			return pages.AskCampaign(m, m.options.Now)
		}, "M"),
	})
}

// everywhereKeys work on the pages too.
func (m *Model) everywhereKeys() []pane.Binding {
	characterHint, backHint := "", ""
	if len(m.table.Campaign.Characters) > 1 && m.page == nil && !m.options.Seat.IsGuest() {
		characterHint = "character"
	}
	if m.page != nil || m.tabs.IsVisiting() || m.table.WhatIf != nil {
		backHint = "back"
	}
	return m.atHostedTable([]pane.Binding{
		pane.Bind("Back out", pane.Always(m.back), "esc").WithHint(backHint),
		pane.Bind("Next character", func() error { return pages.NextCharacter(m, +1, nil) }, "c").
			WithHint(characterHint),
		pane.Bind("Previous character", func() error { return pages.NextCharacter(m, -1, nil) }, "C"),
		pane.Bind("Add a character", func() error { return pages.AskNewCharacter(m, m.tabs.SheetAdded) }, "A"),
		pane.Bind("Add a note to the latest entry", m.noteLatest, "n"),
		pane.Bind("Copy the latest roll, or the open recap, for chat", m.copyLatestRoll, "y"),
		pane.Bind("Undo", func() error { return m.step("an undo", "Undone", (*live.Seat).Undo) }, "u").WithHint("undo"),
		pane.Bind("Redo", func() error { return m.step("a redo", "Redone", (*live.Seat).Redo) }, "ctrl+r"),
		pane.Bind("Suspend, until the shell's fg", m.suspend, "ctrl+z"),
		pane.Bind("Quit; everything is already saved", pane.Always(func() { m.quitting = true }), "q", "ctrl+c"),
		pane.Bind("Find any command by its name", pane.Always(m.openFinder), ":").WithHint("find"),
		pane.Bind("Help: every key, and the rule for this roll", pane.Always(m.toggleHelp), "?").WithHint("help"),
	})
}

func (m *Model) back() {
	switch {
	case m.page != nil:
		m.ClosePage()
	case m.table.WhatIf != nil:
		m.table.WhatIf = nil
	default:
		m.tabs.Back()
	}
}

// whatIf tries another stress level, going round the track.
func (m *Model) whatIf(by tracker.Stress) error {
	ch := m.table.Character
	levels, level := m.table.Campaign.Game.MostStress(ch.StressBoxes)+1, ch.Stress
	if m.table.WhatIf != nil {
		level = *m.table.WhatIf
	}
	m.table.WhatIf = new((level + by + levels) % levels)
	if *m.table.WhatIf == ch.Stress {
		m.table.WhatIf = nil
	}
	return nil
}

func (m *Model) noteLatest() error {
	if len(m.table.Log) == 0 {
		return errors.New("there is nothing to add a note to yet")
	}
	return pages.AskNote(m, m.table.Log[len(m.table.Log)-1], nil)
}

func (m *Model) copyLatestRoll() error {
	e, found := m.table.Latest(panels.IsRoll)
	if !found {
		return errors.New("there is no roll to copy yet")
	}
	m.Copy("the latest roll", panels.ForChat(e))
	return nil
}

// openFinder offers every command: those with a key that works now, and those that have none.
func (m *Model) openFinder() {
	m.ClosePage()
	var choices []pane.Choice
	var taken []string
	for _, b := range m.bindings() {
		choice := pane.Choice{Label: b.Help().Desc, Key: b.Keys()[0], Run: b.Run}
		if slices.Contains(taken, choice.Key) {
			choice.Key = "" // this tab has another use for it
		}
		if taken = append(taken, b.Keys()...); choice.Label != "" && choice.Key != ":" && choice.Key != "esc" {
			choices = append(choices, choice)
		}
	}
	choices = slices.Concat(choices, m.tabs.Commands(), pages.CounterCommands(m))
	for _, ch := range m.table.Campaign.Characters {
		if ch.ID != m.table.Character.ID && !m.table.IsGuest {
			switchTo := func() error { return m.Switch(ch.ID, nil) }
			choices = append(choices, pane.Choice{Label: "Switch to " + string(ch.Name), Run: switchTo})
		}
	}
	if !m.options.Seat.IsGuest() {
		askNew := func() error { return pages.AskNewCampaign(m) }
		choices = append(choices, pane.Choice{Label: "New campaign", Run: askNew})
		choices = append(choices, pages.FileCommands(m, m.options.Now)...)
	}
	m.Ask(pane.Prompt{Label: "Find", Choices: choices})
}
