package ui

import (
	"errors"

	"github.com/fitd-cli/fitd/tracker"
)

// binding is one row of the table that drives dispatch, the footer, the help
// page and docs/keys.md.
type binding struct {
	// keys, spelt as Bubble Tea does, with spaces between. shown replaces them in the help.
	keys, shown string
	help        string
	// hint puts the binding in the footer, while it returns a word or two.
	hint func(*model) string
	// onPages lets the key work while a page covers the tabs.
	onPages bool
	// run is given the key's position in keys. An error says why it cannot act.
	run func(m *model, which int) error
}

func only(run func(*model) error) func(*model, int) error {
	return func(m *model, _ int) error { return run(m) }
}

// sign makes the first key of a pair +1, and the second -1.
func sign(which int) int { return 1 - 2*(which%2) }

// elsewhere is the handler for keys that belong to a field, for when no such field is showing.
func elsewhere(where string) func(*model, int) error {
	return func(*model, int) error { return errors.New("that key works " + where) }
}

func bindings() []binding {
	return []binding{
		{keys: "enter", help: "roll", hint: enterHint, onPages: true, run: only((*model).enter)},
		{keys: "r", help: "resist the consequence of the roll just made", hint: resistHint, run: only((*model).resistLast)},
		{keys: "d", help: "type the faces of real dice instead", hint: diceKeyHint, run: only((*model).askDice)},
		{keys: "tab shift+tab", help: "next, previous kind of roll", hint: always("next"), run: func(m *model, which int) error {
			m.openTab(m.tab + tabID(sign(which)))
			return nil
		}},
		{keys: "down up j k", shown: "↑ ↓ j k", help: "move between fields", onPages: true, run: func(m *model, which int) error { return m.move(sign(which)) }},
		{keys: "right left l h", shown: "← → h l", help: "change the value", onPages: true, run: func(m *model, which int) error { return m.change(sign(which)) }},
		{keys: "space", help: "switch or use the field", hint: spaceHint, onPages: true, run: only((*model).useField)},
		{keys: "0 1 2 3 4 5 6 7 8 9", shown: "0-9", help: "set the pool without a sheet", onPages: true, run: (*model).digit},
		{keys: "+ - = _", shown: "+ -", help: "add, drop a die", onPages: true, run: func(m *model, which int) error { return m.addDice(sign(which)) }},
		{keys: "/", help: "pick an action by its letter; next fortune reading", run: elsewhere("on the Action, Group and Fortune tabs")},
		{keys: "o f", help: "next position, next effect", run: elsewhere("on the Action, Group and Clock tabs")},
		{keys: "p e b a", help: "push for a die, push for effect, bargain, assist", run: elsewhere("on the Action tab")},
		{keys: "! @ #", help: "the tab's boxes: harm that applies, armor, skip vice, advantage", run: elsewhere("where a line shows it, such as harm on the Action tab")},
		{keys: "P", help: "push to act despite level 3 harm", run: elsewhere("once level 3 harm is switched on")},
		{keys: "w", help: "choose the clock that the roll ticks", run: elsewhere("for action, group and project rolls, once K has added a clock")},
		{keys: "g", help: "add a guest to a group", run: elsewhere("on the Group tab")},
		{keys: "x", help: "remove the guest, clock, trauma or harm at the cursor", onPages: true, run: only((*model).removeField)},
		{keys: "s S", help: "mark, clear 1 stress", hint: always("stress"), run: func(m *model, which int) error { return m.markStress(tracker.Stress(sign(which))) }},
		{keys: "t", help: "name a trauma, or add one", run: only((*model).askTrauma)},
		{keys: "H", help: "take harm", run: only((*model).askHarm)},
		{keys: "F", help: "flashback", run: only((*model).askFlashback)},
		{keys: "W", help: "restore the crew's armor for a new score", run: only((*model).restoreArmor)},
		{keys: "c C", help: "next, previous character", hint: characterHint, onPages: true, run: func(m *model, which int) error { return m.nextCharacter(sign(which)) }},
		{keys: "A", help: "add a character", onPages: true, run: only((*model).addCharacter)},
		{keys: "E", help: "edit, rename or remove the character", run: only((*model).openSheet)},
		{keys: "K", help: "add, tick and remove clocks", run: only((*model).openClockList)},
		{keys: "n", help: "add a note to the latest entry", onPages: true, run: only((*model).askNote)},
		{keys: "L", help: "open the whole log", run: only((*model).openLog)},
		{keys: "pgdown pgup", help: "scroll the log, or the open page", onPages: true, run: func(m *model, which int) error { return m.turnPage(sign(which)) }},
		{keys: "R", help: "recap the sitting", run: only((*model).openRecap)},
		{keys: "u", help: "undo", hint: always("undo"), onPages: true, run: func(m *model, _ int) error { return m.travel("Undone", m.Store.Undo) }},
		{keys: "ctrl+r", help: "redo", onPages: true, run: func(m *model, _ int) error { return m.travel("Redone", m.Store.Redo) }},
		{keys: "?", help: "all keys, and the rule for this roll", hint: always("help"), onPages: true, run: only((*model).toggleHelp)},
		{keys: "esc", help: "back out", onPages: true, run: only((*model).back)},
		{keys: "q ctrl+c", help: "quit; everything is already saved", onPages: true, run: func(m *model, _ int) error {
			m.quitting = true
			return nil
		}},
	}
}
