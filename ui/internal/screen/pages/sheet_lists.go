package pages

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// removable is a line that x removes.
func (s *sheet) removable(group, name string, text canvas.Text, hint string, remove edit) widget.Field {
	name = fmt.Sprint(name, " ", len(s.hints)) // two harms may read the same
	s.hints[name] = view.Join(" ", hint, "x removes it.")
	return widget.Field{
		Name: name, Group: group, Text: text.Clip(22), Remove: func() error { return s.save("a removal", remove) },
	}
}

func (s *sheet) abilityFields(c tracker.Campaign) []widget.Field {
	const group = "Abilities"
	var fields []widget.Field
	for _, ability := range slices.Concat(s.ch.Abilities, c.Abilities) {
		text := canvas.Say(canvas.Plain, view.AbilityName(ability))
		if ability.Crew {
			text = text.Add(canvas.Faint, " crew")
		}
		hint := view.Title(view.AbilityText(c.Game.Words, ability)) + "."
		remove := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.RemoveAbility(who, ability.Name)
		}
		fields = append(fields, s.removable(group, "Ability", text, hint, remove))
	}
	if s.ch.SetUp != "" {
		text := canvas.Say(canvas.Plain, "Sets up "+string(s.ch.SetUp))
		fields = append(fields, s.removable(group, "Set-up", text, "", (*tracker.Campaign).DismissSetUp))
	}
	add := widget.Button("B", "Add one", func() error { return AskAbility(s.screen, s.ch) })
	add.Group, add.Label = group, "Add an ability"
	return append(fields, add)
}

func (s *sheet) traumaAndHarmFields(c tracker.Campaign) []widget.Field {
	group := c.Game.Words.Say("Trauma and harm")
	if c.Game.TraumaPasses {
		group = "Harm"
	}
	ch := s.ch
	var fields []widget.Field
	for _, trauma := range ch.Traumas {
		text := canvas.Say(canvas.Plain, view.Title(view.TraumaName(trauma)))
		remove := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.RemoveTrauma(who, trauma)
		}
		fields = append(fields, s.removable(group, "Trauma", text, "", remove))
	}
	for _, harm := range view.WorstFirst(ch.Harm) {
		text := canvas.Say(canvas.Bad, view.HarmName(harm))
		hint := view.Title(view.HarmPenalty(c.HarmFelt(ch, harm.Level))) + "."
		remove := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.RemoveHarm(who, harm.Level, harm.Text)
		}
		fields = append(fields, s.removable(group, "Harm", text, hint, remove))
	}
	for _, box := range ch.SpentArmor {
		text := canvas.Say(canvas.Plain, "Spent "+view.ArmorName(box))
		remove := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.RestoreArmor(who, box)
		}
		fields = append(fields, s.removable(group, "Armor", text, "", remove))
	}
	if view.ShowsHealing(c.Game, ch) {
		fields = append(fields, healingField(s.screen, ch, group))
		s.hints["Healing"] = "Left and right tick it. Filling it heals."
	}
	trauma := widget.Button("t", c.Game.Words.Say("Add a trauma"), func() error { return AskTrauma(s.screen, ch) })
	harm := widget.Button("H", "Add harm", func() error { return AskHarm(s.screen, ch) })
	trauma.Group, harm.Group = group, group
	if c.Game.TraumaPasses {
		return append(fields, harm)
	}
	return append(fields, trauma, harm)
}

func healingField(screen pane.Screen, ch tracker.Character, group string) widget.Field {
	clock := screen.Table().Campaign.HealingClock(ch)
	tick := func(by int) error {
		if by == 0 || by < 0 && clock.Filled == 0 {
			return errors.New("the clock goes no further that way")
		}
		return save(screen, ch, "healing", func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			return c.TickHealing(who, by)
		})
	}
	text := canvas.Say(canvas.Plain, "Healing ").Then(widget.ClockSegments(clock))
	return widget.Field{Name: "Healing", Group: group, Text: text, Change: tick, Add: tick, Digit: tick}
}
