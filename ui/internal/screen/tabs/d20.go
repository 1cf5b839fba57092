package tabs

import (
	"fmt"

	"github.com/fitd-cli/fitd/odds/d20"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// d20Tab answers how a d20 check goes over several attempts.
type d20Tab struct {
	panel
	check    d20.Check
	attempts int
}

func newD20Tab(base panel) *d20Tab {
	return &d20Tab{panel: base, check: d20.Check{Target: 13}, attempts: 6}
}

func (*d20Tab) Name() string { return "d20" }

func (*d20Tab) Rolls() []tracker.Kind { return nil }

func (*d20Tab) reset() {}

func (*d20Tab) Rule() string {
	return `The target is the DC less your bonus, and a die at or above it succeeds. ` +
		`"Fail by" ends the attempts when you miss by that much, and "fail on" when the die is that low. ` +
		`An attempt takes 6 seconds, and enter rolls one.`
}

func (t *d20Tab) Refresh() {
	const highestTarget, highestFace = 30, 20
	check := &t.check
	t.begin("If I keep trying")
	t.divider = canvas.Say(canvas.Bold, "Odds") // a what-if has no bearing on a d20
	fields := []widget.Field{
		t.form.TypedNumber("+", "Target", &check.Target, 1, highestTarget),
		t.form.TypedNumber("", "Attempts", &t.attempts, 1, d20.MaxAttempts),
		t.form.TypedNumber("", "Fail by", &check.FailBy, 0, highestFace),
		t.form.TypedNumber("", "Fail on", &check.FailOn, 0, highestFace),
		widget.Toggle("", "Advantage", &check.Advantage),
		widget.Toggle("", "Disadvantage", &check.Disadvantage),
	}
	t.form.Set(withBoxKeys(fields))
	t.form.Digit = fields[0].Digit

	o, err := check.Odds(t.attempts)
	if err != nil {
		t.showRefusal(err)
		return
	}
	forecast := view.DescribeD20(*check, o)
	t.asides = []canvas.Text{
		canvas.Say(canvas.Faint, forecast.Title),
		canvas.Sayf(canvas.Faint, "d20 against %d", check.Target),
	}
	t.answer = func(r room) widget.Stack { return d20Answer(forecast, r) }
}

func d20Answer(f view.D20Forecast, r room) (stack widget.Stack) {
	const lead = " Try    time"
	bar := min(r.width-len(lead)-3*widget.PercentWidth-2, 30)
	stack.Add(widget.Major, canvas.Say(canvas.Faint, lead+"   done failed trying"))
	for _, i := range spread(len(f.Success), max(min(r.height-1-len(f.Facts), 12), 2)) {
		line := canvas.Say(canvas.Plain, fmt.Sprintf("%4d %7s", i+1, view.GameTime(i+1)))
		line = line.Then(widget.Percent(canvas.Bold, f.Success[i])).Then(widget.Percent(canvas.Plain, f.Failure[i]))
		line = line.Then(widget.Percent(canvas.Faint, f.Trying[i]))
		stack.Add(widget.Major, canvas.Join("  ", line, widget.Bar(f.Success[i], bar, canvas.Success)))
	}
	stack.Space()
	addFacts(&stack, f.Facts, r.width)
	return stack
}

func (t *d20Tab) Bindings() []pane.Binding {
	return t.rollKeys("roll", func(realDice bool) error {
		return t.screen.Roll(pane.Roll{Check: t.check, RealDice: realDice})
	})
}
