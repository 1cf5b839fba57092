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

// room is the space that an answer has.
type room struct {
	width, height int
	theme         *canvas.Theme
}

// isTall reports whether there is room to spread out.
func (r room) isTall() bool { return r.height >= 11 }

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

func (p *panel) Height(width int, roomy bool) int {
	r, least := room{width + 1, 7, &canvas.Theme{}}, widget.Useful
	if roomy {
		r.height, least = 13, widget.Spacing
	}
	return p.notesAt(r.width).Height(least) + p.form.Height(r.width) + 1 + p.answerIn(r).Height(least)
}

func (p *panel) notesAt(width int) widget.Stack {
	if p.notes == nil {
		return widget.Stack{}
	}
	return p.notes(width)
}

func (p *panel) answerIn(r room) (stack widget.Stack) {
	for _, alarm := range p.alarms {
		stack.Add(widget.Urgent, canvas.Say(canvas.Plain, " ").Then(widget.Banner(alarm, r.width-1)))
	}
	if p.answer != nil {
		stack.Append(p.answer(r))
	}
	return stack
}

func (p *panel) Draw(area canvas.Area, stacked bool) {
	ink := canvas.Accent
	if p.tense || len(p.alarms) > 0 {
		ink = canvas.Bad
	}
	title, clickTitle := p.form.InRule(widget.InTitle, p.title)
	inside := widget.Frame{Title: title, Asides: p.asides, Ink: ink, Ruled: stacked}.Draw(area)
	if clickTitle != nil {
		area.Part(widget.TitleColumn, 0, title.Width(), 1).OnClick(clickTitle)
	}

	// The form gives way to the heart of the answer, but never loses its pinned lines.
	const leastAnswer = 4
	spare := inside.Height
	if len(p.divider) > 0 {
		spare -= 1 + leastAnswer + len(p.alarms)
	}
	formHeight := min(p.form.Height(inside.Width), max(spare, p.form.PinnedHeight(inside.Width)+1))
	notes := p.notesAt(inside.Width)
	noteLines := notes.Fit(spare - formHeight)
	if len(noteLines) < notes.Height(widget.Spacing) {
		noteLines = notes.Fit(notes.Height(widget.Vital)) // half a list would mislead
	}
	inside.Lines(noteLines)
	hidden := p.form.Draw(inside.Part(0, len(noteLines), inside.Width, formHeight))

	if p.answer == nil && len(p.divider) == 0 {
		return
	}
	at := len(noteLines) + formHeight
	p.drawDivider(area.Line(1+at), ink, stacked, hidden)
	below := inside.Below(at + 1)
	below.Lines(p.answerIn(room{below.Width, below.Height, area.Theme()}).Fit(below.Height))
}

func (p *panel) drawDivider(line canvas.Area, ink canvas.Ink, stacked bool, hiddenFields int) {
	title, click := p.form.InRule(widget.InDivider, p.divider)
	rule := widget.Frame{Title: title, Ink: ink}
	if hiddenFields > 0 {
		more := canvas.Sayf(canvas.Accent, "↓ %d more", hiddenFields)
		rule.Title, rule.Asides = title.Clip(line.Width-more.Width()-9), []canvas.Text{more}
	}
	if stacked {
		rule.DrawRule(line, "─", "─")
	} else {
		rule.DrawRule(line, "├", "┤")
	}
	if click != nil {
		line.Part(widget.TitleColumn, 0, rule.Title.Width(), 1).OnClick(click)
	}
}

// indented moves a line of an answer clear of the pointer's column.
func indented(text canvas.Text) canvas.Text { return canvas.Say(canvas.Plain, " ").Then(text) }

// addFacts adds a forecast's facts, each figure close beside its label.
func addFacts(stack *widget.Stack, facts []view.Fact, width int) {
	priorities := [...]widget.Priority{
		view.Minor: widget.Extra, view.Useful: widget.Useful, view.Major: widget.Major, view.Vital: widget.Vital,
	}
	for _, fact := range facts {
		lines := canvas.Flow(width-1, "   ", canvas.From(fact.Label), canvas.From(fact.Figure))
		stack.Add(priorities[fact.Weight], canvas.Indent(1, lines)...)
	}
}

// addChances adds chances that add up to 1: one bar, over a line for each where there is room.
func addChances(stack *widget.Stack, rows []view.Row, r room, spare int) {
	stack.Add(widget.Useful, indented(widget.SplitBar(rows, r.width-1, r.theme)))
	if len(rows)+1 <= r.height-spare {
		stack.Add(widget.Major, canvas.Indent(1, widget.Chart(rows, r.width-1))...)
		return
	}
	stack.Add(widget.Major, canvas.Indent(1, widget.Legend(rows, r.width-1))...)
}

// addOutcomeBar adds the one bar of the four outcomes, with its legend.
func addOutcomeBar(stack *widget.Stack, p tracker.Preview, r room) {
	rows := widget.OutcomeRows(p.Odds, p.Levels != 0)
	stack.Add(widget.Useful, indented(widget.SplitBar(rows, r.width-1, r.theme)))
	stack.Add(widget.Useful, canvas.Indent(1, widget.Legend(rows, r.width-1))...)
}
