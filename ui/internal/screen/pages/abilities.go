package pages

import (
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// AskAbility offers the abilities that the game lists and the character or the crew lacks.
func AskAbility(screen pane.Screen, ch tracker.Character) error {
	c := screen.Table().Campaign
	held := slices.Concat(ch.Abilities, c.Abilities)
	var choices []pane.Choice
	for _, ability := range c.Game.ListedAbilities() {
		if ability.Crew && screen.Table().IsGuest {
			continue
		}
		if slices.ContainsFunc(held, func(a tracker.Ability) bool { return a.Name == ability.Name }) {
			continue
		}
		choice := pane.Choice{Label: string(ability.Name), Detail: view.AbilityText(screen.Table().Words(), ability)}
		if ability.Crew {
			choice.Label += " (crew)"
		}
		choice.Run = func() error {
			if ability.ChooseAction {
				askAction(screen, ch, ability)
				return nil
			}
			return addAbility(screen, ch, ability, nil)
		}
		choices = append(choices, choice)
	}
	own := pane.Always(func() { askOwnAbility(screen, ch) })
	choices = append(choices, pane.Choice{Label: "Your own", Detail: "one that is not listed", Run: own})
	screen.Ask(pane.Prompt{Label: "Ability for " + string(ch.Name), Choices: choices})
	return nil
}

func askAction(screen pane.Screen, ch tracker.Character, ability tracker.Ability) {
	var choices []pane.Choice
	for _, action := range screen.Table().Campaign.Game.Actions() {
		choices = append(choices, pane.Choice{Label: string(action), Run: func() error {
			ability.Action = action
			return addAbility(screen, ch, ability, nil)
		}})
	}
	screen.Ask(pane.Prompt{Label: string(ability.Name) + " in", Choices: choices})
}

func addAbility(screen pane.Screen, ch tracker.Character, ability tracker.Ability, then func()) error {
	add := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) { return c.AddAbility(who, ability) }
	added := func(tracker.Entry) {
		screen.Say(view.Join(": ", string(ability.Name), view.AbilityText(screen.Table().Words(), ability)) + ".")
		if then != nil {
			then()
		}
	}
	return screen.Save(pane.Save{What: string(ability.Name), Change: pane.OnCharacter(ch.ID, add), Then: added})
}
