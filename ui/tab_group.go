package ui

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
)

// groupDraft is who follows the leader: the crew, unless joins says otherwise.
type groupDraft struct {
	joins        map[tracker.Name]bool
	extra        map[tracker.Name]int
	guests       []roller.Pool
	synchronized bool
}

func groupForm() tab {
	return tab{
		name: "Group", verb: "leads",
		rule: func(tracker.Game) string {
			return "Everyone rolls the same action, and the best roll counts for all. The leader takes 1 stress for each roll " +
				"of 1-3, their own too. 6s on different rolls are a critical only for a Synchronized crew. " +
				"On a member's line, + and - change that member's dice."
		},
		fields:  (*model).groupFields,
		setPool: actionForm().setPool,
		move:    (*model).groupMove,
	}
}

// follows leaves the crew out of a bare pool, for which they have no rating.
func (m *model) follows(who tracker.Name) bool {
	joins, chosen := m.group.joins[who]
	return joins || !chosen && m.action.Trait != ""
}

func (m *model) groupMove() tracker.Move {
	a := m.action
	g := tracker.Group{Who: a.Who, Base: a.Base, Stakes: a.Stakes, Bonus: a.Bonus, Clock: a.Clock, Synchronized: m.group.synchronized}
	for _, ch := range m.teammates() {
		if m.follows(ch.Name) {
			g.With = append(g.With, tracker.Member{Who: ch.Name, Dice: m.group.extra[ch.Name]})
		}
	}
	for _, pool := range m.group.guests {
		g.With = append(g.With, tracker.Member{Dice: int(pool)})
	}
	return g
}

func (m *model) groupFields() []field {
	g := &m.group
	fields := slices.Concat([]field{m.baseField()}, stakesFields(&m.action.Stakes), m.clockField("w", "Ticks", &m.action.Clock))
	for _, ch := range m.teammates() {
		rating := int(ch.Ratings[m.action.Trait])
		fields = append(fields, field{
			label: string(ch.Name), note: fmt.Sprintf("%dd", max(rating+g.extra[ch.Name], 0)), box: true, on: m.follows(ch.Name),
			change: does(func(int) { g.joins[ch.Name] = !m.follows(ch.Name) }),
			add:    does(func(by int) { g.extra[ch.Name] = max(g.extra[ch.Name]+by, -rating) }),
			set:    does(func(n int) { g.extra[ch.Name] = n - rating }),
		})
	}
	for i := range g.guests {
		guest := counter("", "Guest", &g.guests[i], 0, roller.MaxPool)
		guest.note, guest.add, guest.set = "x removes", guest.change, does(func(n int) { g.guests[i] = roller.Pool(n) })
		guest.remove = func() error {
			g.guests = slices.Delete(g.guests, i, i+1)
			return nil
		}
		fields = append(fields, guest)
	}
	next := len(fields)
	return append(fields,
		field{key: "g", label: "Add a guest", press: func() error {
			g.guests, m.cursor[groupTab] = append(g.guests, 1), next
			return nil
		}},
		otherDice(&m.action.Bonus),
		toggle("", "Synchronized", "", &g.synchronized),
	)
}
