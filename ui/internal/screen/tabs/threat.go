package tabs

import (
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// threatTab is the Action tab's form with a number of threats, over the odds of each.
type threatTab struct{ *actionTab }

func newThreatTab(base panel) *threatTab { return &threatTab{newActionTab(base)} }

func (*threatTab) Name() string { return "Threat" }

func (*threatTab) Rolls() []tracker.Kind { return []tracker.Kind{tracker.ThreatRoll} }

func (t *threatTab) Rule() string {
	return t.say("Roll an action or an attribute, with a die more for each threat after the first; T sets how many. " +
		"Each threat gets one die, the best going to the first, so count the worst threat first. " +
		"A 6 avoids it, and a 4/5 reduces it unless you are desperate. Controlled needs no roll. " +
		"Afterwards r resists: that improves one threat a step, " +
		"and \"Trauma\" is its chance if you resist once whenever a threat is left.")
}

func (t *threatTab) Refresh() {
	table := t.table()
	c := table.ForOdds()
	traits := c.Game.ThreatTraits()
	threat := tracker.Threat{Action: t.drafted(c, traits), Threats: 1 + t.furtherParts}

	t.begin(doer(table.Character.Name, "rolls"))
	t.tense = threat.Position == tracker.Desperate
	move, forecast, err := foresee(c, threat, &t.boxes)
	t.move = move
	t.form.Set(t.fields(forecast.Preview, traits, []widget.Field{t.threatsField()}))
	if err != nil {
		t.showRefusal(err)
		return
	}
	t.showForecast(forecast)
	unticked := t.extras.unticked(c, table.Character)
	t.answer = func(r room) (stack widget.Stack) {
		addParts(&stack, forecast.Parts, r)
		stack.Space()
		addThreatFigures(&stack, forecast, r)
		harmNote(&stack, unticked, r.width)
		addChangedStakes(&stack, t.set.approach.stakes, forecast.Stakes)
		addSources(&stack, forecast, r)
		return stack
	}
}

func (t *threatTab) threatsField() widget.Field {
	return widget.Field{
		Key: "T", Name: "Number of threats", Text: canvas.Say(canvas.Bold, view.Count(1+t.furtherParts, "threat")),
		Place: widget.InLine, Pinned: true,
		Change: func(by int) error {
			t.furtherParts = (t.furtherParts + by + tracker.MaxParts) % tracker.MaxParts
			return nil
		},
	}
}

// addThreatFigures adds the risk and the reward on one line, and then what else bears on the choice.
func addThreatFigures(stack *widget.Stack, f view.Forecast, r room) {
	peril := canvas.Say(canvas.Plain, f.Words.Say("Trauma if resisted ")).Then(widget.Peril(f.Odds.TraumaIfResisted))
	figures := append([]canvas.Text{peril}, earnings(f.Preview)...)
	stack.Add(widget.Major, canvas.Indent(1, canvas.Flow(r.width-1, "  ", figures...))...)
	for _, note := range view.ThreatNotes(f) {
		stack.Add(widget.Useful, indented(canvas.From(note)).Clip(r.width))
	}
}
