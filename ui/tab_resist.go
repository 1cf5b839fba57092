package ui

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/tracker/store"
	"github.com/fitd-cli/fitd/ui/report"
)

func resistForm() tab {
	return tab{
		name: "Resist", verb: "resists",
		rule: func(g tracker.Game) string {
			trauma := "Marking the last box"
			if g.TraumaOn == tracker.Overflow {
				trauma = "Going past the last box"
			}
			cost := g.ResistCost
			return fmt.Sprintf("Resisting always works; the dice set its price in stress. From a 6 down to a 1 it costs %d, %d, %d, %d, %d, %d, "+
				"and a critical %d (below 0 clears stress). %s is a trauma, and clears your stress. Armor is spent instead of rolling.",
				cost[6], cost[5], cost[4], cost[3], cost[2], cost[1], cost[roller.Sixes], trauma)
		},
		fields:  (*model).resistFields,
		setPool: func(m *model, pool roller.Pool) { m.resistWith, m.resistBonus = &tracker.Base{Pool: pool}, 0 },
		move:    func(m *model) tracker.Move { return m.resistMove() },
		instead: func(m *model) (string, store.Change) {
			if m.armor == "" {
				return "", nil
			}
			return "spend armor", func(c *tracker.Campaign) (tracker.Event, error) { return c.SpendArmor(m.campaign.Active, m.armor) }
		},
	}
}

func (m *model) resistMove() tracker.Resist {
	r := tracker.Resist{Who: m.campaign.Active, Base: m.actionResist(), Bonus: m.resistBonus}
	if m.resistWith != nil {
		r.Base = *m.resistWith
	}
	return r
}

func (m *model) attributeField(label string, now tracker.Base, choose **tracker.Base) field {
	f := field{label: label, value: now.Pool.String()}
	if pool, err := m.campaign.Pool(tracker.Resist{Who: m.campaign.Active, Base: now}); now.Trait != "" && err == nil {
		f.value = fmt.Sprint(now.Trait, " ", pool)
	} else if now.Trait != "" {
		f.value = string(now.Trait) // the odds panel says why it cannot be rolled
	}
	f.change = does(func(by int) {
		*choose = &tracker.Base{Trait: cycle(append(m.campaign.Game.AttributeNames(), ""), now.Trait, by), Pool: now.Pool}
	})
	f.set = does(func(n int) { *choose = &tracker.Base{Pool: roller.Pool(n)} })
	return f
}

func (m *model) resistFields() []field {
	fields := []field{m.attributeField("Attribute", m.resistMove().Base, &m.resistWith), otherDice(&m.resistBonus)}
	for i, box := range tracker.Armors() {
		f := field{key: boxKeys[i], label: report.Title(report.ArmorName(box)), note: "no roll", box: true, on: m.armor == box}
		f.change = does(func(int) {
			if m.armor = box; f.on {
				m.armor = ""
			}
		})
		if slices.Contains(m.sheet().SpentArmor, box) {
			f.note, f.change = "spent", func(int) error { return errors.New("that box is spent: W restores armor for a new score") }
		}
		fields = append(fields, f)
	}
	return append(fields, field{key: "W", label: "Restore the crew's armor", press: m.restoreArmor})
}

func (m *model) restoreArmor() error {
	if !slices.ContainsFunc(m.campaign.Characters, func(ch tracker.Character) bool { return len(ch.SpentArmor) > 0 }) {
		return errors.New("nobody has spent any armor")
	}
	return m.save("", (*tracker.Campaign).RestoreCrewArmor)
}

// consequence finds the latest action or group roll, if it left something to resist.
func (m *model) consequence() (tracker.Entry, error) {
	for _, e := range slices.Backward(m.log) {
		if e.Undone || e.Kind != tracker.ActionRoll && e.Kind != tracker.GroupRoll {
			continue
		}
		if m.As != "" && !slices.ContainsFunc(e.Roll.Throws, func(t tracker.Throw) bool { return t.Who == m.campaign.Active }) {
			continue // another player's, from another screen
		}
		if !tracker.HasConsequence(e.Roll.Outcome) {
			return e, errors.New("the last action had no consequence: tab opens Resist anyway")
		}
		return e, nil
	}
	return tracker.Entry{}, errors.New("there is no action to resist yet: tab opens Resist anyway")
}

// resistLast readies a resistance roll against the roll just made.
func (m *model) resistLast() error {
	e, err := m.consequence()
	if err != nil {
		return err
	}
	with := e.Roll.ResistWith
	if e.Kind == tracker.GroupRoll {
		// Any member may resist, so the active character stays.
		with = m.campaign.Game.ResistWith(tracker.Action{Base: tracker.Base{Trait: e.Roll.Trait}})
	} else if e.Who != m.campaign.Active && slices.Contains(m.campaign.Names(), e.Who) {
		if err := m.activate(e.Who); err != nil {
			return err
		}
		m.flash = fmt.Sprintf("%s made that roll. c lets a teammate resist for them.", e.Who)
	}
	if m.tab != resistTab {
		m.tab, m.returnTo = resistTab, new(m.tab)
	}
	m.resistWith, m.resistBonus, m.cursor[resistTab] = &with, 0, 0
	return nil
}

// resisted goes back to where r was pressed, so a second enter is no second resist.
func (m *model) resisted() {
	if m.returnTo != nil {
		m.openTab(*m.returnTo)
	}
}
