package tracker

import (
	"slices"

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
	return mapped(pools, func(pool roller.Pool) []roller.Face { return stream.Throw(pool.Dice(), roller.D6) }), nil
}

// Roll is a move that was made, with the odds that it had.
type Roll struct {
	Setup
	Odds Odds `json:"odds"`
	// Outcome includes any result levels.
	Outcome      roller.Outcome `json:"outcome"`
	Overindulged bool           `json:"overindulged,omitzero"`
	// Choices are what the game offers someone who has overindulged, or one that
	// is empty if it offers nothing. With none at all, they are those of Blades.
	Choices []Note `json:"choices,omitempty"`
	// Parts is for a roll that is read in parts.
	Parts []Part `json:"parts,omitempty"`
}

// Roll makes a move, and marks its costs on whoever pays them.
func (c *Campaign) Roll(move Move, dice Dice) (Event, error) {
	p, err := c.plan(move, boxes{})
	if err != nil {
		return Event{}, err
	}
	faces, err := dice.throw(p.dice().pools())
	if err != nil {
		return Event{}, err
	}
	event := c.applyRoll(p, faces)
	event.Roll.Odds, _ = p.odds(p.dice().results())
	event.Dice = dice.recorded()
	return event, nil
}

// applyRoll takes faces, so that seeded dice, typed dice and tests share one path.
func (c *Campaign) applyRoll(p *plan, faces [][]roller.Face) Event {
	setup := p.Setup
	setup.Throws = slices.Clone(setup.Throws)
	for i := range setup.Throws {
		setup.Throws[i].Dice = faces[i]
	}
	thrown, parts := kindRules(p.kind).dice(setup, p.effectLoss).thrown()
	setup.Stakes = setup.stakesOf(thrown)
	roll := &Roll{Setup: setup, Outcome: setup.outcome(thrown), Parts: parts}
	event := c.applyAll(Event{Kind: p.kind, Who: p.sheet.Name, Roll: roll, Consequence: p.faced}, p.certain...)
	return c.applyAll(event, p.resolve(c.sheetOf(p.sheet.Name).Stress, thrown)...)
}
