package jsonout

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// abilityJSON has a character only if it is on one's sheet.
type abilityJSON struct {
	Name      tracker.Name      `json:"name"`
	Character tracker.Name      `json:"character,omitempty"`
	Crew      bool              `json:"crew"`
	Box       bool              `json:"box"`
	On        []tracker.RollTag `json:"on"`
	Action    tracker.Trait     `json:"action,omitempty"`
	When      tracker.Note      `json:"when,omitempty"`
	Uses      int               `json:"uses"`
	Used      int               `json:"used"`
	Text      string            `json:"text"`
}

type abilitiesJSON struct {
	Abilities []abilityJSON `json:"abilities"`
}

func (j *abilitiesJSON) add(w tracker.Words, owner tracker.Name, abilities []tracker.Ability) {
	for _, a := range abilities {
		j.Abilities = append(j.Abilities, abilityJSON{
			Name: a.Name, Character: owner, Crew: a.Crew, Box: a.IsBox(), On: list(a.On), Action: a.Action,
			When: a.When, Uses: a.Uses, Used: a.Used, Text: view.AbilityText(w, a),
		})
	}
}

// HeldAbilities returns each character's abilities, then the crew's, then those that everyone has in the game.
func HeldAbilities(c tracker.Campaign) Value {
	j := abilitiesJSON{[]abilityJSON{}}
	for _, ch := range c.Characters {
		j.add(c.Game.Words, ch.Name, ch.Abilities)
	}
	j.add(c.Game.Words, "", c.Abilities)
	j.add(c.Game.Words, "", c.Game.Common)
	return j
}

// ListedAbilities returns the abilities that a game offers.
func ListedAbilities(g tracker.Game) Value {
	j := abilitiesJSON{[]abilityJSON{}}
	j.add(g.Words, "", g.ListedAbilities())
	return j
}

func abilityNames(abilities []tracker.Ability) []tracker.Name {
	names := []tracker.Name{}
	for _, ability := range abilities {
		names = append(names, ability.Name)
	}
	return names
}

// boxJSON is something that could be ticked for a roll.
type boxJSON struct {
	Name       tracker.Name `json:"name"`
	Character  tracker.Name `json:"character"`
	Ticked     bool         `json:"ticked"`
	Affordable bool         `json:"affordable"`
}
