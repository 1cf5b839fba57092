package tabs

import (
	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

func stakesFields(stakes *tracker.Stakes) (position, effect widget.Field) {
	text := widget.Position(stakes.Position, view.Title(stakes.Position))
	position = widget.Choice("o", "Position", text, &stakes.Position, tracker.Positions())
	text = canvas.Say(canvas.Plain, view.Title(stakes.Effect))
	if stakes.Effect != tracker.Standard {
		text = text.In(canvas.Bold)
	}
	effect = widget.Choice("f", "Effect", text, &stakes.Effect, tracker.Effects())
	return pinnedInLine(position), pinnedInLine(effect)
}

// pinnedInLine puts a field beside its neighbours, on a line that never scrolls away.
func pinnedInLine(field widget.Field) widget.Field {
	field.Place, field.Pinned = widget.InLine, true
	return field
}

func otherDice(bonus *int) widget.Field {
	field := widget.Number("+", "Other dice", bonus, -int(roller.MaxPool), int(roller.MaxPool))
	field.Text = canvas.Say(canvas.Plain, "Other dice 0")
	if *bonus != 0 {
		field.Text = canvas.Sayf(canvas.Bold, "Other dice %+d", *bonus)
	}
	return field
}

// attributeField chooses what to resist with: an attribute, or a bare number of dice.
func attributeField(game tracker.Game, current tracker.Base, choose func(tracker.Base)) widget.Field {
	return widget.Field{
		Name: game.Words.Say("Attribute to resist with"),
		Change: func(by int) error {
			trait := widget.Cycle(append(game.AttributeNames(), ""), current.Trait, by)
			choose(tracker.Base{Trait: trait, Pool: current.Pool})
			return nil
		},
		Digit: func(dice int) error {
			choose(tracker.Base{Pool: roller.Pool(dice)})
			return nil
		},
	}
}

func pushField(table *pane.Table, on bool, flip func() error) widget.Field {
	field := widget.Tick("p", "Push +1d", on, flip)
	field.Text = field.Text.Add(canvas.Stress, " "+view.Price(table.Words(), table.Campaign.Game.PushCost))
	return field
}

// withBoxKeys gives the boxes that have no key of their own !, @, # and so on, in order.
func withBoxKeys(fields []widget.Field) []widget.Field {
	n := 0
	for i, field := range fields {
		if field.Box && field.Key == "" {
			fields[i].Key = widget.BoxKey(n)
			n++
		}
	}
	return fields
}
