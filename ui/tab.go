package ui

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/report"
)

type tabID int

const (
	actionTab tabID = iota
	resistTab
	viceTab
	groupTab
	fortuneTab
	clockTab
	d20Tab
	tablesTab
	tabCount
)

// tab is one kind of roll or question. What does not apply to it is left nil.
type tab struct {
	name string
	// verb follows the character's name in the form's title; without one, title stands alone.
	verb, title string
	rule        func(tracker.Game) string
	fields      func(*model) []field
	setPool     func(*model, roller.Pool)
	// move is the tab's Blades roll. A tab without one may have its own answer.
	move   func(*model) tracker.Move
	answer func(m *model, width, height int) (report.Panel, error)
	// instead is what has been ticked to take the roll's place.
	instead func(*model) (what string, change store.Change)
}

func (id tabID) tab() tab {
	return [tabCount]func() tab{actionForm, resistForm, viceForm, groupForm, fortuneForm, clockForm, d20Form, tablesForm}[id]()
}

func (m *model) openTab(id tabID) {
	if m.returnTo != nil {
		m.resistWith, m.resistBonus = nil, 0 // they were for one consequence
	}
	m.tab, m.returnTo = (id+tabCount)%tabCount, nil
}

// instead returns what enter will do in place of rolling, if anything.
func (m *model) instead() (what string, change store.Change) {
	if instead := m.tab.tab().instead; instead != nil {
		return instead(m)
	}
	return "", nil
}

var errNoRoll = errors.New("this tab rolls nothing: tab goes to the next")

// rollNow rolls the open tab, with the faces typed if there are any.
func (m *model) rollNow(typed string) error {
	if m.tab == d20Tab {
		return m.roll(typed, func(_ *tracker.Campaign, dice tracker.Dice) (tracker.Event, error) {
			return tracker.RollD20(m.check, 1, dice)
		})
	}
	if m.tab.tab().move == nil {
		return errNoRoll
	}
	move := m.tab.tab().move(m)
	var err error
	if _, change := m.instead(); change != nil {
		err = m.save("", change)
	} else {
		err = m.roll(typed, func(c *tracker.Campaign, dice tracker.Dice) (tracker.Event, error) { return c.Roll(move, dice) })
	}
	if err == nil {
		m.clearBoosts()
		m.cursor[m.tab] = 0
		m.resisted()
	}
	return err
}

// askDice prompts for the faces of real dice, and says how many to throw.
func (m *model) askDice() error {
	if what, _ := m.instead(); what != "" {
		return fmt.Errorf("it takes no dice to %s: press enter", what)
	}
	hint := fmt.Sprintf("Throw %dd20 and type what shows.", m.check.Dice())
	if m.tab != d20Tab {
		if m.tab.tab().move == nil {
			return errNoRoll
		}
		preview, err := m.campaign.Preview(m.tab.tab().move(m))
		if err != nil {
			return err
		}
		hint = diceHint(preview.Throws)
	}
	// The sheets may change elsewhere while the dice are being thrown.
	seen := m.campaign
	m.ask("Dice", hint, "", func(text string) error {
		switch {
		case text == "":
			return errors.New("type the faces, or esc to go back")
		case seen.Active != m.campaign.Active:
			return fmt.Errorf("these dice were for %s, but %s was made active elsewhere: esc, then c", seen.Active, m.campaign.Active)
		case !reflect.DeepEqual(seen, m.campaign):
			seen = m.campaign
			return errStale
		}
		return m.rollNow(text)
	})
	return nil
}

func diceHint(throws []tracker.Throw) string {
	if len(throws) == 1 {
		dice := throws[0].Pool.Dice()
		return fmt.Sprintf("Throw %dd6 and type what shows, like %s.", dice, strings.Repeat("642513", 5)[:dice])
	}
	var parts []string
	for _, throw := range throws {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %dd6", throw.Who, throw.Pool.Dice())))
	}
	return "With a slash between players: " + strings.Join(parts, " / ")
}
