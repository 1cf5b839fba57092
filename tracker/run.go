package tracker

import (
	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/roller"
)

// Run holds the chances over several rolls in a row, one for each roll made.
type Run struct {
	// Success is the chance of a 4 or better by then.
	Success []odds.Fraction
	// Trauma is the chance of a trauma by then, if every roll is made and paid
	// for, and each consequence of an action is resisted.
	Trauma []odds.Fraction
}

// Repeat returns the odds of making the same move several times.
func (c Campaign) Repeat(move Move, rolls int) (Run, error) {
	p, err := move.plan(c)
	if err := first(err, within("rolls", rolls, 1, maxRolls)); err != nil {
		return Run{}, err
	}
	results := p.results()
	passes := odds.Map(results, func(r result) bool { return r.best.Outcome() != roller.Bad })
	tries := odds.NewChain(false, func(done bool) odds.Dist[bool] {
		return odds.Map(passes, func(passed bool) bool { return done || passed })
	})
	stress := odds.NewChain(p.sheet.Stress, p.step(c.Game.track(p.sheet), results))
	return Run{
		Success: tries.Within(rolls, func(done bool) bool { return done }),
		Trauma:  stress.Within(rolls, func(s Stress) bool { return s == traumatized }),
	}, nil
}
