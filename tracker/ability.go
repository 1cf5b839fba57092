package tracker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// Ability is a special ability as data: which rolls it bears on, what it
// changes and its price. No rule looks at its name. It is copied to the sheet
// when taken, so a later change to the game does not reach it.
type Ability struct {
	Name Name `json:"name" toml:"-"`
	// Crew puts it on the crew's sheet. Shared leaves it on a character's.
	// Either way it bears on everyone.
	Crew   bool      `json:"crew,omitzero"`
	Shared bool      `json:"shared,omitzero"`
	On     []RollTag `json:"on,omitempty"`
	// When is what the fiction must allow for the player to tick it.
	When Note `json:"when,omitzero"`
	// ChooseAction limits it to one Action, which is chosen when it is taken.
	ChooseAction bool  `json:"choose_action,omitzero"`
	Action       Trait `json:"action,omitzero" toml:"-"`
	Modifier
	Price
	// Used counts the uses spent in this score.
	Used int `json:"used,omitzero" toml:"-"`
}

// Price is what using an ability costs.
type Price struct {
	Cost         Stress `json:"cost,omitzero"`
	SpecialArmor bool   `json:"special_armor,omitzero"`
	// Uses is how often it can be used in a score, or 0 for no limit.
	Uses int `json:"uses,omitzero"`
	// Spends is a counter that loses 1.
	Spends Name `json:"spends,omitzero"`
}

func (a Ability) entryName() Name { return a.Name }

// IsBox reports whether the player ticks the ability, or it is always on.
// Anything with a price is a box, so that nobody pays unasked.
func (a Ability) IsBox() bool { return a.When != "" || a.Price != Price{} }

// bearsOn reports whether the ability applies to a roll.
func (a Ability) bearsOn(roll rollTags) bool {
	if a.Action != "" && !roll.has(RollTag(a.Action)) {
		return false
	}
	return roll.fitAny(a.On)
}

// alwaysOn lists a character's abilities that need no tick, with the crew's and the game's.
func (c Campaign) alwaysOn(ch Character) []*Ability {
	var all []*Ability
	for _, list := range [][]Ability{ch.Abilities, c.Abilities, c.Game.Common} {
		for i := range list {
			if !list[i].IsBox() {
				all = append(all, &list[i])
			}
		}
	}
	return all
}

// validateTaken checks the abilities on one sheet.
func (g Game) validateTaken(abilities []Ability) error {
	if err := firstError(
		within("abilities on a sheet", len(abilities), 0, maxAbilities),
		names.CheckUnique("ability", mapped(abilities, Ability.entryName)),
	); err != nil {
		return err
	}
	for _, ability := range abilities {
		if err := g.validateAbility(ability); err != nil {
			return fmt.Errorf("%s: %w", ability.Name, err)
		}
	}
	return nil
}

func (g Game) validateAbility(a Ability) error {
	if a.Spends != "" {
		if _, found := g.counter(a.Spends); !found {
			return fmt.Errorf("there is no counter %.60q to spend", a.Spends)
		}
	}
	if a.Action != "" && g.attributeOf(a.Action) == "" {
		return oneOf("action", a.Action, g.Actions())
	}
	changesSheet := a.StressBoxes != 0 || a.Traumas != 0 || a.HealingSegments != 0
	changesRoll := a.Dice != 0 || a.Effect != 0 || a.Level != 0 || a.Position != 0
	switch {
	case changesSheet && (a.IsBox() || a.Shared):
		return errors.New("an ability that resizes a track must be always on, and not shared")
	case len(a.On) == 0 && (a.IsBox() || changesRoll):
		return errors.New("say which rolls it bears on, such as skirmish or resist")
	case (a.Effect != 0 || a.Level != 0 || a.Position != 0) && !slices.ContainsFunc(a.On, RollTag.hasResultLevels):
		return errors.New("resisting and vice have no position, effect or result level: give it dice, or another roll")
	}
	return firstError(
		names.Check("ability", a.Name),
		names.CheckNote("condition", a.When),
		g.validateTags(a.On),
		a.validate(),
		within("cost", a.Cost, 0, maxStressBoxes),
		within("uses", a.Uses, 0, maxUses),
		within("uses spent", a.Used, 0, a.Uses),
	)
}

func (t RollTag) hasResultLevels() bool { return t != RollTag(ResistRoll) && t != RollTag(ViceRoll) }

// spendUse counts one use of an ability of a character, or with no name of the crew.
type spendUse struct{ owner, ability Name }

func (s spendUse) apply(c *Campaign, e *Event) {
	abilities := slices.Clone(c.abilitiesOf(s.owner))
	spent := &abilities[slices.IndexFunc(abilities, func(a Ability) bool { return a.Name == s.ability })]
	spent.Used++
	c.setAbilities(s.owner, abilities)
	left := spent.Uses - spent.Used
	e.Changes = append(e.Changes, Change{
		Kind: UseChange, Who: s.owner, Subject: s.ability, Before: left + 1, After: left,
	})
}

// abilitiesOf returns a character's abilities, or with no name the crew's.
func (c Campaign) abilitiesOf(owner Name) []Ability {
	if owner == "" {
		return c.Abilities
	}
	return c.sheetOf(owner).Abilities
}

func (c *Campaign) setAbilities(owner Name, abilities []Ability) {
	if owner == "" {
		c.Abilities = abilities
		return
	}
	ch := c.sheetOf(owner)
	ch.Abilities = abilities
	c.put(ch)
}

// withUsesRestored returns the abilities with none of their uses spent.
func withUsesRestored(abilities []Ability) []Ability {
	abilities = slices.Clone(abilities)
	for i := range abilities {
		abilities[i].Used = 0
	}
	return abilities
}
