package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/cols"
	"github.com/fitd-cli/fitd/ui/report"
)

func actionForm() tab {
	return tab{
		name: "Action", verb: "rolls",
		rule: func(g tracker.Game) string {
			return fmt.Sprintf("Roll your rating and read the highest die: 6 succeeds, two 6s are a critical, 4/5 has a consequence, "+
				"1-3 is bad. With no dice, roll two and read the lower. A push costs %d stress, an assist costs the helper 1, and a "+
				"bargain takes the place of the push die. \"Trauma, resist\" is the chance of trauma if you pay, roll, and then "+
				"resist any consequence.", g.PushCost)
		},
		fields:  (*model).actionFields,
		setPool: func(m *model, pool roller.Pool) { m.setBase(tracker.Base{Pool: pool}) },
		move:    func(m *model) tracker.Move { return m.actionMove() },
	}
}

func (m *model) actionMove() tracker.Action {
	a := m.action
	if a.Assist {
		a.Helper = m.helper
	}
	return a
}

func (m *model) setBase(base tracker.Base) {
	if base.Trait != "" {
		base.Pool = m.action.Pool // to come back to
	}
	m.action.Base, m.action.Bonus, m.action.ResistWith, m.chosen = base, 0, nil, true
	m.resistWith = nil
}

func (m *model) baseField() field {
	f := field{key: "/", label: "Action", value: m.action.Pool.String(), press: m.openActions}
	if m.action.Trait != "" {
		f.value = string(m.action.Trait) + " " + m.theme.Rating(m.sheet().Ratings[m.action.Trait])
	}
	f.change = does(func(by int) {
		m.setBase(tracker.Base{Trait: cycle(append(m.campaign.Game.Actions(), ""), m.action.Trait, by), Pool: m.action.Pool})
	})
	return f
}

func (m *model) actionFields() []field {
	a := &m.action
	cost := fmt.Sprint(m.campaign.Game.PushCost, " stress")
	push, bargain := toggle("p", "Push for +1d", cost, &a.Push), toggle("b", "Devil's bargain", "+1d", &a.Bargain)
	push.change, bargain.change = m.eitherDie(&a.Push, &a.Bargain), m.eitherDie(&a.Bargain, &a.Push)
	return slices.Concat(
		[]field{m.baseField()},
		stakesFields(&a.Stakes),
		m.clockField("w", "Ticks", &a.Clock),
		m.harmFields(cost),
		[]field{
			push, toggle("e", "Push for effect", cost, &a.PushEffect), bargain, m.assistField(),
			otherDice(&a.Bonus),
			m.attributeField("Resist with", m.actionResist(), &a.ResistWith),
		},
	)
}

// eitherDie switches the push die or the bargain die, which exclude each other.
func (m *model) eitherDie(this, other *bool) func(int) error {
	return does(func(int) {
		if *this = !*this; *this && *other {
			*other, m.flash = false, "The extra die comes from a push or a bargain, not both."
		}
	})
}

func (m *model) assistField() field {
	f := field{key: "a", label: "Assist", box: true, on: m.action.Assist, note: "+1d"}
	helpers := m.helpers()
	if m.helper != "" {
		f.note = cols.Clip(string(m.helper), 8) + ", 1 stress"
	} else if len(helpers) > 1 {
		f.note = "from outside"
	}
	f.press = func() error {
		if m.action.Assist = !m.action.Assist; m.action.Assist && len(helpers) > 1 {
			m.focus("a")
			m.flash = "Left and right choose who helps."
		}
		return nil
	}
	f.change = does(func(by int) {
		if m.action.Assist {
			m.helper, m.helperChosen = cycle(helpers, m.helper, by), true
		}
		m.action.Assist = !m.action.Assist || len(helpers) > 1
	})
	return f
}

// boxKeys are shift with 1, 2 and 3 on most keyboards.
var boxKeys = []string{"!", "@", "#"}

func (m *model) harmFields(pushCost string) []field {
	var fields []field
	for level := tracker.Lesser; level <= tracker.Severe; level++ {
		var harms []string
		for _, harm := range m.sheet().HarmAt(level) {
			harms = append(harms, string(harm))
		}
		if harms == nil {
			continue
		}
		at := slices.Index(m.action.Harm, level)
		fields = append(fields, field{
			key: boxKeys[level-1], label: cols.Clip(strings.Join(harms, ", "), 13), note: report.HarmPenalty(level), box: true, on: at >= 0,
			change: does(func(int) {
				if at >= 0 {
					m.action.Harm = slices.Delete(m.action.Harm, at, at+1)
				} else {
					m.action.Harm = append(m.action.Harm, level)
				}
			}),
		})
	}
	if slices.Contains(m.action.Harm, tracker.Severe) {
		fields = append(fields, toggle("P", "Push to act", pushCost, &m.action.PushToAct))
	}
	return fields
}

// actionResist returns what the drafted action would be resisted with.
func (m *model) actionResist() tracker.Base {
	return m.campaign.Game.ResistWith(m.action)
}
