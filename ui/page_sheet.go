package ui

import (
	"cmp"
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/report"
)

func (m *model) addCharacter() error {
	m.ask("Name", "Who joins the crew?", "", func(name string) error {
		if err := m.save("", func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCharacter(name) }); err != nil {
			return err
		}
		if err := m.activate(m.campaign.Characters[len(m.campaign.Characters)-1].Name); err != nil {
			return err
		}
		m.chosen = m.action.Trait != "" // a bare pool was only for want of a sheet
		return m.openSheet()
	})
	return nil
}

// openSheet edits the active character. Each change is saved as it is made.
func (m *model) openSheet() error {
	p := &formPage{
		title: func() string { return string(m.campaign.Active) + "'s sheet" },
		hint:  "0-5 rate and go on  arrows move, change  x remove",
	}
	p.groups = func() []group {
		ch := m.sheet()
		groups := m.actionGroups(func(action tracker.Trait, f *field) {
			rate := m.settingField(tracker.Setting{Field: tracker.RatingField, Trait: action, Value: int(ch.Ratings[action])})
			f.change, f.set = rate.change, func(n int) error {
				err := rate.set(n)
				if err == nil && p.cursor+1 < len(m.campaign.Game.Actions()) {
					p.cursor++
				}
				return err
			}
		})
		resist := group{heading: "Extra resistance dice"}
		for _, attribute := range m.campaign.Game.AttributeNames() {
			f := m.settingField(tracker.Setting{Field: tracker.ResistDiceField, Trait: attribute, Value: ch.ResistDice[attribute]})
			f.label = string(attribute)
			resist.fields = append(resist.fields, f)
		}
		return append(groups, m.characterGroup(ch), resist, m.burdenGroup(ch))
	}
	m.page = p
	return nil
}

// settingField edits the number that now holds.
func (m *model) settingField(now tracker.Setting) field {
	who := m.campaign.Active
	set := func(n int) error {
		if n == now.Value {
			return nil
		}
		return m.save("", func(c *tracker.Campaign) (tracker.Event, error) {
			return c.SetCharacter(who, tracker.Setting{Field: now.Field, Trait: now.Trait, Value: n})
		})
	}
	return field{label: report.Title(report.SettingName(now)), value: fmt.Sprint(now.Value), set: set, change: func(by int) error { return set(now.Value + by) }}
}

func (m *model) characterGroup(ch tracker.Character) group {
	rename := func() error {
		m.ask("Name", "A new name for "+string(ch.Name)+".", string(ch.Name), func(name string) error {
			err := m.save("", func(c *tracker.Campaign) (tracker.Event, error) { return c.RenameCharacter(ch.Name, name) })
			if err != nil || m.As == "" {
				return err
			}
			renamed, err := tracker.ParseName(name)
			return cmp.Or(err, m.activate(renamed))
		})
		return nil
	}
	remove := func() error {
		err := m.save("", func(c *tracker.Campaign) (tracker.Event, error) { return c.RemoveCharacter(ch.Name) })
		if err == nil {
			m.page, m.flash = nil, string(ch.Name)+" is removed. u brings them back."
		}
		return err
	}
	return group{"Character", []field{
		m.settingField(tracker.Setting{Field: tracker.StressBoxesField, Value: int(ch.StressBoxes)}),
		m.settingField(tracker.Setting{Field: tracker.TraumaLimitField, Value: ch.TraumaLimit}),
		{label: "Rename", press: rename},
		{label: "Remove", press: remove, remove: remove},
	}}
}

func (m *model) burdenGroup(ch tracker.Character) group {
	g := group{heading: "Trauma and harm"}
	add := func(label string, remove func(*tracker.Campaign) (tracker.Event, error)) {
		g.fields = append(g.fields, field{label: label, remove: func() error { return m.save("", remove) }})
	}
	for _, condition := range ch.Traumas {
		add(string(cmp.Or(condition, "Unnamed trauma")), func(c *tracker.Campaign) (tracker.Event, error) { return c.RemoveTrauma(ch.Name, condition) })
	}
	for _, harm := range ch.Harm {
		add(fmt.Sprint(harm.Level, " ", harm.Text), func(c *tracker.Campaign) (tracker.Event, error) { return c.RemoveHarm(ch.Name, harm.Level, harm.Text) })
	}
	g.fields = append(g.fields,
		field{key: "t", label: "Add a trauma", press: func() error { return m.askTraumaOf(ch) }},
		field{key: "H", label: "Add harm", press: m.askHarm},
	)
	return g
}
