package tracker

import (
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

// Odds are the chances of a roll before the dice fall.
type Odds struct {
	Critical odds.Fraction `json:"critical"`
	Success  odds.Fraction `json:"success"`
	Partial  odds.Fraction `json:"partial"`
	Bad      odds.Fraction `json:"bad"`
	// Trauma is the chance that the roll's own cost gives the roller trauma.
	Trauma odds.Fraction `json:"trauma"`
	// MeanCost counts each cost in full, whatever stress there is to clear.
	MeanCost odds.Fraction `json:"mean_cost"`
	// TraumaIfResisted adds, for an action, resisting any consequence once.
	TraumaIfResisted odds.Fraction `json:"trauma_if_resisted,omitzero"`
	Overindulge      odds.Fraction `json:"overindulge,omitzero"`
	// Cost is the chance of each cost, where the dice decide it.
	Cost map[Stress]odds.Fraction `json:"cost,omitempty"`
}

// Of returns the chance of an outcome.
func (o Odds) Of(outcome roller.Outcome) odds.Fraction {
	return [...]odds.Fraction{o.Critical, o.Success, o.Partial, o.Bad}[slices.Index(roller.Outcomes(), outcome)]
}

// FourPlus returns the chance of a partial success or better.
func (o Odds) FourPlus() odds.Fraction { return o.Bad.Complement() }

// SixPlus returns the chance of a full success or a critical.
func (o Odds) SixPlus() odds.Fraction { return o.Success.Add(o.Critical) }

// Preview is all that is known of a move before the dice fall.
type Preview struct {
	Setup
	Kind  Kind
	Sheet Character
	Odds  Odds
	// UpFront is what an action will cost the roller, then any helper.
	UpFront []Mark
	// Perils are the costs that would bring trauma or overindulgence.
	Perils []Stress
}

// Preview works out a move's odds by resolving every result that it could have.
func (c Campaign) Preview(move Move) (Preview, error) {
	p, err := move.plan(c)
	if err != nil {
		return Preview{}, err
	}
	return p.preview(c.Game.track(p.sheet)), nil
}

// Pool returns just the pool that a move would roll.
func (c Campaign) Pool(move Move) (roller.Pool, error) {
	p, err := move.plan(c)
	if err != nil {
		return 0, err
	}
	return p.Pool(), nil
}

func (p plan) preview(t track) Preview {
	results := p.results()
	outcomes := odds.Map(results, func(r result) roller.Outcome { return r.best.Outcome() })
	resolved := odds.Map(results, func(r result) resolution { return p.resolve(t.stress, r) })
	costs := odds.Map(resolved, func(r resolution) Stress { return r.cost })
	o := Odds{
		Critical: outcomes.Of(roller.Critical),
		Success:  outcomes.Of(roller.Success),
		Partial:  outcomes.Of(roller.Partial),
		Bad:      outcomes.Of(roller.Bad),
		Trauma:   costs.Chance(func(cost Stress) bool { return t.pay(cost).Trauma }),
		MeanCost: odds.Mean(costs),

		Overindulge: resolved.Chance(func(r resolution) bool { return r.overindulged }),
	}
	var perils []Stress
	switch p.kind {
	case ActionRoll:
		o.TraumaIfResisted = p.step(t, results)(t.stress).Of(traumatized)
	case ResistRoll, GroupRoll, ViceRoll:
		o.Cost = map[Stress]odds.Fraction{}
		for _, r := range resolved.Values() {
			o.Cost[r.cost] = costs.Of(r.cost)
			if r.overindulged || t.pay(r.cost).Trauma {
				perils = append(perils, r.cost)
			}
		}
	}
	return Preview{p.Setup, p.kind, p.sheet, o, p.upFront, perils}
}

// traumatized stands for the stress of a character who has taken trauma.
const traumatized Stress = -1

// step returns where one roll takes the roller's stress: pay, roll, and resist
// any consequence. Nothing leads back out of trauma.
func (p plan) step(t track, results odds.Dist[result]) func(Stress) odds.Dist[Stress] {
	type paid struct {
		stress      Stress
		consequence bool
	}
	var resist func(Stress) odds.Dist[Stress]
	if p.resist != nil {
		resist = p.resist.step(t, p.resist.results())
	}
	return func(stress Stress) odds.Dist[Stress] {
		if stress == traumatized {
			return odds.Uniform(traumatized)
		}
		rolled := odds.Map(results, func(r result) paid {
			mark := track{stress, t.boxes, t.rule}.pay(p.resolve(stress, r).cost)
			if mark.Trauma {
				return paid{stress: traumatized}
			}
			return paid{mark.After, resist != nil && HasConsequence(r.best.Outcome())}
		})
		if resist == nil {
			return odds.Map(rolled, func(r paid) Stress { return r.stress })
		}
		return odds.Then(rolled, func(r paid) odds.Dist[Stress] {
			if r.consequence {
				return resist(r.stress)
			}
			return odds.Uniform(r.stress)
		})
	}
}

// Option is one way to find extra dice for an action.
type Option struct {
	// Name is plain, push, bargain, assist, push+assist or bargain+assist.
	Name string
	Preview
}

// Options previews an action with each choice of push, bargain and assist,
// and all else as it is. One that the rules refuse is left out.
func (c Campaign) Options(a Action) []Option {
	var options []Option
	chosen, severe := a.Boosts, slices.Contains(a.Harm, Severe)
	for _, way := range []struct {
		name                  string
		push, bargain, assist bool
	}{
		{"plain", false, false, false},
		{"push", true, false, false},
		{"bargain", false, true, false},
		{"assist", false, false, true},
		{"push+assist", true, false, true},
		{"bargain+assist", false, true, true},
	} {
		a.Boosts = Boosts{Push: way.push, Bargain: way.bargain, Assist: way.assist, PushEffect: chosen.PushEffect}
		// Help makes a push to act needless, unless the player has chosen both.
		a.PushToAct = severe && (!way.assist || chosen.PushToAct && (chosen.Assist || chosen.Helper != ""))
		if preview, err := c.Preview(a); err == nil {
			options = append(options, Option{way.name, preview})
		}
	}
	return options
}

// Suppose returns the campaign as it would be if a character had this much
// stress and this many boxes.
func (c Campaign) Suppose(who Name, stress, boxes Stress) (Campaign, error) {
	ch, err := c.Character(who)
	if err != nil {
		return c, err
	}
	ch.Stress, ch.StressBoxes = stress, boxes
	c.put(ch)
	return c, ch.validate(c.Game)
}

// MostStress returns the highest stress that so many boxes hold without trauma.
func (g Game) MostStress(boxes Stress) Stress { return track{boxes: boxes, rule: g.TraumaOn}.most() }
