package tabs

import (
	"cmp"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pages"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// usualPool is where a pool starts for someone with no sheet.
const usualPool roller.Pool = 2

// approach is what the roller is trying, and how. An action and a group action share it.
type approach struct {
	base tracker.Base
	// chosen is set once the action is no longer the one that fitd opened with.
	chosen bool
	bonus  int
	stakes tracker.Stakes
	// resistWith is nil for the action's own attribute.
	resistWith *tracker.Base
	clock      tracker.ID
	// danger is the clock to race: nil for the newest, or 0 for none.
	danger *tracker.ID
	// engagement is the entry whose position has been taken up.
	engagement int64
}

func newApproach() approach {
	a := approach{base: tracker.Base{Pool: usualPool}}
	a.reset()
	return a
}

// reset keeps only the action, so that nothing rides along to the next roller.
func (a *approach) reset() {
	*a = approach{base: a.base, chosen: a.chosen, stakes: tracker.Stakes{Position: tracker.Risky, Effect: tracker.Standard}}
}

// isChanged reports whether a reset would drop something that the player has set.
func (a *approach) isChanged() bool {
	isPositionSet := a.stakes.Position != tracker.Risky && a.engagement == 0
	return a.clock != 0 || a.stakes.Effect != tracker.Standard || isPositionSet
}

// follow drops what the campaign no longer has, and takes up an engagement's position.
func (a *approach) follow(table *pane.Table) {
	game := &table.Campaign.Game
	if !slices.Contains(append(game.Actions(), game.AttributeNames()...), a.base.Trait) {
		a.base.Trait = ""
	}
	if !a.chosen && len(table.Character.Ratings) > 0 {
		a.base.Trait = bestAction(table)
	}
	forgetClosedClock(table.Campaign, &a.clock)
	a.forgetUndoneEngagement(table)
	a.takeUpEngagement(table)
}

// forgetUndoneEngagement gives up the position that it set, unless the player has since chosen another.
func (a *approach) forgetUndoneEngagement(table *pane.Table) {
	for _, e := range table.Log {
		if e.ID != a.engagement || !e.Undone || e.Roll == nil {
			continue
		}
		a.engagement = 0
		if a.stakes.Position == tracker.StartingPosition(e.Roll.Outcome) {
			a.stakes.Position = tracker.Risky
		}
	}
}

// takeUpEngagement sets the position from an engagement that no action has followed yet.
func (a *approach) takeUpEngagement(table *pane.Table) {
	latest, _ := table.Latest(func(e tracker.Entry) bool {
		return e.Roll != nil && (e.Roll.Reading == tracker.Engagement || e.Roll.Position != "")
	})
	if latest.Roll != nil && latest.Roll.Reading == tracker.Engagement && latest.ID != a.engagement {
		a.engagement, a.stakes.Position = latest.ID, tracker.StartingPosition(latest.Roll.Outcome)
	}
}

// keepTo falls back on the character's best action if the trait is not one that a tab can roll.
func (a *approach) keepTo(traits []tracker.Trait, table *pane.Table) {
	if a.base.Trait != "" && !slices.Contains(traits, a.base.Trait) {
		a.base.Trait = bestAction(table)
	}
}

// rating returns a character's dots in an action or an attribute.
func rating(table *pane.Table, trait tracker.Trait) tracker.Rating {
	game := &table.Campaign.Game
	if i := slices.Index(game.AttributeNames(), trait); i >= 0 && !slices.Contains(game.Actions(), trait) {
		return table.Character.Attribute(game.Attributes[i])
	}
	return table.Character.Ratings[trait]
}

func bestAction(table *pane.Table) tracker.Trait {
	ratings := table.Character.Ratings
	return slices.MaxFunc(table.Campaign.Game.Actions(), func(a, b tracker.Trait) int {
		return cmp.Compare(ratings[a], ratings[b])
	})
}

func (a *approach) setBase(base tracker.Base) {
	if base.Trait != "" {
		base.Pool = a.base.Pool // to come back to
	}
	a.base, a.chosen, a.bonus, a.resistWith = base, true, 0, nil
}

func (a *approach) setPool(dice int) error {
	a.setBase(tracker.Base{Pool: roller.Pool(dice)})
	return nil
}

// clockName returns the name of the clock aimed at, or "".
func (a *approach) clockName(table *pane.Table) tracker.Name {
	clock, _ := live.FindClock(table.Campaign, a.clock)
	return clock.Name
}

func isDanger(clock tracker.Clock) bool   { return clock.Danger }
func isProgress(clock tracker.Clock) bool { return !clock.Danger }

// dangerClock returns the danger clock to race: the one chosen, or else the newest that is open.
func (a *approach) dangerClock(table *pane.Table) (clock tracker.Clock, found bool) {
	open := table.OpenClocks(isDanger)
	if len(open) == 0 || a.danger != nil && *a.danger == 0 {
		return clock, false
	}
	for _, clock := range open {
		if a.danger != nil && clock.ID == *a.danger {
			return clock, true
		}
	}
	return open[len(open)-1], true
}

// fields returns the choice of a trait, the position, the effect and the clock.
func (a *approach) fields(screen pane.Screen, traits []tracker.Trait) []widget.Field {
	table := screen.Table()
	base := widget.Field{Key: "/", Name: "Pick the action", Place: widget.InTitle}
	base.Text = canvas.Say(canvas.Bold, a.base.Pool.String())
	if trait := a.base.Trait; trait != "" {
		base.Text = canvas.Say(canvas.Bold, string(trait)).Clip(14).Add(canvas.Plain, " ")
		base.Text = base.Text.Then(widget.Rating(rating(table, trait)))
	}
	base.Press = pane.Always(func() {
		screen.Open(pages.NewTraitMenu(screen, traits, a.base.Trait, func(trait tracker.Trait) {
			a.setBase(tracker.Base{Trait: trait})
		}))
	})
	base.Change = func(by int) error {
		trait := widget.Cycle(append(slices.Clip(traits), ""), a.base.Trait, by)
		a.setBase(tracker.Base{Trait: trait, Pool: a.base.Pool})
		return nil
	}
	fields := append([]widget.Field{base}, stakesFields(&a.stakes)...)
	if len(table.OpenClocks(isProgress)) == 0 {
		fields[2].Text = fields[2].Text.Add(canvas.Plain, " effect") // there is room to say so
	}
	return append(fields, clockField("w", "Clock to tick", table.OpenClocks(isProgress), &a.clock)...)
}

// raceField chooses the danger clock, when a roll is aimed and there is one to race.
func (a *approach) raceField(table *pane.Table) []widget.Field {
	open := table.OpenClocks(isDanger)
	if a.clock == 0 || len(open) == 0 {
		return nil
	}
	current, found := a.dangerClock(table)
	text := canvas.Say(canvas.Faint, "vs none")
	if found {
		text = canvas.Say(canvas.Faint, "vs ").Then(clockName(current))
	}
	return []widget.Field{{Key: "v", Name: "Danger clock to race", Text: text, Place: widget.InLine, Pinned: true,
		Change: func(by int) error {
			a.danger = new(widget.Cycle(clockIDs(open), current.ID, -by))
			return nil
		},
	}}
}

func stakesFields(stakes *tracker.Stakes) []widget.Field {
	position := widget.Position(stakes.Position, view.Title(stakes.Position))
	effect := canvas.Say(canvas.Plain, view.Title(stakes.Effect))
	if stakes.Effect != tracker.Standard {
		effect = effect.In(canvas.Bold)
	}
	fields := []widget.Field{
		widget.Choice("o", "Position", position, &stakes.Position, tracker.Positions()),
		widget.Choice("f", "Effect", effect, &stakes.Effect, tracker.Effects()),
	}
	for i := range fields {
		fields[i].Place, fields[i].Pinned = widget.InLine, true
	}
	return fields
}

// clockField chooses one of some clocks or none, and is left out while there is nothing to choose.
func clockField(key, name string, clocks []tracker.Clock, chosen *tracker.ID) []widget.Field {
	if len(clocks) == 0 {
		return nil
	}
	text := canvas.Say(canvas.Faint, "No clock")
	for _, clock := range clocks {
		if clock.ID == *chosen {
			text = clockName(clock)
		}
	}
	field := widget.Choice(key, name, text, chosen, clockIDs(clocks))
	field.Place, field.Pinned = widget.InLine, true
	return []widget.Field{field}
}

func clockName(clock tracker.Clock) canvas.Text {
	return canvas.Say(widget.ClockInk(clock), string(clock.Name)).Clip(14)
}

// clockIDs lists 0 for none, and then the clocks.
func clockIDs(clocks []tracker.Clock) []tracker.ID {
	ids := []tracker.ID{0}
	for _, clock := range clocks {
		ids = append(ids, clock.ID)
	}
	return ids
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

// forgetClosedClock clears the choice of a clock that is full or has been removed.
func forgetClosedClock(c tracker.Campaign, chosen *tracker.ID) {
	if clock, found := live.FindClock(c, *chosen); !found || clock.Left() == 0 {
		*chosen = 0
	}
}
