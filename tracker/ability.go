package tracker

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/fitd-cli/fitd/tracker/internal/check"
	"github.com/fitd-cli/fitd/tracker/internal/games"
	"github.com/fitd-cli/fitd/tracker/internal/lists"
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

// Modifier is what a push, a row of harm or an ability changes.
type Modifier struct {
	Dice int `json:"dice,omitzero"`
	// Effect, Position and Level are steps towards more effect, a safer
	// position and a better result.
	Effect   int `json:"effect,omitzero"`
	Position int `json:"position,omitzero"`
	Level    int `json:"level,omitzero"`
	// ResistDice are added when resisting the consequence of this roll.
	ResistDice int `json:"resist_dice,omitzero"`
	// BestRating rolls the character's best rating in place of the action's.
	BestRating bool `json:"best_rating,omitzero"`
	// FreePush pays for one push, and FreeAssist for the helper's stress.
	FreePush   bool `json:"free_push,omitzero"`
	FreeAssist bool `json:"free_assist,omitzero"`
	// HarmRelief gives each row of harm the penalty of one so many levels lower.
	HarmRelief int `json:"harm_relief,omitzero"`
	// LeadLimit is the most that a group's bad rolls cost its leader, or 0 for no limit.
	LeadLimit    Stress `json:"lead_limit,omitzero"`
	Synchronized bool   `json:"synchronized,omitzero"`
	// ViceSlack is how far the vice die may be moved, either way.
	ViceSlack int `json:"vice_slack,omitzero"`

	// These resize the sheet for as long as the ability is on it.
	StressBoxes     Stress `json:"stress_boxes,omitzero"`
	Traumas         int    `json:"traumas,omitzero"`
	HealingSegments int    `json:"healing_segments,omitzero"`
}

func (m Modifier) validate() error {
	const mostDice, mostSteps = 30, 4
	return check.First(
		check.Range("dice", m.Dice, -mostDice, mostDice),
		check.Range("effect", m.Effect, -mostSteps, mostSteps),
		check.Range("position", m.Position, -mostSteps, mostSteps),
		check.Range("level", m.Level, -mostSteps, mostSteps),
		check.Range("resist_dice", m.ResistDice, -mostDice, mostDice),
		check.Range("harm_relief", m.HarmRelief, 0, int(Severe)),
		check.Range("lead_limit", m.LeadLimit, 0, maxMembers),
		check.Range("vice_slack", m.ViceSlack, 0, 6),
		check.Range("stress_boxes", m.StressBoxes, -maxStressBoxes, maxStressBoxes),
		check.Range("traumas", m.Traumas, -maxTraumas, maxTraumas),
		check.Range("healing_segments", m.HealingSegments, -MaxSegments, MaxSegments),
	)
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

// validateSheetAbilities checks the abilities on one sheet.
func (g Game) validateSheetAbilities(abilities []Ability) error {
	if err := check.First(
		check.Range("abilities on a sheet", len(abilities), 0, maxAbilities),
		names.CheckUnique("ability", lists.Map(abilities, Ability.entryName)),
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
		return check.OneOf("action", a.Action, g.Actions())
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
	return check.First(
		names.Check("ability", a.Name),
		names.CheckNote("condition", a.When),
		g.validateTags(a.On),
		a.validate(),
		check.Range("cost", a.Cost, 0, maxStressBoxes),
		check.Range("uses", a.Uses, 0, maxUses),
		check.Range("uses spent", a.Used, 0, a.Uses),
	)
}

// spendUse counts one use of an ability. The owner is "" for the crew.
type spendUse struct{ owner, ability Name }

func (s spendUse) apply(c *Campaign, e *Event) {
	abilities := slices.Clone(c.abilitiesOf(s.owner))
	spent := &abilities[indexOfAbility(abilities, s.ability)]
	spent.Used++
	c.setAbilities(s.owner, abilities)
	left := spent.Uses - spent.Used
	e.Changes = append(e.Changes, Change{
		Kind: UseChange, Who: s.owner, Subject: s.ability, Before: left + 1, After: left,
	})
}

// abilitiesOf returns a character's abilities, or the crew's if owner is "".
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
	c.putSheet(ch)
}

// withUsesRestored returns the abilities with none of their uses spent.
func withUsesRestored(abilities []Ability) []Ability {
	abilities = slices.Clone(abilities)
	for i := range abilities {
		abilities[i].Used = 0
	}
	return abilities
}

// ListedAbilities returns the abilities that the game offers. Those of a
// built-in list are left out where they are for traits or rolls that the game lacks.
func (g Game) ListedAbilities() []Ability {
	listed := slices.Clone(g.Abilities)
	known := rollTags(lists.Filter(g.knownTags(), g.canRoll))
	for _, ability := range builtInAbilities(g.AbilitiesFrom) {
		isReplaced := indexOfAbility(g.Abilities, ability.Name) >= 0
		fitting := lists.Filter(ability.On, known.fit)
		lacksRolls := len(ability.On) > 0 && len(fitting) == 0
		lacksPush := ability.FreePush && g.NoPush
		if isReplaced || lacksRolls || lacksPush {
			continue
		}
		ability.On = fitting
		listed = append(listed, ability)
	}
	return listed
}

// abilityLists keeps the built-in lists that have been read, since a screen asks for one at many keys.
var abilityLists sync.Map

// builtInAbilities returns a built-in list, which the caller must not change, or nil if there is no such list.
func builtInAbilities(id string) []Ability {
	kept, _ := abilityLists.Load(id)
	if abilities, isKept := kept.([]Ability); isKept {
		return abilities
	}
	text, found := games.Abilities(id)
	if !found {
		return nil
	}
	abilities := readBuiltIn(Game{}, text).Abilities
	abilityLists.Store(id, abilities)
	return abilities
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

// indexOfAbility returns the index of the ability with this whole name, in any letter case, or -1.
func indexOfAbility(abilities []Ability, name Name) int {
	return slices.IndexFunc(abilities, func(a Ability) bool { return SameName(string(a.Name), string(name)) })
}

// findAbility returns the index of the ability that a player means.
func findAbility(typed Name, among []Ability) (index int, err error) {
	all := lists.Map(among, Ability.entryName)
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
	if ability, err = c.Game.matchAbility(ability); err != nil {
		return Event{}, err
	}
	owner, holder := ch.Name, string(ch.Name)
	if ability.Crew {
		owner, holder = "", "the crew"
	}
	held := c.abilitiesOf(owner)
	if indexOfAbility(held, ability.Name) >= 0 {
		return Event{}, fmt.Errorf("%s already has %s: remove it first to change it", holder, ability.Name)
	}
	next := *c
	next.setAbilities(owner, lists.Append(held, ability))
	event := next.resizeSheets(Event{Kind: AbilityAdded, Who: owner, Subject: ability.Name}, ability, +1)
	return c.commitIfValid(next, event)
}

// matchAbility returns an ability that a player has typed with its names in full, and checks it.
func (g Game) matchAbility(a Ability) (Ability, error) {
	var badName, badNote, err error
	a.Name, badName = ParseName(string(a.Name))
	a.When, badNote = ParseNote(string(a.When))
	if err = check.First(badName, badNote); err != nil {
		return a, err
	}
	a.On = slices.Clone(a.On)
	for i, tag := range a.On {
		if a.On[i], err = g.matchTag(tag); err != nil {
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
		owner = ""
		i -= len(ch.Abilities)
	}
	held, next := c.abilitiesOf(owner), *c
	next.setAbilities(owner, lists.Remove(held, i))
	event := next.resizeSheets(Event{Kind: AbilityRemoved, Who: owner, Subject: held[i].Name}, held[i], -1)
	return c.commitIfValid(next, event)
}

// resizeSheets applies an ability's track sizes to the event's character, or to
// everyone if it names none. The sign is +1 to add them and -1 to take them off.
func (c *Campaign) resizeSheets(event Event, ability Ability, sign int) Event {
	for _, ch := range c.Characters {
		if event.Who != "" && event.Who != ch.Name {
			continue
		}
		ch.resize(ability.Modifier, sign)
		c.putSheet(ch)
		// A healing clock that shrinks to what is ticked has filled.
		if clock := c.HealingClock(ch); clock.Left() <= 0 {
			ch.Healing = clock.Segments
			c.putSheet(ch)
			healed := c.applyAll(Event{}, tickHealing{ch.Name, 0})
			if event.Who != "" {
				event.Tick, event.Changes = healed.Tick, healed.Changes
			}
		}
	}
	return event
}
