package pages

import (
	"slices"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// ownAbility is the form for an ability that the game does not list.
type ownAbility struct {
	formPage
	ch      tracker.Character
	ability tracker.Ability
}

func askOwnAbility(screen pane.Screen, ch tracker.Character) {
	screen.Ask(pane.Prompt{Label: "Ability", Hint: "What is it called?", Submit: func(text string) error {
		name, err := tracker.ParseName(text)
		if err != nil {
			return err
		}
		page := &ownAbility{formPage: formPage{screen: screen, title: string(name)}, ch: ch}
		page.ability.Name, page.ability.Dice = name, 1
		page.form.Point()
		screen.Open(page)
		return page.askRolls()
	}})
}

func (p *ownAbility) askRolls() error {
	p.screen.Ask(pane.Prompt{
		Label: "It bears on", Text: view.Join(", ", p.ability.On...),
		Hint: "Actions, attributes or kinds of roll, like: skirmish, resist",
		Submit: func(text string) error {
			tried := p.ability
			tried.On = nil
			for word := range strings.SplitSeq(text, ",") {
				if word = strings.TrimSpace(word); word != "" {
					tried.On = append(tried.On, tracker.RollTag(word))
				}
			}
			// Adding it to an empty campaign has the rules check the words, and spell them out.
			scratch := tracker.NewCampaign(p.screen.Table().Campaign.Game)
			if _, err := scratch.AddAbility("", tried); err != nil {
				return err
			}
			p.ability.On = slices.Concat(scratch.Abilities, scratch.Characters[0].Abilities)[0].On
			return nil
		},
	})
	return nil
}

func (p *ownAbility) askWhen() error {
	p.screen.Ask(pane.Prompt{
		Label: "When", Text: string(p.ability.When),
		Hint: "With a condition it is a box to tick. With none it is always on.",
		Submit: func(text string) (err error) {
			p.ability.When, err = tracker.ParseNote(text)
			return err
		},
	})
	return nil
}

func (p *ownAbility) Refresh() {
	a, words := &p.ability, p.screen.Table().Words()
	rolls, when := widget.Button("o", "Rolls", p.askRolls), widget.Button("w", "When", p.askWhen)
	rolls.Text = widget.Labelled("On", view.Join(", ", a.On...))
	when.Text = widget.Labelled("When", a.When)
	if a.When == "" {
		when.Text = canvas.Say(canvas.Plain, "No condition")
	}
	fields := []widget.Field{
		widget.Number("", "Dice", &a.Dice, -5, 5),
		widget.Number("", "Effect", &a.Effect, -4, 4),
		widget.Number("", "Result levels", &a.Level, -3, 3),
		widget.Number("", words.Say("Stress to use it"), &a.Cost, 0, 9),
		widget.Number("", "Uses a score", &a.Uses, 0, 9),
		widget.Toggle("!", "It is the crew's", &a.Crew),
		rolls,
		when,
		widget.Button("a", "Add it", p.add),
	}
	for i := range fields {
		fields[i].Place = widget.OnOwnLine
	}
	p.form.Set(fields)
	p.hint = canvas.Say(canvas.Faint, view.Title(view.AbilityText(words, *a))+".")
}

// Bindings make enter add the ability, so that closing the page never loses it unasked.
func (p *ownAbility) Bindings() []pane.Binding {
	return p.bindingsWith(pane.Bind("", p.add, "enter").WithHint("add it"))
}

func (p *ownAbility) add() error { return addAbility(p.screen, p.ch, p.ability, p.screen.ClosePage) }
