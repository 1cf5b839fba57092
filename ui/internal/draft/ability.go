package draft

import (
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

func heldAbilities(s State) []tracker.Ability {
	return slices.Concat(s.Character.Abilities, s.Campaign.Abilities)
}

// abilityField offers the abilities that the game lists and the character lacks, and with "" one of the player's own.
func (all *Drafts) abilityField(d *Draft, s State) control {
	var names []tracker.Name
	listed := map[tracker.Name]tracker.Ability{}
	for _, ability := range s.Campaign.Game.ListedAbilities() {
		isHeld := slices.ContainsFunc(heldAbilities(s), func(held tracker.Ability) bool {
			return held.Name == ability.Name
		})
		if isHeld || ability.Crew && s.IsGuest {
			continue
		}
		names, listed[ability.Name] = append(names, ability.Name), ability
		if ability.ChooseAction {
			d.mayAsk(abilityActionQuestion(s, ability))
		}
	}
	d.mayAsk(text(AbilityName, "Ability", "What is it called?", func(text string) (Step, error) {
		name, err := tracker.ParseName(text)
		all.ability = abilityDraft{tracker.Ability{Name: name, Modifier: tracker.Modifier{Dice: 1}}}
		return Step{Visit: AbilityForm, Ask: AbilityRolls}, err
	}))

	describe := func(name tracker.Name) Option {
		if name == "" {
			return Option{Label: "Your own", Detail: "one that is not listed"}
		}
		option := Option{Label: string(name), Detail: view.AbilityText(s.Words(), listed[name])}
		if listed[name].Crew {
			option.Label += " (crew)"
		}
		return option
	}
	label := "Ability for " + string(s.Character.Name)
	return choice(Ability, label, "none", append(names, ""), describe, func(name tracker.Name) (Step, error) {
		switch {
		case name == "":
			return Step{Ask: AbilityName}, nil
		case listed[name].ChooseAction:
			return Step{Ask: ID(AbilityAction, name)}, nil
		default:
			return taking(s, listed[name]), nil
		}
	})
}

func abilityActionQuestion(s State, ability tracker.Ability) control {
	id, label := ID(AbilityAction, ability.Name), string(ability.Name)+" in"
	return choice(id, label, "", s.Campaign.Game.Actions(), titled, func(action tracker.Trait) (Step, error) {
		ability.Action = action
		return taking(s, ability), nil
	})
}

func taking(s State, ability tracker.Ability) Step {
	add := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) { return c.AddAbility(who, ability) }
	about := view.Join(": ", string(ability.Name), view.AbilityText(s.Words(), ability)) + "."
	return saveFor(s.Character, string(ability.Name), add).followedBy(Step{Say: about})
}

// abilityDraft is an ability that the game does not list.
type abilityDraft struct{ tracker.Ability }

func (a *abilityDraft) fill(d *Draft, s State) {
	d.Title = string(a.Name)
	d.add(
		number(AbilityDice, "Dice", a.Dice, -5, 5, assign(&a.Dice)),
		number(AbilityEffect, "Effect", a.Effect, -4, 4, assign(&a.Effect)),
		number(AbilityLevels, "Result levels", a.Level, -3, 3, assign(&a.Level)),
		number(AbilityCost, s.Words().Say("Stress to use it"), a.Cost, 0, 9, assign(&a.Cost)),
		number(AbilityUses, "Uses a score", a.Uses, 0, 9, assign(&a.Uses)),
		toggle(AbilityCrew, "It is the crew's", &a.Crew),
		a.rollsField(s),
		a.whenField(),
	)
	d.note(view.Vital, plain(view.Title(view.AbilityText(s.Words(), a.Ability))+"."))
	step := taking(s, a.Ability)
	d.offerChange(s, "add it", changeOf(step.Save.What, step.Save.Change, func(s State, e tracker.Entry) Step {
		return Step{Done: true, Say: step.Then(s, e).Say}
	}))
}

func (a *abilityDraft) rollsField(s State) control {
	const hint = "Actions, attributes or kinds of roll, like: skirmish, resist"
	field := text(AbilityRolls, "It bears on", hint, func(text string) (Step, error) {
		tried := tracker.Ability{Name: a.Name, Modifier: tracker.Modifier{Dice: 1}}
		for word := range strings.SplitSeq(text, ",") {
			if word = strings.TrimSpace(word); word != "" {
				tried.On = append(tried.On, tracker.RollTag(word))
			}
		}
		// Adding it to an empty campaign has the rules check the words, and spell them out.
		scratch := tracker.NewCampaign(s.Campaign.Game)
		if _, err := scratch.AddAbility("", tried); err != nil {
			return Step{}, err
		}
		a.On = scratch.Characters[0].Abilities[0].On
		return Step{}, nil
	})
	field.Value = Value(view.Join(", ", a.On...))
	return field.shownAs(labelled("On", string(field.Value)))
}

func (a *abilityDraft) whenField() control {
	const hint = "With a condition it is a box to tick. With none it is always on."
	field := text(AbilityWhen, "When", hint, func(text string) (Step, error) {
		when, err := tracker.ParseNote(text)
		if err == nil {
			a.When = when
		}
		return Step{}, err
	})
	field.Value = Value(a.When)
	if a.When == "" {
		return field.shownAs(plain("No condition"))
	}
	return field.shownAs(labelled("When", string(a.When)))
}
