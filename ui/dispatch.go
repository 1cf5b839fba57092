package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/report"
)

func (m *model) press(key tea.KeyPressMsg) tea.Cmd {
	name := key.String()
	switch {
	case m.tooSmall():
		// Nothing is rolled or marked unseen.
		m.quitting = name == "q" || name == "ctrl+c"
	case m.prompt != nil:
		return m.pressInPrompt(key)
	default:
		if err := m.dispatch(name); err != nil {
			m.flash = m.complaint(err)
		}
	}
	return nil
}

// dispatch gives a key to the field that shows it, or else to its binding.
func (m *model) dispatch(key string) error {
	fields, _ := m.form()
	if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 && key != "+" {
		return fields[i].use()
	}
	if p, open := m.page.(*formPage); open && p.menu && len(key) == 1 && key != "/" {
		return fmt.Errorf("no action is on %s: arrows and enter work too", key)
	}
	for _, b := range bindings() {
		switch which := slices.Index(strings.Fields(b.keys), key); {
		case which < 0:
		case m.page != nil && !b.onPages:
			return errors.New("that key works on the main screen: esc goes back")
		default:
			return b.run(m, which)
		}
	}
	return fmt.Errorf("no key %s: ? lists them all", key)
}

// complaint words an error for the bottom line. A failed save has its own place.
func (m *model) complaint(err error) string {
	if _, failed := errors.AsType[*store.Failure](err); failed && m.unsaved != "" {
		return ""
	}
	if errors.Is(err, tracker.ErrNeedsHelp) {
		err = fmt.Errorf("%w: a, or capital P", err)
	}
	return report.Title(tracker.Printable(err.Error()))
}

// form returns the fields that the keys act on, and their cursor.
func (m *model) form() ([]field, *int) {
	switch p := m.page.(type) {
	case nil:
		return m.tab.tab().fields(m), &m.cursor[m.tab]
	case *formPage:
		return p.fields(), &p.cursor
	default:
		return nil, new(int)
	}
}

// focused returns the field at the cursor: one that does nothing, if there is none.
func (m *model) focused() field {
	fields, cursor := m.form()
	if len(fields) == 0 {
		return field{label: "This page"}
	}
	return fields[min(*cursor, len(fields)-1)]
}

func (m *model) focus(key string) {
	fields, cursor := m.form()
	*cursor = max(slices.IndexFunc(fields, func(f field) bool { return f.key == key }), 0)
}

func (m *model) enter() error {
	switch f := m.focused(); {
	case f.button():
		return f.press()
	case m.page == nil:
		return m.rollNow("")
	default:
		return m.back()
	}
}

func (m *model) back() error {
	switch {
	case m.page != nil:
		m.page, m.depth = nil, logDepth
	case m.returnTo != nil:
		m.resisted()
	default:
		m.openTab(actionTab)
	}
	return nil
}

func (m *model) move(by int) error {
	switch fields, cursor := m.form(); {
	case m.page != nil:
		m.page.move(m, by)
	case m.tab == tablesTab:
		m.tables.scroll += by
	default:
		*cursor = step(*cursor, by, len(fields))
	}
	return nil
}

func (m *model) turnPage(by int) error {
	if m.page == nil {
		return m.openLog()
	}
	return m.move(by * m.height / 2)
}

func (m *model) change(by int) error {
	switch f := m.focused(); {
	case f.change != nil:
		return f.change(by)
	case m.page == nil && m.tab == tablesTab:
		m.tables.first, m.tables.scroll = m.tables.first+by, 0
		return nil
	case m.page != nil:
		return m.move(by)
	default:
		return errors.New("space uses this line")
	}
}

func (m *model) useField() error { return m.focused().use() }

func (m *model) removeField() error {
	if f := m.focused(); f.remove != nil {
		return f.remove()
	}
	return errors.New("nothing here to remove: E opens the sheet, K the clocks")
}

func (m *model) digit(n int) error {
	switch f, setPool := m.focused(), m.tab.tab().setPool; {
	case f.set != nil:
		return f.set(n)
	case m.page != nil || setPool == nil:
		return errors.New("there is no pool to set here: the arrows change a value")
	default:
		setPool(m, roller.Pool(n))
		return nil
	}
}

func (m *model) addDice(by int) error {
	if f := m.focused(); f.add != nil {
		return f.add(by)
	}
	fields, _ := m.form()
	if i := slices.IndexFunc(fields, func(f field) bool { return f.key == "+" }); i >= 0 {
		return fields[i].change(by)
	}
	return m.change(by)
}
