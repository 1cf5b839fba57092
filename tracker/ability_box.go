package tracker

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// ErrNeedsPush refuses a box that pays for a push, on a roll that has none to pay for.
var ErrNeedsPush = errors.New("pays for a push: push for a die or for effect, or leave it out")

// Box is something that a player ticks for one roll: an ability, a counter to
// spend, or a teammate's set-up.
type Box struct {
	// Who has the ability, made the set-up, or gains from the crew's ability.
	// Left empty, it is the first in the roll who could tick it.
	Who  Name
	Name Name
}

// Using is a move with boxes ticked.
type Using struct {
	Move
	Boxes []Box
}

func (u Using) fill(p *plan) error {
	p.boxes.ticked = slices.Concat(p.boxes.ticked, u.Boxes)
	return u.Move.fill(p)
}

// Offer is a box that applies to a move.
type Offer struct {
	Box
	Ability Ability
	Ticked  bool
	// Unaffordable says why its price cannot be paid, and is nil if it can.
	Unaffordable error
}

// Offers lists the boxes that apply to a move. It works for a move that is
// refused only for what is ticked or bought in it.
func (c Campaign) Offers(move Move) ([]Offer, error) {
	p, err := c.draft(move, boxes{lenient: true})
	if err != nil {
		return nil, err
	}
	return p.boxes.offers, nil
}

// boxes is the part of a plan that matches what is ticked with what applies.
type boxes struct {
	ticked []Box
	// lenient passes over a ticked box that cannot be used, instead of refusing it.
	lenient bool

	isSpelt bool
	offers  []Offer
	// claimed are those of ticked that an offer has answered.
	claimed []Box
	// afterPaying is the campaign with the armor, uses and counters paid so far.
	afterPaying Campaign
	hasPaid     bool
}

// spellOut gives the ticked boxes their names in full.
func (b *boxes) spellOut(c Campaign) error {
	if b.isSpelt || len(b.ticked) == 0 {
		return nil
	}
	var spelt []Box
	for _, box := range b.ticked {
		box, err := c.boxInFull(box)
		if err != nil && !b.lenient {
			return err
		}
		if err == nil && !slices.Contains(spelt, box) {
			spelt = append(spelt, box)
		}
	}
	b.ticked, b.isSpelt = spelt, true
	return nil
}

func (c Campaign) boxInFull(box Box) (Box, error) {
	if box.Who != "" {
		ch, err := c.Character(box.Who)
		if err != nil {
			return box, err
		}
		if box.Who = ch.Name; box.Name == SetUpBox && ch.SetUp == "" {
			return box, fmt.Errorf("%s has set nothing up: they must first succeed at a set-up action", ch.Name)
		}
	}
	sheets := [][]Ability{c.Abilities, c.Game.Common}
	for _, ch := range c.Characters {
		sheets = append(sheets, ch.Abilities, ch.SetUp.abilities())
	}
	var tickable []Name
	for _, list := range sheets {
		for _, ability := range list {
			if ability.IsBox() && !slices.Contains(tickable, ability.Name) {
				tickable = append(tickable, ability.Name)
			}
		}
	}
	name, err := Match("ability to tick", box.Name, tickable)
	if err == nil {
		return Box{box.Who, name}, nil
	}
	all := slices.Concat(sheets...)
	if i, unknown := findAbility(box.Name, all); unknown == nil && !all[i].IsBox() {
		return box, fmt.Errorf("%s is always on where it applies: leave it out", all[i].Name)
	}
	return box, err
}

// offer lists a box that applies to a player. If it is ticked and can be used,
// it returns the price. A box of the same name can count only once in a pool.
func (b *boxes) offer(
	held heldAbility, player Name, unpaidPushes int, isTwin bool,
) (price []edit, ticked bool, refusal error) {
	box := Box{cmp.Or(held.owner, player), held.Name}
	if slices.ContainsFunc(b.offers, func(o Offer) bool { return o.Box == box }) {
		return nil, false, nil // a teammate's, which the leader of the group was offered
	}
	price, unaffordable := b.afterPaying.priceOf(held, box.Who)
	b.offers = append(b.offers, Offer{Box: box, Ability: *held.Ability, Unaffordable: unaffordable})
	hasNoPush := held.FreePush && unpaidPushes <= 0
	if hasNoPush && !slices.Contains(b.ticked, box) {
		return nil, false, nil // a tick that names nobody may be for a later player, who does push
	}
	if !b.claim(box) {
		return nil, false, nil
	}
	switch {
	case held.SpecialArmor && b.spendsSpecialArmor(box.Who):
		refusal = fmt.Errorf("%s has one special armor box, and another ability is using it: keep one", box.Who)
	case b.spends(box.Who, held.Spends):
		refusal = fmt.Errorf("%s can be spent only once on a roll: keep one", held.Spends)
	case unaffordable != nil:
		refusal = unaffordable
	case hasNoPush:
		refusal = fmt.Errorf("%s %w", held.Name, ErrNeedsPush)
	case isTwin:
		refusal = fmt.Errorf("%s counts once on a roll: keep one", held.Name)
	}
	if refusal != nil && b.lenient {
		return nil, false, nil
	}
	if refusal != nil {
		return nil, false, refusal
	}
	b.offers[len(b.offers)-1].Ticked = true
	for _, part := range price {
		if _, isStress := part.(payStress); !isStress {
			b.afterPaying.applyAll(Event{}, part)
			b.hasPaid = true
		}
	}
	return price, true, nil
}

// claim reports whether the box is ticked, and keeps the tick from answering twice.
func (b *boxes) claim(box Box) bool {
	found := false
	for _, ticked := range b.ticked {
		if (ticked == box || ticked == Box{Name: box.Name}) && !slices.Contains(b.claimed, ticked) {
			b.claimed, found = append(b.claimed, ticked), true
		}
	}
	return found
}

// priceOf returns what a box costs, or why that cannot be paid.
func (c Campaign) priceOf(held heldAbility, payer Name) ([]edit, error) {
	var price []edit
	if held.Cost > 0 {
		price = append(price, payStress{payer, held.Cost})
	}
	if held.SpecialArmor {
		if slices.Contains(c.sheetOf(payer).SpentArmor, SpecialArmor) {
			return nil, fmt.Errorf("%s needs %s's special armor, which is spent until downtime", held.Name, payer)
		}
		price = append(price, spendArmor{payer, SpecialArmor})
	}
	// The game's own rules are on no sheet, so they have no uses to count.
	abilities := c.abilitiesOf(held.owner)
	if i := slices.IndexFunc(abilities, func(a Ability) bool { return a.Name == held.Name }); i >= 0 && held.Uses > 0 {
		if abilities[i].Used >= abilities[i].Uses {
			return nil, fmt.Errorf("%s has no uses left: a new score restores them", held.Name)
		}
		price = append(price, spendUse{held.owner, held.Name})
	}
	if held.Spends != "" {
		if c.count(payer, held.Spends) == 0 {
			return nil, fmt.Errorf("%s is at 0, so there is none to spend", held.Spends)
		}
		price = append(price, addCount{payer, held.Spends, -1})
	}
	return price, nil
}

// spend reports whether a ticked box spends the counter.
func (b *boxes) spend(counter Name) bool {
	return slices.ContainsFunc(b.offers, func(o Offer) bool {
		return o.Ticked && SameName(string(o.Ability.Spends), string(counter))
	})
}

// spends is [boxes.spend] for one player's boxes.
func (b *boxes) spends(who, counter Name) bool {
	return counter != "" && slices.ContainsFunc(b.offers, func(o Offer) bool {
		return o.Ticked && o.Who == who && o.Ability.Spends == counter
	})
}

func (b *boxes) spendsSpecialArmor(who Name) bool {
	return slices.ContainsFunc(b.offers, func(o Offer) bool {
		return o.Ticked && o.Who == who && o.Ability.SpecialArmor
	})
}

// checkAllUsed refuses a ticked box that does not apply, and says which do.
func (b *boxes) checkAllUsed() error {
	for _, box := range b.ticked {
		if b.lenient || slices.Contains(b.claimed, box) {
			continue
		}
		if len(b.offers) == 0 {
			return fmt.Errorf("%s does not apply to this roll: leave it out", box.Name)
		}
		var offered []Name
		for _, offer := range b.offers {
			if offer.Name == box.Name && offer.Ability.FreePush && box.Who == "" {
				return cmp.Or(offer.Unaffordable, fmt.Errorf("%s %w", box.Name, ErrNeedsPush))
			}
			if !slices.Contains(offered, offer.Name) {
				offered = append(offered, offer.Name)
			}
		}
		return fmt.Errorf("%s does not apply to this roll: leave it out, or use %s", box.Name, names.Either(offered))
	}
	return nil
}

// SetUp is what a set-up action gives to whoever follows through.
type SetUp string

// A set-up gives more effect or a better position, as the setter chose.
const (
	SetUpEffect   SetUp = "effect"
	SetUpPosition SetUp = "position"
)

// SetUps lists what a set-up can give.
func SetUps() []SetUp { return []SetUp{SetUpEffect, SetUpPosition} }

// SetUpBox is the name of the [Box] that follows through on a teammate's set-up.
const SetUpBox Name = "set-up"

func (s SetUp) validate() error { return check.NoneOrOneOf("set-up", s, SetUps()) }

// abilities returns the set-up as a box on teammates' actions, or nothing for none.
func (s SetUp) abilities() []Ability {
	if s == "" {
		return nil
	}
	ability := Ability{Name: SetUpBox, On: []RollTag{RollTag(ActionRoll)}, When: "following through"}
	if s == SetUpEffect {
		ability.Effect = 1
	} else {
		ability.Position = 1
	}
	return []Ability{ability}
}

// offerSetUp leaves a set-up for teammates, until it is dismissed or the phase ends.
type offerSetUp struct {
	who   Name
	gives SetUp
}

func (o offerSetUp) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(o.who)
	ch.SetUp = o.gives
	c.put(ch)
	e.Changes = append(e.Changes, Change{Kind: SetUpChange, Who: o.who, Subject: Name(o.gives)})
}

// DismissSetUp stops offering a character's set-up.
func (c *Campaign) DismissSetUp(who Name) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	if ch.SetUp == "" {
		return Event{}, fmt.Errorf("%s has set nothing up", ch.Name)
	}
	event := Event{Kind: SetUpDismissed, Who: ch.Name, Subject: Name(ch.SetUp)}
	ch.SetUp = ""
	c.put(ch)
	return event, nil
}
