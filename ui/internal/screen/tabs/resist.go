package tabs

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
)

// resistTab is the consequence step: what went wrong, and who meets it how.
type resistTab struct {
	panel
	consequenceDraft
	race background[facingQuestion, facingAdvice]

	move tracker.Move
}

// consequenceDraft is dropped once its consequence has been met.
type consequenceDraft struct {
	// cause is the roll that brought the consequence, if the step was opened for one.
	cause *tracker.Entry
	// with is nil for the attribute of the action being set up.
	with  *tracker.Base
	bonus int
	// part is the one chosen of a roll that is read in parts.
	part int

	// The consequence is harm or a clock, and size is its level or its ticks.
	harm  tracker.Name
	clock tracker.ID
	size  int

	armor     []tracker.Armor
	avoid     bool
	noRoll    bool
	protector tracker.ID
	boxes     boxes
}

func newResistTab(base panel) *resistTab {
	t := &resistTab{panel: base}
	t.form.Digit = func(dice int) error {
		t.with, t.bonus = &tracker.Base{Pool: roller.Pool(dice)}, 0
		return nil
	}
	t.reset()
	return t
}

func (t *resistTab) Name() string { return t.say("Resist") }

func (*resistTab) Rolls() []tracker.Kind { return []tracker.Kind{tracker.ResistRoll} }

func (t *resistTab) Rule() string {
	game := t.table().Campaign.Game
	trauma, cost := "Marking the last box", game.ResistCost
	if game.TraumaOn == tracker.Overflow {
		trauma = "Going past the last box"
	}
	const rule = "Resisting always works; the dice set its price in stress. " +
		"From a 6 down to a 1 it costs %d, %d, %d, %d, %d, %d, and a critical %d (below 0 clears stress). " +
		"%s is a trauma, and clears your stress. " +
		"Name the harm with H or the clock with w, and what is left is marked for you: " +
		"resisting and each armor box take off one level or one tick."
	return game.Words.Sayf(rule, cost[6], cost[5], cost[4], cost[3], cost[2], cost[1], cost[roller.Sixes], trauma)
}

func (t *resistTab) reset() {
	t.consequenceDraft = consequenceDraft{size: tracker.Stakes{}.Severity(roller.Partial)}
	t.form.Rewind()
}

// facer returns who meets the consequence: a protector, or else the character.
func (t *resistTab) facer() tracker.Character {
	for _, ch := range t.table().Teammates() {
		if ch.ID == t.protector {
			return ch
		}
	}
	t.protector = 0
	return t.table().Character
}

func (t *resistTab) base() tracker.Base {
	if t.with != nil {
		return *t.with
	}
	return t.table().Campaign.Game.ResistWith(t.set.action.plain())
}

// named returns the consequence itself, with nothing set against it.
func (t *resistTab) named() tracker.Consequence {
	if clock, found := live.FindClock(t.table().Campaign, t.clock); found {
		return tracker.Consequence{Clock: clock.Name, Ticks: t.size}
	}
	if t.harm != "" {
		return tracker.Consequence{Harm: tracker.Harm{Level: t.harmLevel(), Text: t.harm}}
	}
	return tracker.Consequence{}
}

func (t *resistTab) harmLevel() tracker.HarmLevel {
	return min(tracker.HarmLevel(t.size), tracker.Fatal)
}

func (t *resistTab) isNamed() bool { return t.clock != 0 || t.harm != "" }

// chosen returns the way of meeting it that the form says.
func (t *resistTab) chosen() response {
	return response{who: t.facer(), armor: t.armor, rolls: !t.noRoll}
}

func (t *resistTab) Refresh() {
	table := t.table()
	c, facer := table.ForOdds(), t.facer()
	forgetClosedClock(c, &t.clock)
	if unspent := slices.DeleteFunc(slices.Clone(t.armor), isSpentBy(facer)); len(unspent) < len(t.armor) {
		t.armor, t.noRoll = unspent, t.noRoll && len(unspent) > 0
	}

	t.begin(doer(facer.Name, t.say("resists with")))
	move, forecast, err := foresee(c, t.resistBy(t.chosen()), &t.boxes)
	t.move = move
	t.form.Set(t.fields(facer, forecast))
	if err != nil {
		t.showRefusal(err)
		return
	}
	if !t.noRoll {
		t.showForecast(forecast)
	}
	t.showResponses(c, forecast)
}

func isSpentBy(ch tracker.Character) func(tracker.Armor) bool {
	return func(box tracker.Armor) bool { return slices.Contains(ch.SpentArmor, box) }
}

func (t *resistTab) Bindings() []pane.Binding {
	switch {
	case !t.noRoll:
		return t.rollKeys("roll", t.meet)
	case len(t.armor) > 0:
		return t.rollKeys("spend armor", t.meet)
	default:
		return t.rollKeys("take it", t.meet)
	}
}

// meet does what the form says: roll, spend armor, or take it.
func (t *resistTab) meet(realDice bool) error {
	done := func(tracker.Entry) {
		t.reset()
		t.set.finishVisit()
	}
	if !t.noRoll {
		return t.screen.Roll(pane.Roll{Move: t.move, RealDice: realDice, Then: done})
	}
	if realDice {
		return fmt.Errorf("%w: press enter, or untick T to roll", errNoDice)
	}
	against, shown := t.against(t.chosen()), t.table().Campaign
	foreseen, err := shown.Face(t.facer().Name, against)
	if err != nil {
		return err
	}
	return t.screen.Save(pane.Save{
		What: "a consequence", Then: done,
		Change: pane.OnCharacter(t.facer().ID, func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
			event, err := c.Face(who, against)
			if err == nil && !slices.Equal(event.Changes, foreseen.Changes) {
				return event, pane.ErrStale
			}
			return event, err
		}),
	})
}
