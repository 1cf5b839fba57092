package tracker

import "github.com/fitd-cli/fitd/odds"

// toll is what one result of a roll takes from the roller.
type toll struct {
	// cost counts each payment in full, and stress is what is marked afterwards.
	cost, stress         Stress
	trauma, overindulged bool
}

// toll reads a result's edits, as they would fall on a roller with so much stress.
func (p *plan) toll(stress Stress, r result) toll {
	t, track := toll{stress: stress}, p.campaign.Game.track(p.sheet)
	t.add(p.certain, p.sheet.Name, track)
	t.add(p.resolve(t.stress, r), p.sheet.Name, track)
	return t
}

func (t *toll) add(edits []edit, who Name, track track) {
	for _, e := range edits {
		switch e := e.(type) {
		case payStress:
			if e.who == who {
				mark := track.at(t.stress).pay(e.cost)
				t.cost, t.stress, t.trauma = t.cost+e.cost, mark.After, t.trauma || mark.Trauma
			}
		case takeTrauma:
			t.trauma = t.trauma || e.who == who
		case overindulge:
			t.overindulged = true
		}
	}
}

// traumatized stands for the stress of a character who has taken trauma.
const traumatized Stress = -1

// stressStep returns where one roll takes the roller's stress: pay, roll, and
// resist any consequence. Nothing leads back out of trauma.
func (p *plan) stressStep(results odds.Dist[result]) func(Stress) odds.Dist[Stress] {
	type rolled struct {
		stress  Stress
		resists bool
	}
	var resist func(Stress) odds.Dist[Stress]
	if p.resist != nil {
		resist = p.resist.stressStep(p.resist.dice().results())
	}
	return func(stress Stress) odds.Dist[Stress] {
		if stress == traumatized {
			return odds.Uniform(traumatized)
		}
		after := odds.Map(results, func(r result) rolled {
			t := p.toll(stress, r)
			if t.trauma {
				return rolled{stress: traumatized}
			}
			return rolled{t.stress, resist != nil && p.leavesConsequence(r)}
		})
		if resist == nil {
			return odds.Map(after, func(r rolled) Stress { return r.stress })
		}
		return odds.Then(after, func(r rolled) odds.Dist[Stress] {
			if r.resists {
				return resist(r.stress)
			}
			return odds.Uniform(r.stress)
		})
	}
}
