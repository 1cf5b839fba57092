package tracker

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
)

// player is one person's part in a roll, before its modifiers are applied.
type player struct {
	// sheet has no name for a guest.
	sheet  Character
	base   Base
	boosts Boosts
	harm   []HarmLevel
	// extra are sources that the sheet adds, and bonus the dice added by hand.
	extra []Source
	bonus int
	// tags describe the roll, and so choose the abilities that bear on it.
	tags rollTags
	// forCrew lets teammates tick their own boxes too, on a roll that is everyone's.
	forCrew bool
}

// addPlayer applies every modifier to one player's part, and adds their throw
// and their price to the plan. Every kind of roll builds its pools here.
func (p *plan) addPlayer(pl player) error {
	pl.harm = slices.Compact(slices.Sorted(slices.Values(pl.harm)))
	if err := pl.check(); err != nil {
		return err
	}
	helper, err := p.findHelper(&pl)
	if err != nil {
		return err
	}
	abilities, err := p.abilitiesInPlay(pl, helper)
	if err != nil {
		return err
	}
	relief := 0
	for _, ability := range abilities {
		relief += ability.HarmRelief
	}
	if game := &p.campaign.Game; game.NoPush && (pl.boosts.Push || pl.boosts.PushEffect) {
		p.refuse(fmt.Errorf("in %s a push buys nothing before the dice: leave it out", game.Name))
	}
	p.refuse(pl.boosts.check(pl.harm, relief))
	p.charge(pl, abilities)

	throw := Throw{Who: pl.sheet.Name, Boosts: pl.boosts, Harm: pl.harm}
	throw.Sources = p.applyModifiers(pl, abilities, relief)
	if throw.Pool, err = totalPool(throw.Sources); err != nil {
		return err
	}
	if len(p.Throws) == 0 {
		p.Sources, p.Boosts, p.Harm = throw.Sources, throw.Boosts, throw.Harm
		if len(pl.harm) > 0 {
			p.HarmRelief = min(relief, int(Severe))
		}
		throw = Throw{Who: throw.Who, Pool: throw.Pool}
	}
	p.Throws = append(p.Throws, throw)
	return nil
}

func (pl player) check() error {
	for _, level := range pl.harm {
		if err := within("harm level", level, Lesser, Severe); err != nil {
			return err
		}
		if len(pl.sheet.HarmAt(level)) == 0 {
			return fmt.Errorf("%s has no level %d harm: mark it first", pl.sheet.Name, level)
		}
	}
	if pl.base.Trait == "" {
		if err := within("base dice", pl.base.Pool, -maxChange, roller.MaxPool); err != nil {
			return err
		}
	}
	return within("bonus dice", pl.bonus, -maxChange, maxChange)
}

// findHelper spells the helper's name in full, and returns their sheet if there is one.
func (p *plan) findHelper(pl *player) (*Character, error) {
	pl.boosts.Assist = pl.boosts.assisted()
	if pl.boosts.Helper == "" {
		return nil, nil
	}
	helper, err := p.campaign.livingCharacter(pl.boosts.Helper)
	if err != nil {
		return nil, err
	}
	if helper.Name == pl.sheet.Name {
		return nil, fmt.Errorf("%s cannot assist their own roll: name a teammate", helper.Name)
	}
	pl.boosts.Helper = helper.Name
	return &helper, nil
}

// charge adds the stress for pushes and for an assist, less what abilities pay for.
func (p *plan) charge(pl player, abilities []namedModifier) {
	pushes, assist := pl.boosts.pushes(), assistCost
	for _, ability := range abilities {
		if ability.FreePush {
			pushes--
		}
		if ability.FreeAssist {
			assist = 0
		}
	}
	if pushes > 0 {
		p.certain = append(p.certain, payStress{pl.sheet.Name, Stress(pushes) * p.campaign.Game.PushCost})
	}
	if pl.boosts.Helper != "" {
		p.certain = append(p.certain, payStress{pl.boosts.Helper, assist})
	}
}

// applyModifiers returns the sources of a player's pool, and gives the plan
// whatever else the modifiers change.
func (p *plan) applyModifiers(pl player, abilities []namedModifier, relief int) []Source {
	sources := []Source{pl.base.source()}
	addDice := func(from Name, dice int) {
		if dice != 0 {
			sources = append(sources, Source{from, dice})
		}
	}
	for _, boost := range pl.boosts.modifiers() {
		addDice(boost.name, boost.Dice)
		p.whole.add(boost.Modifier)
	}

	effectLoss := 0
	for _, level := range pl.harm {
		penalty := harmPenalty(level - HarmLevel(relief))
		addDice("harm", penalty.Dice)
		effectLoss -= penalty.Effect
	}
	for _, source := range pl.extra {
		addDice(source.From, source.Dice)
	}

	var onResist []Source
	rating := int(pl.base.Pool)
	for _, ability := range abilities {
		onlyRelieves := ability.HarmRelief > 0 && ability.Modifier == Modifier{HarmRelief: ability.HarmRelief}
		if onlyRelieves && len(pl.harm) == 0 {
			continue // it has nothing to relieve
		}
		dice := ability.Dice
		if best := int(pl.sheet.bestRating()); ability.BestRating && best > rating {
			dice, rating = dice+best-rating, best
		}
		sources = append(sources, Source{ability.name, dice})
		if ability.ResistDice != 0 {
			onResist = append(onResist, Source{ability.name, ability.ResistDice})
		}
		// The crew's ability gives each member of a group a die, but the group's effect rises once.
		if !slices.Contains(p.counted, ability.name) {
			p.counted = append(p.counted, ability.name)
			p.whole.add(ability.Modifier)
		}
	}
	addDice("other", pl.bonus)
	p.effectLoss = append(p.effectLoss, effectLoss)
	p.resistModifiers = append(p.resistModifiers, onResist)
	return sources
}

// heldAbility is an ability that bears on a roll, and whose it is.
type heldAbility struct {
	*Ability
	// owner is "" for the crew's and the game's.
	owner Name
}

// candidates lists the abilities that bear on a player's part, ticked or not.
func (p *plan) candidates(pl player, helper *Character) []heldAbility {
	c := &p.campaign
	var held []heldAbility
	consider := func(owner Name, abilities []Ability, bears func(*Ability) bool) {
		for i := range abilities {
			if bears(&abilities[i]) {
				held = append(held, heldAbility{&abilities[i], owner})
			}
		}
	}
	onThisRoll := func(a *Ability) bool {
		if pl.forCrew && a.FreePush {
			return false // nobody can push a roll that is the whole crew's
		}
		return a.bearsOn(pl.tags)
	}
	consider(pl.sheet.Name, pl.sheet.Abilities, onThisRoll)
	for i := range c.Characters {
		teammate := &c.Characters[i]
		offersNothing := len(teammate.Abilities) == 0 && teammate.SetUp == ""
		if teammate.Name == pl.sheet.Name || offersNothing || !teammate.CanAct() {
			continue
		}
		consider(teammate.Name, teammate.Abilities, func(a *Ability) bool {
			helps := helper != nil && helper.Name == teammate.Name
			if helps && a.bearsOn(appended(pl.tags, assistTag)) && !onThisRoll(a) {
				return true
			}
			return (a.Shared || pl.forCrew && slices.Contains(a.On, RollTag(p.Reading))) && onThisRoll(a)
		})
		consider(teammate.Name, teammate.SetUp.abilities(), onThisRoll)
	}
	consider("", c.Abilities, onThisRoll)
	consider("", c.Game.Common, onThisRoll)
	return held
}

// abilitiesInPlay returns the abilities that are always on for a player's
// part, and those that are ticked. It adds the price of the ticked ones.
func (p *plan) abilitiesInPlay(pl player, helper *Character) ([]namedModifier, error) {
	if pl.sheet.Name == "" {
		return nil, nil // a guest has no sheet
	}
	if err := p.boxes.spellOut(p.campaign); err != nil {
		return nil, err
	}
	var inPlay []namedModifier
	unpaidPushes := pl.boosts.pushes()
	for _, held := range p.candidates(pl, helper) {
		isAlreadyIn := slices.ContainsFunc(inPlay, func(m namedModifier) bool { return m.name == held.Name })
		if held.IsBox() {
			price, ticked, refusal := p.boxes.offer(held, pl.sheet.Name, unpaidPushes, isAlreadyIn)
			p.refuse(refusal)
			if !ticked {
				continue
			}
			p.certain = append(p.certain, price...)
		} else if isAlreadyIn {
			continue
		}
		if held.FreePush {
			unpaidPushes--
		}
		inPlay = append(inPlay, namedModifier{held.Modifier, held.Name})
	}
	return inPlay, nil
}
