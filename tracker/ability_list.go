package tracker

import (
	"reflect"
	"slices"
	"sync"

	"github.com/fitd-cli/fitd/tracker/internal/games"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
)

// ListedAbilities returns the abilities that the game offers. A built-in list
// loses the clauses that are for traits, rolls or counters that the game lacks.
func (g Game) ListedAbilities() []Ability {
	return g.listing(builtInAbilities(games.Abilities(g.AbilitiesFrom)))
}

// releasedAbilities is [Game.ListedAbilities] as release 2 gave it.
func (g Game) releasedAbilities() []Ability {
	return g.listing(builtInAbilities(games.ReleasedAbilities(g.AbilitiesFrom)))
}

func (g Game) listing(builtIn []Ability) []Ability {
	listed := slices.Clone(g.Abilities)
	known := rollTags(lists.Filter(g.knownTags(), g.canRoll))
	lacksCounter := func(name Name) bool {
		_, found := g.counter(name)
		return !found
	}
	for _, ability := range builtIn {
		var kept []Clause
		for _, clause := range ability.Clauses() {
			fitting := lists.Filter(clause.On, known.fit)
			lacksRolls := len(clause.On) > 0 && len(fitting) == 0
			lacksPush := clause.FreePush && g.NoPush
			if !lacksRolls && !lacksPush && !slices.ContainsFunc(clause.counters(), lacksCounter) {
				clause.On = fitting
				kept = append(kept, clause)
			}
		}
		isReplaced := indexOfAbility(g.Abilities, ability.Name) >= 0
		if !isReplaced && (kept != nil || ability.Clauses() == nil) {
			listed = append(listed, ability.withClauses(kept...))
		}
	}
	return listed
}

// abilityLists keeps the built-in lists that have been read, since the screen needs one again after most key presses.
var abilityLists sync.Map

// builtInAbilities returns the list in a compiled-in file, which the caller must not change, or nil if none was found.
func builtInAbilities(text []byte, found bool) []Ability {
	if !found {
		return nil
	}
	kept, _ := abilityLists.Load(string(text))
	if abilities, isKept := kept.([]Ability); isKept {
		return abilities
	}
	abilities := readBuiltIn(Game{}, text).Abilities
	abilityLists.Store(string(text), abilities)
	return abilities
}

// FindAbility finds one of the abilities that the game offers.
func (g Game) FindAbility(name Name) (Ability, error) {
	listed := g.ListedAbilities()
	all := lists.Map(listed, Ability.entryName)
	name, err := Match("ability", name, all)
	if err != nil {
		return Ability{}, err
	}
	return listed[slices.Index(all, name)], nil
}

// CorrectAbilities gives today's clauses to each built-in ability that was copied
// to a sheet by an earlier release. A player's own is left alone, whatever its name.
func (c *Campaign) CorrectAbilities() {
	c.replaceAbilities(sync.OnceValue(c.Game.releasedAbilities), sync.OnceValue(c.Game.ListedAbilities))
}

// replaceAbilities takes each copy of an ability of one list to its namesake in another.
// The lists are asked for only if they are needed, since every command that reads a campaign comes here.
func (c *Campaign) replaceAbilities(from, to func() []Ability) {
	replaced := func(abilities []Ability) []Ability {
		for i, held := range abilities {
			was := indexOfAbility(from(), held.Name)
			if was < 0 || !reflect.DeepEqual(held.Clauses(), from()[was].Clauses()) {
				continue
			}
			if now := indexOfAbility(to(), held.Name); now >= 0 {
				abilities = lists.Replace(abilities, i, held.withClauses(to()[now].Clauses()...))
			}
		}
		return abilities
	}
	c.Abilities = replaced(c.Abilities)
	c.updateEveryone(func(ch *Character) { ch.Abilities = replaced(ch.Abilities) })
}
