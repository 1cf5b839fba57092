package tracker

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// Resist is a resistance roll, with an attribute or a bare pool.
type Resist struct {
	Who Name
	Base
	Bonus int
	// Against is the consequence, whose remainder is marked in the same event.
	// It is nil for one that is only words.
	Against *Consequence
	// Part is the one to improve a step, counted from 1, of the [Standing] of
	// whoever faces the consequence. 0 is the first that is open, if any is.
	Part int
}

func (Resist) kind() Kind { return ResistRoll }

func (r Resist) prepare(p *preparedMove) error {
	if err := p.setPlayableRoller(r.Who); err != nil {
		return err
	}
	game := p.campaign.Game
	if r.Trait != "" {
		attribute, err := game.findAttribute(r.Trait)
		if err != nil {
			return err
		}
		r.Base = Base{attribute.Name, roller.Pool(p.sheet.Attribute(attribute))}
	}
	p.Trait = r.Trait
	pl := player{
		sheet: p.sheet, base: r.Base, bonus: r.Bonus, tags: rollTags{RollTag(ResistRoll), RollTag(r.Trait)},
		extra: []Source{{"ability", p.sheet.ResistDice[r.Trait]}},
	}
	if r.Against != nil && r.Against.For != "" {
		pl.tags = append(pl.tags, protectTag)
	} else {
		pl.extra = append(pl.extra, p.sheet.ResistModifiers...)
	}
	if err := p.addPlayer(pl); err != nil {
		return err
	}

	var against Consequence
	if r.Against != nil {
		against = *r.Against
	}
	// A box on this roll may already have spent the special armor.
	against, edits, err := p.boxes.afterPaying.consequenceEdits(p.sheet.Name, against, true)
	if err != nil {
		return err
	}
	if r.Against != nil {
		p.consequence = &against
	}
	improved, err := game.improveStanding(p.campaign.sheetOf(cmp.Or(against.For, p.sheet.Name)), r.Part)
	if err != nil {
		return err
	}
	p.certain = slices.Concat(p.certain, improved, edits)
	p.costVaries = true
	p.resolve = func(_ Stress, rolled result) []edit {
		return []edit{payStress{p.sheet.Name, game.ResistCost[rolled.best]}}
	}
	return nil
}

// Consequence is what goes wrong after a roll: harm, ticks on a clock or, with
// neither, just words. Resisting it and each armor box reduce it by one level
// or one tick.
type Consequence struct {
	Harm  Harm `json:"harm,omitzero"`
	Clock Name `json:"clock,omitzero"`
	Ticks int  `json:"ticks,omitzero"`
	// Armor lists the boxes spent against it.
	Armor []Armor `json:"armor,omitempty"`
	// Avoid is the GM's ruling that resisting or armor leaves none of it.
	Avoid bool `json:"avoid,omitzero"`
	// For is the teammate whose consequence it was, when someone protects them.
	For Name `json:"for,omitzero"`
}

// Face takes a consequence without a roll, less any armor spent on it.
func (c *Campaign) Face(who Name, q Consequence) (Event, error) {
	ch, err := c.playableCharacter(who)
	if err != nil {
		return Event{}, err
	}
	q, edits, err := c.consequenceEdits(ch.Name, q, false)
	if err != nil {
		return Event{}, err
	}
	event := Event{Kind: ConsequenceTaken, Who: ch.Name, Consequence: &q}
	if len(q.Armor) > 0 {
		event.Kind, event.Subject = ArmorSpent, Name(q.Armor[0])
	}
	return c.applyAll(event, edits...), nil
}

// consequenceEdits returns a consequence with its names in full, and what it does to the character who faces it.
func (c Campaign) consequenceEdits(who Name, q Consequence, resisted bool) (Consequence, []edit, error) {
	q, err := c.matchConsequence(who, q)
	if err != nil {
		return q, nil, err
	}
	reduction := len(q.Armor)
	if resisted {
		reduction++
	}
	if q.Avoid && reduction == 0 {
		return q, nil, c.Game.Words.errorf("a consequence is avoided only by resisting it or with armor")
	}
	if q.Avoid {
		reduction = maxChange
	}

	var edits []edit
	for _, box := range q.Armor {
		edits = append(edits, spendArmor{who, box})
	}
	if left := q.Harm.Level - HarmLevel(reduction); left >= Lesser {
		edits = append(edits, markHarm{who, Harm{left, q.Harm.Text}})
	}
	if q.Clock != "" {
		edits = append(edits, tickClock{q.Clock, max(q.Ticks-reduction, 0)})
	}
	if q.For != "" {
		who = q.For
	}
	return q, append(edits, forgetResistModifiers(who)), nil
}

// forgetResistModifiers clears what a character's last roll did to resisting, once its consequence is dealt with.
func forgetResistModifiers(who Name) edit {
	return updateSheet{who, func(ch *Character) { ch.ResistModifiers = nil }}
}

func (c Campaign) matchConsequence(who Name, q Consequence) (_ Consequence, err error) {
	if q.Harm != (Harm{}) {
		if q.Harm.Text, err = ParseName(string(q.Harm.Text)); err != nil {
			return q, fmt.Errorf("the harm: %w", err)
		}
	}
	if q.Clock != "" {
		clock, err := c.Clock(q.Clock)
		if err != nil {
			return q, err
		}
		q.Clock = clock.Name
	}
	if q.For != "" {
		protected, err := c.playableCharacter(q.For)
		if err != nil {
			return q, err
		}
		q.For = protected.Name
		if q.For == who {
			return q, fmt.Errorf("%s cannot protect themselves: name a teammate", who)
		}
	}
	var boxes []Armor
	for _, box := range q.Armor {
		box, err := matchOr("armor", box, PlainArmor, Armors())
		if err = check.First(err, c.sheetOf(who).checkUnspent(box)); err != nil {
			return q, err
		}
		if slices.Contains(boxes, box) {
			return q, fmt.Errorf("the %s box can be spent only once", box)
		}
		boxes = append(boxes, box)
	}
	q.Armor = boxes
	return q, q.validate()
}

func (q Consequence) validate() error {
	isHarm, isTicks := q.Harm != Harm{}, q.Clock != "" || q.Ticks != 0
	err := check.First(check.Each(q.Armor, Armor.validate), names.CheckOptional("name", q.For, q.Clock))
	switch {
	case isHarm && isTicks:
		return errors.New("a consequence is harm or ticks, not both: face one, then the other")
	case isHarm:
		return check.First(err, validateHarm([]Harm{q.Harm}))
	case isTicks && q.Clock == "":
		return errors.New("say which clock the ticks are on")
	case isTicks && q.Ticks == 0:
		return fmt.Errorf("say how many ticks %s takes: usually 1 if controlled, 2 if risky, 3 if desperate", q.Clock)
	case isTicks:
		return check.First(err, check.Range("ticks", q.Ticks, 1, MaxSegments))
	default:
		return err
	}
}
