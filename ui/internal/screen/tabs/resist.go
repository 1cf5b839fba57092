package tabs

import (
	"errors"
	"fmt"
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

// resistTab is the consequence step: what went wrong, and who meets it how.
type resistTab struct {
	panel
	consequenceDraft
	race background[facingQuestion, facingAdvice]

	move tracker.Move
}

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
	return game.Words.Sayf("Resisting always works; the dice set its price in stress. From a 6 down to a 1 it costs %d, %d, "+
		"%d, %d, %d, %d, and a critical %d (below 0 clears stress). %s is a trauma, and clears your stress. Name the harm "+
		"with H or the clock with w, and what is left is marked for you: resisting and each armor box take off one level "+
		"or one tick.", cost[6], cost[5], cost[4], cost[3], cost[2], cost[1], cost[roller.Sixes], trauma)
}

func (t *resistTab) reset() {
	t.consequenceDraft = consequenceDraft{size: tracker.Stakes{}.Severity(roller.Partial)}
	t.form.Rewind()
}

// LastConsequence finds the latest action or group roll, if it left something to resist.
func (s *Set) LastConsequence() (tracker.Entry, error) {
	table := s.screen.Table()
	e, found := table.Latest(func(e tracker.Entry) bool {
		if e.Roll == nil || e.Roll.Position == "" {
			return false
		}
		// Another player's roll, from another screen, is not a pinned screen's to resist.
		isMine := func(throw tracker.Throw) bool { return throw.Who == table.Character.Name }
		return !table.Pinned || table.RollerOf(e).ID == table.Character.ID || slices.ContainsFunc(e.Roll.Throws[1:], isMine)
	})
	switch {
	case !found:
		return e, errors.New(table.Words().Say("there is no action to resist yet: tab opens Resist anyway"))
	case !isLeftToResist(table, e):
		return e, errors.New(table.Words().Say("the last action had no consequence: tab opens Resist anyway"))
	}
	return e, nil
}

// FaceConsequence opens the consequence step for the roll just made.
func (s *Set) FaceConsequence() error {
	e, err := s.LastConsequence()
	if err != nil {
		return err
	}
	table := s.screen.Table()
	game := table.Campaign.Game
	with := game.ResistWith(tracker.Action{Base: tracker.Base{Trait: e.Roll.Trait}})
	if e.Roll.ResistWith.Trait != "" {
		with.Trait = e.Roll.ResistWith.Trait
	} else if chosen := s.approach.resistWith; chosen != nil && e.WhoID == table.Character.ID {
		with = *chosen
	}
	open := func() {
		s.visit(s.resist)
		s.resist.reset()
		s.resist.cause, s.resist.with, s.resist.size = &e, &with, e.Roll.Severity(roller.Partial)
	}
	// Any member of a group may resist, so the character stays.
	roller := table.RollerOf(e)
	if len(e.Roll.Throws) > 1 || roller.ID == 0 {
		roller = table.Character
	}
	return s.screen.Switch(roller.ID, open)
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
		return tracker.Consequence{Harm: tracker.Harm{Level: min(tracker.HarmLevel(t.size), tracker.Fatal), Text: t.harm}}
	}
	return tracker.Consequence{}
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
	var forecast view.Forecast
	move, err := t.boxes.apply(c, t.resistBy(t.chosen()))
	if t.move = move; err == nil {
		forecast, err = view.Foresee(c, move, 0)
	}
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

func (t *resistTab) fields(facer tracker.Character, f view.Forecast) []widget.Field {
	table := t.table()
	attribute := attributeField(table.Campaign.Game, t.base(), func(with tracker.Base) { t.with = &with })
	attribute.Key, attribute.Place = "/", widget.InTitle
	attribute.Text = canvas.Say(canvas.Bold, string(t.base().Trait)).Clip(14)
	if t.base().Trait == "" {
		attribute.Text = canvas.Say(canvas.Bold, t.base().Pool.String())
	}
	fields := slices.Concat([]widget.Field{attribute}, t.partFields(), t.consequenceFields())

	place := widget.StartsLine
	for _, box := range slices.DeleteFunc(tracker.Armors(), isSpentBy(facer)) {
		field := widget.Tick("", view.Title(box), slices.Contains(t.armor, box), pane.Always(func() { t.flipArmor(box) }))
		fields, place = append(fields, field.At(place)), widget.InLine
	}
	take := widget.Toggle("T", "Take it, no roll", &t.noRoll)
	take.Pinned = true
	fields = append(fields, take)
	if teammates := table.Teammates(); len(teammates) > 0 {
		text := canvas.Say(canvas.Plain, "Teammate protects")
		if t.protector != 0 {
			text = canvas.Say(canvas.Bold, doer(facer.Name, "protects"))
		}
		ids := append([]tracker.ID{0}, characterIDs(teammates)...)
		fields = append(fields, widget.Choice("a", "A teammate protects", text, &t.protector, ids))
	}
	if t.isNamed() || t.racing() {
		fields = append(fields, widget.Toggle("v", "Avoids it all", &t.avoid))
	}
	fields = append(fields, t.boxes.fields(t.screen, f.Sheet.Name, nil, nil)...)
	return withBoxKeys(append(fields, otherDice(&t.bonus)))
}

// flipArmor also turns the roll off, since armor is usually spent instead of rolling.
func (t *resistTab) flipArmor(box tracker.Armor) {
	if i := slices.Index(t.armor, box); i >= 0 {
		t.armor = slices.Delete(slices.Clone(t.armor), i, i+1)
		t.noRoll = t.noRoll && len(t.armor) > 0
		return
	}
	t.armor, t.noRoll = append(slices.Clip(t.armor), box), t.noRoll || len(t.armor) == 0
	t.screen.Say("Enter spends the armor. To roll as well, untick T.")
}

// consequenceFields name the harm or the clock, and its size.
func (t *resistTab) consequenceFields() []widget.Field {
	harm := widget.Button("H", "Name the harm", t.askHarm)
	if t.harm != "" {
		harm.Text = canvas.Say(canvas.Danger, string(t.harm)).Clip(18)
		harm.Remove = pane.Always(func() { t.harm = "" })
	}
	harm.Place, harm.Pinned = widget.InLine, true
	fields := []widget.Field{harm}

	// The clock being raced comes first, then the other dangers, newest first.
	clocks := t.table().OpenClocks(isDanger)
	slices.Reverse(clocks)
	if raced, found := t.set.approach.dangerClock(t.table()); found {
		clocks = slices.Insert(slices.DeleteFunc(clocks, func(k tracker.Clock) bool { return k == raced }), 0, raced)
	}
	for _, clock := range clockField("w", "Clock that it ticks", append(clocks, t.table().OpenClocks(isProgress)...), &t.clock) {
		choose := clock.Change
		clock.Change = func(by int) error {
			t.harm = ""
			return choose(by)
		}
		fields = append(fields, clock)
	}
	if !t.isNamed() {
		return fields
	}
	text, largest := view.Count(t.size, "tick"), max(t.size, 5)
	if t.harm != "" {
		t.size, largest = min(t.size, int(tracker.Fatal)), int(tracker.Fatal)
		text = fmt.Sprint("Level ", t.size)
	}
	size := widget.Field{Key: "o", Name: "Size of the consequence", Text: canvas.Say(canvas.Bold, text), Pinned: true}
	size.Change = func(by int) error {
		t.size = (t.size-1+by+largest)%largest + 1
		return nil
	}
	return append(fields, size.At(widget.InLine))
}

func (t *resistTab) askHarm() error {
	level := min(tracker.HarmLevel(t.size), tracker.Fatal)
	checkRoller := sameRoller(t.screen)
	submit := func(text string) error {
		if err := checkRoller(); err != nil {
			return err
		}
		if text == "" {
			t.harm = ""
			return nil
		}
		harm, err := pages.ParseHarm(text, level)
		if err != nil {
			return err
		}
		t.harm, t.size, t.clock = harm.Text, int(harm.Level), 0
		return nil
	}
	hint := fmt.Sprintf("What is it? It is level %d, unless you start with another: 3 Broken leg", level)
	t.screen.Ask(pane.Prompt{Label: "Harm", Hint: hint, Submit: submit})
	return nil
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
