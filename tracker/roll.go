package tracker

import (
	"slices"

	"github.com/fitd-cli/fitd/odds"
	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/roller"
)

// Dice says where a roll's faces come from: roll Number of a Seed or, with no
// seed, what the player Typed.
type Dice struct {
	Seed   roller.Seed `json:"seed,omitzero"`
	Number int         `json:"number,omitzero"`
	Typed  string      `json:"-"`
}

// recorded drops the typed text, since an event holds the faces themselves.
func (d Dice) recorded() Dice { return Dice{Seed: d.Seed, Number: d.Number} }

func (d Dice) throw(pools []roller.Pool) ([][]roller.Face, error) {
	if d.Seed == "" {
		return roller.ParseThrows(d.Typed, pools)
	}
	stream := d.Seed.Roll(d.Number)
	return each(pools, func(pool roller.Pool) []roller.Face { return stream.Throw(pool.Dice(), roller.D6) }), nil
}

// Roll is a move that was made, with the odds that it had.
type Roll struct {
	Setup
	Odds         Odds           `json:"odds"`
	Outcome      roller.Outcome `json:"outcome"`
	Overindulged bool           `json:"overindulged,omitzero"`
}

// Roll makes a move, and marks its costs on whoever pays them.
func (c *Campaign) Roll(move Move, dice Dice) (Event, error) {
	p, err := move.plan(*c)
	if err != nil {
		return Event{}, err
	}
	faces, err := dice.throw(each(p.Throws, func(t Throw) roller.Pool { return t.Pool }))
	if err != nil {
		return Event{}, err
	}
	before := p.preview(c.Game.track(p.sheet)).Odds
	event := c.apply(p, faces)
	event.Roll.Odds, event.Dice = before, dice.recorded()
	return event, nil
}

// apply takes faces, so that seeded dice, typed dice and tests share one path.
func (c *Campaign) apply(p plan, faces [][]roller.Face) Event {
	p.Throws = slices.Clone(p.Throws)
	for i := range p.Throws {
		p.Throws[i].Dice = faces[i]
	}
	thrown := p.thrown()
	resolved := p.resolve(p.sheet.Stress, thrown)
	event := Event{
		Kind:  p.kind,
		Who:   p.sheet.Name,
		Roll:  &Roll{Setup: p.Setup, Outcome: thrown.best.Outcome(), Overindulged: resolved.overindulged},
		Marks: []Mark{c.Game.charge(p.sheet, resolved.cost)},
	}
	if p.Helper != "" {
		event.Marks = append(event.Marks, p.upFront[1])
	}
	if p.tick != nil {
		event.Tick = p.tick(c, event.Roll.Outcome)
	}
	for _, mark := range event.Marks {
		c.record(mark)
	}
	return event
}

// Attempts are the d20 attempts of one event, with the odds that they had.
type Attempts struct {
	d20.Check
	Allowed int           `json:"attempts"`
	Faces   []roller.Face `json:"dice"`
	Result  d20.Result    `json:"result"`
	// Success and Failure were the chances within the attempts allowed.
	Success odds.Fraction `json:"success"`
	Failure odds.Fraction `json:"failure"`
}

// RollD20 tries a check until success, failure for good or the last attempt.
// It changes no sheet.
func RollD20(check d20.Check, attempts int, dice Dice) (Event, error) {
	before, err := check.Odds(attempts)
	if err != nil {
		return Event{}, err
	}
	a := Attempts{Check: check, Allowed: attempts, Success: before.Success[attempts-1], Failure: before.Failure[attempts-1]}
	if dice.Seed != "" {
		a.Faces = check.Throw(dice.Seed.Roll(dice.Number), attempts)
	} else if a.Faces, err = roller.D20.Parse(dice.Typed); err != nil {
		return Event{}, err
	}
	if a.Result, err = check.Play(a.Faces, attempts); err != nil {
		return Event{}, err
	}
	return Event{Kind: D20Roll, D20: &a, Dice: dice.recorded()}, nil
}
