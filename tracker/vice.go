package tracker

import (
	"cmp"
	"slices"

	"github.com/fitd-cli/fitd/roller"
)

// Vice is a roll to indulge a vice.
type Vice struct {
	Who Name
	// Pool is nil for the character's lowest attribute.
	Pool  *roller.Pool
	Bonus int
}

func (v Vice) plan(c Campaign) (plan, error) {
	sheet, err := c.player(v.Who)
	if err != nil {
		return plan{}, err
	}
	lowest := slices.MinFunc(c.Game.Attributes, func(a, b Attribute) int {
		return cmp.Compare(sheet.Attribute(a), sheet.Attribute(b))
	})
	base := Base{lowest.Name, roller.Pool(sheet.Attribute(lowest))}
	if v.Pool != nil {
		base = Base{Pool: *v.Pool}
	}
	p := newPlan(ViceRoll, sheet, base)
	p.resolve = func(stress Stress, r result) resolution {
		cleared := Stress(r.best.Face())
		return resolution{cost: -cleared, overindulged: cleared > stress}
	}
	err = p.count(v.Bonus)
	return p, err
}
