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
	*a = approach{base: a.base, chosen: a.chosen, stakes: usualStakes()}
}

func usualStakes() tracker.Stakes {
	return tracker.Stakes{Position: tracker.Risky, Effect: tracker.Standard}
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
	clocks := screen.Table().OpenClocks(isProgress)
	position, effect := stakesFields(&a.stakes)
	if len(clocks) == 0 {
		effect.Text = effect.Text.Add(canvas.Plain, " effect") // there is room to say so
	}
	fields := []widget.Field{a.baseField(screen, traits), position, effect}
	return append(fields, clockField("w", "Clock to tick", clocks, &a.clock)...)
}

// baseField chooses what is rolled: a trait, or a bare pool.
func (a *approach) baseField(screen pane.Screen, traits []tracker.Trait) widget.Field {
	field := widget.Field{Key: "/", Name: "Pick the action", Place: widget.InTitle}
	field.Text = canvas.Say(canvas.Bold, a.base.Pool.String())
	if trait := a.base.Trait; trait != "" {
		field.Text = canvas.Say(canvas.Bold, string(trait)).Clip(14).Add(canvas.Plain, " ")
		field.Text = field.Text.Then(widget.Rating(rating(screen.Table(), trait)))
	}
	field.Press = pane.Always(func() {
		screen.Open(pages.NewTraitMenu(screen, traits, a.base.Trait, func(trait tracker.Trait) {
			a.setBase(tracker.Base{Trait: trait})
		}))
	})
	field.Change = func(by int) error {
		trait := widget.Cycle(append(slices.Clip(traits), ""), a.base.Trait, by)
		a.setBase(tracker.Base{Trait: trait, Pool: a.base.Pool})
		return nil
	}
	return field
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
