package tracker

import "github.com/fitd-cli/fitd/roller"

// Resist is a resistance roll, with an attribute or a bare pool.
type Resist struct {
	Who Name
	Base
	Bonus int
}

func (r Resist) plan(c Campaign) (plan, error) {
	sheet, err := c.player(r.Who)
	if err != nil {
		return plan{}, err
	}
	if r.Trait != "" {
		attribute, err := c.Game.attribute(r.Trait)
		if err != nil {
			return plan{}, err
		}
		r.Base = Base{attribute.Name, roller.Pool(sheet.Attribute(attribute))}
	}
	p := newPlan(ResistRoll, sheet, r.Base)
	p.from("ability", sheet.ResistDice[r.Trait])
	p.resolve = func(_ Stress, rolled result) resolution { return resolution{cost: c.Game.ResistCost[rolled.best]} }
	err = p.count(r.Bonus)
	return p, err
}
