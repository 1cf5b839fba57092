package tracker

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
)

// Trait is the name of an action or an attribute.
type Trait string

// Attribute is a group of actions. It is rolled to resist.
type Attribute struct {
	Name    Trait   `json:"name"`
	Actions []Trait `json:"actions"`
}

// TraumaRule says when stress turns into trauma.
type TraumaRule string

// Trauma comes on marking the last box, or only on going past it.
const (
	LastBox  TraumaRule = "last-box"
	Overflow TraumaRule = "overflow"
)

// Game is everything in which one Forged in the Dark game differs from another.
// The fields from TraumaPasses on may be left empty.
type Game struct {
	Name        Name        `json:"name"`
	Attributes  []Attribute `json:"attributes"`
	StressBoxes Stress      `json:"stress_boxes"`
	TraumaLimit int         `json:"trauma_limit"`
	TraumaOn    TraumaRule  `json:"trauma_on"`
	Conditions  []Name      `json:"traumas"`
	PushCost    Stress      `json:"push_cost"`
	// ResistCost has a cost for each reading; 7 is a critical.
	ResistCost map[roller.Reading]Stress `json:"resist_cost"`

	// TraumaPasses makes a full track a passing state: it leaves no trauma on
	// the sheet, so nobody retires.
	TraumaPasses bool `json:"trauma_passes,omitzero"`
	// TraumaKills makes the last trauma death, and not just retirement.
	TraumaKills bool `json:"trauma_kills,omitzero"`
	// NoPush is set where stress buys no die and no effect before a roll.
	NoPush bool  `json:"no_push,omitzero"`
	Words  Words `json:"words,omitzero"`
	// Rolls and Readings are those that the game has. Empty means those of Blades.
	Rolls    []Kind           `json:"rolls,omitempty"`
	Readings []FortuneReading `json:"readings,omitempty"`
	Healing  HealingRule      `json:"healing,omitzero"`
	// AttributeXP is the size of each attribute's XP track, or 0 for none.
	AttributeXP    int              `json:"attribute_xp,omitzero"`
	Counters       []Counter        `json:"counters,omitempty"`
	Overindulgence []Overindulgence `json:"overindulgence,omitempty"`
	Entanglements  []Entanglements  `json:"entanglements,omitempty"`
	// AbilitiesFrom names a built-in list, which is offered along with Abilities.
	AbilitiesFrom string    `json:"abilities_from,omitzero"`
	Abilities     []Ability `json:"abilities,omitempty"`
	// Common abilities are the game's own rules: everyone has them without taking them.
	Common []Ability `json:"common,omitempty"`
}

// Actions lists the actions in the order of the sheet.
func (g Game) Actions() []Trait {
	var actions []Trait
	for _, attribute := range g.Attributes {
		actions = append(actions, attribute.Actions...)
	}
	return actions
}

// AttributeNames lists the attributes in the order of the sheet.
func (g Game) AttributeNames() []Trait {
	return mapped(g.Attributes, func(a Attribute) Trait { return a.Name })
}

// findAttribute finds the attribute that a player means.
func (g Game) findAttribute(typed Trait) (Attribute, error) {
	all := g.AttributeNames()
	name, err := Match("attribute", typed, all)
	if err != nil {
		return Attribute{}, err
	}
	return g.Attributes[slices.Index(all, name)], nil
}

// attributeOf returns the attribute that holds an action, or "" for none.
func (g Game) attributeOf(action Trait) Trait {
	for _, attribute := range g.Attributes {
		if slices.Contains(attribute.Actions, action) {
			return attribute.Name
		}
	}
	return ""
}

func (g Game) rolls() []Kind {
	if len(g.Rolls) == 0 {
		return []Kind{ActionRoll, ResistRoll, ViceRoll, GroupRoll, FortuneRoll}
	}
	return g.Rolls
}

// Has reports whether the game has a kind of roll.
func (g Game) Has(roll Kind) bool { return slices.Contains(g.rolls(), roll) }

// MissingRollError refuses a kind of roll that the game does not have.
type MissingRollError struct {
	Game Name
	Roll Kind
	// Instead is the roll that the game has in its place, if there is one.
	Instead Kind
}

func (e MissingRollError) Error() string {
	if e.Instead == "" {
		return fmt.Sprintf("%s has no %s roll", e.Game, e.Roll)
	}
	return fmt.Sprintf("%s has no %s roll: it has the %s roll in its place", e.Game, e.Roll, e.Instead)
}

// Require returns a [MissingRollError] unless the game has a kind of roll.
func (g Game) Require(roll Kind) error {
	if g.Has(roll) {
		return nil
	}
	missing := MissingRollError{Game: g.Name, Roll: roll}
	for _, other := range g.rolls() {
		if kindRules(other).replaces == roll || kindRules(roll).replaces == other {
			missing.Instead = other
		}
	}
	return missing
}

// hasReading reports whether the game has a fortune roll with this reading.
func (g Game) hasReading(reading FortuneReading) bool {
	return g.Has(FortuneRoll) && slices.Contains(g.FortuneReadings(), reading)
}

// FortuneReadings lists the readings that the game has.
func (g Game) FortuneReadings() []FortuneReading {
	if len(g.Readings) == 0 {
		return FortuneReadings()
	}
	return slices.Clone(g.Readings)
}
