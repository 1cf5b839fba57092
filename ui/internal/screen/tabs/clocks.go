package tabs

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
)

// clocksTab keeps the real clocks, and answers how a race between two would go.
type clocksTab struct {
	panel
	race raceDraft
}

func newClocksTab(base panel) *clocksTab {
	t := &clocksTab{panel: base, race: newRaceDraft()}
	t.form.Digit = func(dice int) error {
		t.race.Pool = roller.Pool(dice)
		return nil
	}
	return t
}

func (*clocksTab) Name() string { return "Clocks" }

func (*clocksTab) Rolls() []tracker.Kind { return nil }

func (*clocksTab) reset() {}

func (t *clocksTab) Rule() string {
	const keys = "On a clock, a digit or the arrows tick it, enter edits it, " +
		"p rolls a project on it and x removes it."
	const races = " In a race, a 4 or better ticks progress by its effect: " +
		"1 limited, 2 standard, 3 great, 5 extreme. " +
		"A consequence ticks danger by position: 1 controlled, 2 risky, 3 desperate. " +
		"These odds suppose the same roll each time, and no consequence resisted."
	if !t.table().Campaign.Game.Has(tracker.ActionRoll) {
		return keys
	}
	return keys + t.say(races)
}

// OpenClocks visits the tab with the cursor on a clock: with 0, the danger
// clock in play, or else the first. With no clocks, or when the tab is already open, it asks for a new one.
func (s *Set) OpenClocks(id tracker.ID) error {
	table := s.screen.Table()
	wasOpen := s.current == s.clocks
	s.visit(s.clocks)
	if len(table.Campaign.Clocks) == 0 || wasOpen && id == 0 {
		return s.clocks.askNew(false)
	}
	clock, found := live.FindClock(table.Campaign, id)
	if !found {
		clock, found = s.approach.dangerClock(table)
	}
	if !found {
		clock = table.Campaign.Clocks[0]
	}
	s.clocks.Refresh()
	s.clocks.form.Focus(clockFieldName(clock.ID))
	return nil
}

func clockFieldName(id tracker.ID) string { return fmt.Sprint("Clock ", id) }

func (t *clocksTab) Refresh() {
	clocks := t.table().Campaign.Clocks
	t.begin("Clocks")
	nameWidth := 0
	for _, clock := range clocks {
		nameWidth = max(nameWidth, min(canvas.Say(canvas.Plain, string(clock.Name)).Width(), 12))
	}
	var fields []widget.Field
	for i, clock := range clocks {
		fields = append(fields, t.clockField(clock, widget.BoxKey(i), nameWidth))
	}
	fields = append(fields,
		widget.Button("n", "New clock", func() error { return t.askNew(false) }).At(widget.StartsLine),
		widget.Button("D", "New danger clock", func() error { return t.askNew(true) }).At(widget.InLine),
	)
	t.form.Set(append(fields, t.race.refresh(&t.panel)...))
	if len(clocks) > 0 {
		t.asides = []canvas.Text{canvas.Join("  ", widget.Hint("1-9 ←→", "tick"), widget.Hint("x", "remove"))}
	}
}

func (t *clocksTab) clockField(clock tracker.Clock, key string, nameWidth int) widget.Field {
	name := clockFieldName(clock.ID)
	text := canvas.Say(canvas.Plain, string(clock.Name)).Fit(nameWidth)
	if clock.Segments <= 12 {
		text = canvas.Join(" ", text, widget.ClockSegments(clock))
	}
	text = canvas.Join(" ", text, widget.ClockFigure(clock))
	if clock.Secret {
		text = text.Add(canvas.Faint, " secret")
	}
	tick := func(by int) error { return t.tick(clock, by) }
	return widget.Field{
		Key: key, Name: name, Label: "Go to " + string(clock.Name), Text: text, Change: tick, Add: tick, Digit: tick,
		Press: pane.Always(func() { t.form.Focus(name) }),
		Focus: func() { t.race.follow(clock) },
		Remove: func() error {
			remove := func(c *tracker.Campaign, k tracker.Clock) (tracker.Event, error) { return c.RemoveClock(k.Name) }
			return t.screen.Save(pane.Save{What: "removing a clock", Change: pane.OnClock(clock.ID, remove)})
		},
	}
}

func (t *clocksTab) tick(clock tracker.Clock, by int) error {
	if by == 0 || by < 0 && clock.Filled == 0 || by > 0 && clock.Left() == 0 {
		return errors.New("the clock goes no further that way")
	}
	tick := func(c *tracker.Campaign, k tracker.Clock) (tracker.Event, error) { return c.TickClock(k.Name, by) }
	return t.screen.Save(pane.Save{What: "ticks on " + string(clock.Name), Change: pane.OnClock(clock.ID, tick)})
}

func (t *clocksTab) focusedClock() (clock tracker.Clock, found bool) {
	clocks := t.table().Campaign.Clocks
	i := slices.IndexFunc(clocks, func(k tracker.Clock) bool { return clockFieldName(k.ID) == t.form.Focused().Name })
	if i < 0 {
		return clock, false
	}
	return clocks[i], true
}

func (t *clocksTab) Bindings() []pane.Binding {
	clock, isOnClock := t.focusedClock()
	if !isOnClock {
		return t.refuseRoll(errNoRoll)
	}
	edit := pane.Bind("Edit "+string(clock.Name), func() error { return t.askEdit(clock) }, "enter")
	project := pane.Bind("Project roll on "+string(clock.Name), func() error { return t.openProject(clock) }, "p")
	return append([]pane.Binding{edit.WithHint("edit"), project.WithHint("project")}, t.form.Bindings()...)
}

func (t *clocksTab) openProject(clock tracker.Clock) error {
	if clock.Danger || clock.Left() == 0 {
		return errors.New("a project needs a progress clock that is not full")
	}
	return t.set.fortune.open(tracker.Project, clock.ID)
}
