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
}

// Blades returns Blades in the Dark, the game of a campaign that names no other.
func Blades() Game {
	return Game{
		Name: "Blades in the Dark",
		Attributes: []Attribute{
			{"Insight", []Trait{"Hunt", "Study", "Survey", "Tinker"}},
			{"Prowess", []Trait{"Finesse", "Prowl", "Skirmish", "Wreck"}},
			{"Resolve", []Trait{"Attune", "Command", "Consort", "Sway"}},
		},
		StressBoxes: 9,
		TraumaLimit: 4,
		TraumaOn:    LastBox,
		Conditions:  []Name{"Cold", "Haunted", "Obsessed", "Paranoid", "Reckless", "Soft", "Unstable", "Vicious"},
		PushCost:    2,
		ResistCost:  map[roller.Reading]Stress{roller.Sixes: -1, 6: 0, 5: 1, 4: 2, 3: 3, 2: 4, 1: 5},
	}
}

// Games returns the built-in games by their short names.
func Games() map[string]Game {
	scum := Blades()
	scum.Name = "Scum and Villainy"
	scum.Attributes[0].Actions = []Trait{"Doctor", "Hack", "Rig", "Study"}
	scum.Attributes[1].Actions = []Trait{"Helm", "Scramble", "Scrap", "Skulk"}
	return map[string]Game{"blades": Blades(), "scum-and-villainy": scum}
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
	return each(g.Attributes, func(a Attribute) Trait { return a.Name })
}

func (g Game) attribute(name Trait) (Attribute, error) {
	names := g.AttributeNames()
	name, err := Match("attribute", name, names)
	if err != nil {
		return Attribute{}, err
	}
	return g.Attributes[slices.Index(names, name)], nil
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

func (g Game) validate() error {
	for reading := roller.Reading(1); reading <= roller.Sixes; reading++ {
		cost, given := g.ResistCost[reading]
		if !given || len(g.ResistCost) != int(roller.Sixes) {
			return fmt.Errorf("resist_cost needs exactly the readings 1 to %d", roller.Sixes)
		}
		if err := within("resist_cost", cost, -maxStressBoxes, maxStressBoxes); err != nil {
			return err
		}
	}
	if err := within("attributes", len(g.Attributes), 1, maxAttributes); err != nil {
		return err
	}
	for _, attribute := range g.Attributes {
		if err := within(fmt.Sprintf("actions in %q", attribute.Name), len(attribute.Actions), 1, maxActions); err != nil {
			return err
		}
	}
	for _, trait := range append(g.Actions(), g.AttributeNames()...) {
		if looksLikeNumber(string(trait)) {
			return fmt.Errorf("%q would be taken for a number of dice: start it with a letter", trait)
		}
	}
	return first(
		checkName("name", g.Name),
		checkUniqueNames("attribute", g.AttributeNames()),
		checkUniqueNames("action", g.Actions()),
		within("traumas", len(g.Conditions), 0, maxTraumas),
		checkUniqueNames("trauma", g.Conditions),
		within("stress_boxes", g.StressBoxes, 1, maxStressBoxes),
		within("trauma_limit", g.TraumaLimit, 1, maxTraumas),
		within("push_cost", g.PushCost, 0, maxStressBoxes),
		oneOf("trauma_on", g.TraumaOn, []TraumaRule{LastBox, Overflow}),
	)
}

func each[T, U any](items []T, field func(T) U) []U {
	fields := make([]U, len(items))
	for i, item := range items {
		fields[i] = field(item)
	}
	return fields
}
