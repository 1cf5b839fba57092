package tracker

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/games"
)

// ListedAbilities returns the abilities that the game offers. Those of a
// built-in list are left out where they are for traits or rolls that the game lacks.
func (g Game) ListedAbilities() []Ability {
	listed := slices.Clone(g.Abilities)
	text, found := games.Abilities(g.AbilitiesFrom)
	if !found {
		return listed
	}
	known := rollTags(filtered(g.knownTags(), g.canRoll))
	for _, ability := range readBuiltIn(Game{}, text).Abilities {
		isReplaced := slices.ContainsFunc(g.Abilities, func(own Ability) bool {
			return SameName(string(own.Name), string(ability.Name))
		})
		fitting := filtered(ability.On, known.fit)
		if isReplaced || len(fitting) == 0 && len(ability.On) > 0 || ability.FreePush && g.NoPush {
			continue
		}
		ability.On = fitting
		listed = append(listed, ability)
	}
	return listed
}

// FindAbility finds one of the abilities that the game offers.
func (g Game) FindAbility(name Name) (Ability, error) {
	listed := g.ListedAbilities()
	i, err := findAbility(name, listed)
	if err != nil {
		return Ability{}, err
	}
	return listed[i], nil
}

func findAbility(typed Name, among []Ability) (index int, err error) {
	all := mapped(among, Ability.entryName)
	name, err := Match("ability", typed, all)
	if err != nil {
		return 0, err
	}
	return slices.Index(all, name), nil
}

// AddAbility copies an ability to a character's sheet, or to the crew's if it
// is a crew ability. It may be one from [Game.FindAbility] or the player's own.
func (c *Campaign) AddAbility(who Name, ability Ability) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	if ability, err = c.Game.abilityInFull(ability); err != nil {
		return Event{}, err
	}
	owner, holder := ch.Name, string(ch.Name)
	if ability.Crew {
		owner, holder = "", "the crew"
	}
	held := c.abilitiesOf(owner)
	if slices.ContainsFunc(held, func(a Ability) bool { return SameName(string(a.Name), string(ability.Name)) }) {
		return Event{}, fmt.Errorf("%s already has %s: remove it first to change it", holder, ability.Name)
	}
	next := *c
	next.setAbilities(owner, appended(held, ability))
	event := next.resizeSheets(Event{Kind: AbilityAdded, Who: owner, Subject: ability.Name}, ability, +1)
	return c.commitIfValid(next, event)
}

// abilityInFull spells out what a player has typed in an ability, and checks it.
func (g Game) abilityInFull(a Ability) (Ability, error) {
	var badName, badNote, err error
	a.Name, badName = ParseName(string(a.Name))
	a.When, badNote = ParseNote(string(a.When))
	if err = firstError(badName, badNote); err != nil {
		return a, err
	}
	a.On = slices.Clone(a.On)
	for i, tag := range a.On {
		if a.On[i], err = g.tagInFull(tag); err != nil {
			return a, err
		}
	}
	switch {
	case a.ChooseAction && a.Action == "":
		return a, fmt.Errorf("%s is for one action: say which", a.Name)
	case !a.ChooseAction && a.Action != "":
		return a, fmt.Errorf("%s is not for one chosen action: leave the action out", a.Name)
	}
	if a.Action, err = matchOr("action", a.Action, "", g.Actions()); err != nil {
		return a, err
	}
	return a, g.validateAbility(a)
}

// RemoveAbility removes an ability of a character or, failing that, of the crew.
func (c *Campaign) RemoveAbility(who, name Name) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	i, err := findAbility(name, slices.Concat(ch.Abilities, c.Abilities))
	if err != nil {
		return Event{}, err
	}
	owner := ch.Name
	if i >= len(ch.Abilities) {
		owner, i = "", i-len(ch.Abilities)
	}
	held, next := c.abilitiesOf(owner), *c
	next.setAbilities(owner, replaced(held, i))
	event := next.resizeSheets(Event{Kind: AbilityRemoved, Who: owner, Subject: held[i].Name}, held[i], -1)
	return c.commitIfValid(next, event)
}

// resizeSheets gives an ability's boxes to whoever the event is about, or with
// a sign of -1 takes them away.
func (c *Campaign) resizeSheets(event Event, ability Ability, sign int) Event {
	for _, ch := range c.Characters {
		if event.Who != "" && event.Who != ch.Name {
			continue
		}
		ch.resize(ability.Modifier, sign)
		c.put(ch)
		// A healing clock that shrinks to what is ticked has filled.
		if clock := c.HealingClock(ch); clock.Left() <= 0 {
			ch.Healing = clock.Segments
			c.put(ch)
			healed := c.applyAll(Event{}, tickHealing{ch.Name, 0})
			if event.Who != "" {
				event.Tick, event.Changes = healed.Tick, healed.Changes
			}
		}
	}
	return event
}
