package tracker

import "github.com/fitd-cli/fitd/odds"

// Lookahead tells what each result of one move would do. Package plan reads
// the rules through it, and so has none of its own.
type Lookahead struct {
	Setup
	Kind  Kind
	Sheet Character
	// Consequence is the one being resisted, if it was named.
	Consequence *Consequence

	move *preparedMove
}

// Aftermath is what one result does, as far as a race between clocks goes.
type Aftermath struct {
	// Progress is the ticks that an action earns, and Severity the usual size of its consequence.
	Progress, Severity int
	// Stress is the roller's afterwards.
	Stress Stress
	Trauma bool
}

// LookAhead prepares a move as [Campaign.Roll] would, and refuses what that would.
func (c Campaign) LookAhead(move Move) (Lookahead, error) {
	p, err := c.prepare(move, boxSet{})
	if err != nil {
		return Lookahead{}, err
	}
	return p.lookahead(), nil
}

func (p *preparedMove) lookahead() Lookahead {
	return Lookahead{Setup: p.Setup, Kind: p.kind, Sheet: p.sheet, Consequence: p.consequence, move: p}
}

// Price returns the stress that the roller pays whatever the dice show.
func (l Lookahead) Price() Stress {
	var paid stressCost
	paid.add(l.move.certain, l.Sheet.Name, l.move.campaign.Game.track(l.Sheet))
	return paid.cost
}

// Resist returns the roll that would resist this one's consequence, if it can have one.
func (l Lookahead) Resist() (resist Lookahead, found bool) {
	if l.move.resist == nil {
		return Lookahead{}, false
	}
	return l.move.resist.lookahead(), true
}

// Aftermaths has what the roll could do for each amount of stress that the roller can carry before it, from 0 up.
func (l Lookahead) Aftermaths() []odds.Dist[Aftermath] {
	p, game := l.move, l.move.campaign.Game
	results := p.dice().results()
	var all []odds.Dist[Aftermath]
	for stress := range game.MostStress(l.Sheet.StressBoxes) + 1 {
		all = append(all, odds.Map(results, func(r result) Aftermath {
			paid := p.stressCost(stress, r)
			after := Aftermath{Stress: paid.stress, Trauma: paid.trauma}
			if p.isAction {
				after.Progress, after.Severity = game.Progress(p.stakesOf(r), p.outcome(r)), p.Severity(p.outcome(r))
			}
			return after
		}))
	}
	return all
}
