package tracker

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
)

// Group is a group action. Who leads it, and rolls Base.
type Group struct {
	Who Name
	Base
	Stakes
	// Bonus is the leader's.
	Bonus int
	With  []Member
	// Synchronized lets 6s on different rolls make a critical.
	Synchronized bool
	// Clock, if named, is ticked by the effect.
	Clock Name
}

// Member follows the leader. Dice is added to a character's rating, and is
// the whole pool of a guest, who has no name.
type Member struct {
	Who  Name
	Dice int
}

func (g Group) plan(c Campaign) (plan, error) {
	p, err := c.planAction(GroupRoll, g.Who, g.Base, g.Stakes)
	if err != nil {
		return plan{}, err
	}
	if err := first(within("members of a group", 1+len(g.With), 1, maxMembers), p.count(g.Bonus)); err != nil {
		return plan{}, err
	}
	for _, member := range g.With {
		if err := p.join(c, member); err != nil {
			return plan{}, err
		}
	}
	p.Synchronized = g.Synchronized
	p.resolve = func(_ Stress, r result) resolution { return resolution{cost: Stress(r.failures)} }
	err = p.addClock(c, g.Clock, p.progress)
	return p, err
}

func (p *plan) join(c Campaign, member Member) error {
	if err := within("a member's dice", member.Dice, -maxChange, maxChange); err != nil {
		return err
	}
	if member.Who != "" {
		sheet, err := c.player(member.Who)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(p.Throws, func(t Throw) bool { return t.Who == sheet.Name }) {
			return fmt.Errorf("%s is already in the group", sheet.Name)
		}
		member = Member{sheet.Name, member.Dice + int(sheet.Ratings[p.Trait])}
	}
	pool, err := roller.NewPool(member.Dice)
	p.Throws = append(p.Throws, Throw{Who: member.Who, Pool: pool})
	return err
}
