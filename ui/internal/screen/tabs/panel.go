package tabs

import (
	"errors"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/layout"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

var (
	// errNoDice refuses real dice where enter would roll none.
	errNoDice = errors.New("this takes no dice")
	errNoRoll = errors.New("this tab rolls nothing: tab goes to the next")
)

// panel is what every tab has in common: a form, a rule across, and the answer below it.
type panel struct {
	screen pane.Screen
	set    *Set
	form   widget.Form
	shown
}

// shown is what a refresh works out for the panel to draw.
type shown struct {
	title canvas.Text
	// asides are wordings of the pool, longest first.
	asides []canvas.Text
	// notes stand above the form.
	notes   func(width int) widget.Stack
	divider canvas.Text
	// alarms are red banners. Tense also reddens the frame.
	alarms  []string
	tense   bool
	answer  func(room) widget.Stack
	pending []tracker.Mark
}

func (p *panel) table() *pane.Table { return p.screen.Table() }

// say puts a phrase of fitd's own into the game's words.
func (p *panel) say(phrase string) string { return p.table().Words().Say(phrase) }

func (p *panel) endTyping() { p.form.EndTyping() }

func (p *panel) Pending() []tracker.Mark { return p.pending }

func (*panel) Cover() layout.Cover { return layout.RollPanel }

// begin starts a refresh with a title such as "Silas rolls".
func (p *panel) begin(title string) {
	p.shown = shown{title: canvas.Say(canvas.Bold, title), divider: canvas.Say(canvas.Bold, "Odds")}
	if whatIf := p.table().WhatIf; whatIf != nil {
		question := p.table().Words().Sayf(" What if stress is %d? ", *whatIf)
		p.divider = canvas.Say(canvas.Accent|canvas.Bold|canvas.Reverse, question)
	}
}

// doer names a character in a title, briefly enough to leave room for the rest.
func doer(name tracker.Name, verb string) string { return shortName(name) + " " + verb }

func shortName(name tracker.Name) string {
	return canvas.Say(canvas.Plain, string(name)).Clip(12).String()
}

// foresee returns a move with its ticked boxes, and the forecast for that.
func foresee(c tracker.Campaign, move tracker.Move, ticked *boxes) (tracker.Move, view.Forecast, error) {
	move, err := ticked.apply(c, move)
	if err != nil {
		return move, view.Forecast{}, err
	}
	forecast, err := view.Foresee(c, move, 0)
	return move, forecast, err
}

// showForecast fills in what every forecast has: the pool, the banners and the stress to be paid.
func (p *panel) showForecast(f view.Forecast) {
	dice := canvas.Say(canvas.Bold, f.Dice)
	p.asides = []canvas.Text{dice}
	if f.From != "" {
		p.asides = []canvas.Text{dice.Add(canvas.Faint, ": "+f.From), dice}
	}
	for _, warning := range f.Warnings {
		p.alarms = append(p.alarms, canvas.Say(canvas.Plain, warning.Who).Clip(16).String()+" "+warning.Fate)
	}
	p.pending = f.UpFront
}

// showRefusal puts the reason that there can be no roll in place of the odds.
func (p *panel) showRefusal(reason error) {
	p.divider = canvas.Say(canvas.Danger, "Cannot roll")
	p.answer = func(r room) (stack widget.Stack) {
		stack.Add(widget.Vital, canvas.Indent(1, canvas.Say(canvas.Bad, Explain(reason)).Wrap(r.width-1))...)
		return stack
	}
}

// Explain words a refusal for the screen.
func Explain(err error) string {
	if errors.Is(err, tracker.ErrNeedsHelp) {
		return "Level 3 harm needs an assist (a), or a push to act (capital P)."
	}
	return view.Title(tracker.Printable(err.Error()))
}

// rollKeys returns the form's keys, with enter and d for the roll. Verb says what enter will do.
func (p *panel) rollKeys(verb string, roll func(realDice bool) error) []pane.Binding {
	enter := pane.Bind("", func() error { return roll(false) }, "enter").WithHint(verb)
	if focused := p.form.Focused(); focused.IsButton() && p.form.Pointing() {
		enter = pane.Bind("", focused.Press, "enter").WithHint("do it")
	}
	dice := pane.Bind("", func() error { return roll(true) }, "d")
	if verb == "roll" {
		dice = dice.WithHint("real dice")
	}
	return append([]pane.Binding{enter, dice}, p.form.Bindings()...)
}

// refuseRoll returns the form's keys, with an enter and a d that only say why there is no roll.
func (p *panel) refuseRoll(reason error) []pane.Binding {
	return p.rollKeys("", func(bool) error { return reason })
}
