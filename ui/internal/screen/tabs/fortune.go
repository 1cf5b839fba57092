package tabs

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// fortuneTab is a roll of any pool, with a reading that says what the result means.
type fortuneTab struct {
	panel
	draft fortuneDraft
}

func newFortuneTab(base panel) *fortuneTab {
	t := &fortuneTab{panel: base, draft: fortuneDraft{reading: tracker.Plain, pool: usualPool}}
	t.form.Digit = t.draft.setPool
	return t
}

func (*fortuneTab) Name() string { return "Fortune" }

func (*fortuneTab) Rolls() []tracker.Kind { return []tracker.Kind{tracker.FortuneRoll} }

func (*fortuneTab) Rule() string {
	return "Any number of dice, or a trait from the sheet. " +
		"The reading says what the result means, and fitd applies it: an engagement sets the next position, " +
		"a project ticks its clock, a recovery ticks the healing clock, and heat comes off the counter."
}

func hasReading(game *tracker.Game, reading tracker.FortuneReading) bool {
	return game.Has(tracker.FortuneRoll) && slices.Contains(game.FortuneReadings(), reading)
}

func (t *fortuneTab) reset() {
	t.draft.setReading(t.draft.reading)
	t.form.Rewind()
}

// open visits the tab for one roll.
func (t *fortuneTab) open(reading tracker.FortuneReading, clock tracker.ID) error {
	if game := &t.table().Campaign.Game; !hasReading(game, reading) {
		return fmt.Errorf("%s has no %s roll", game.Name, reading)
	}
	t.set.visit(t)
	t.draft.setReading(reading)
	t.draft.clock = clock
	if reading == tracker.Engagement {
		t.draft.pool = 1 // the one die for luck
	}
	t.form.Rewind()
	return nil
}

func (t *fortuneTab) Refresh() {
	readings := t.table().Campaign.Game.FortuneReadings()
	if !slices.Contains(readings, t.draft.reading) {
		t.draft.setReading(readings[0])
	}
	reading := widget.Field{
		Key: "/", Name: "Next reading", Place: widget.InTitle,
		Text: canvas.Say(canvas.Bold, view.Title(t.draft.reading)),
		Change: func(by int) error {
			t.draft.setReading(widget.Cycle(readings, t.draft.reading, by))
			return nil
		},
	}
	t.begin("Fortune")
	t.form.Set(withBoxKeys(append([]widget.Field{reading}, t.draft.refresh(&t.panel)...)))
}

func (t *fortuneTab) Bindings() []pane.Binding {
	return t.rollKeys("roll", func(realDice bool) error {
		return t.screen.Roll(pane.Roll{Move: t.draft.move, RealDice: realDice, Then: t.rolled})
	})
}

func (t *fortuneTab) rolled(e tracker.Entry) {
	t.draft.dropExtras()
	t.form.Rewind()
	if e.Roll.Reading != tracker.Engagement {
		t.set.finishVisit()
		return
	}
	// The action starts at once, from the position that this has set.
	t.draft.setReading(tracker.Plain)
	t.set.showFirst()
}
