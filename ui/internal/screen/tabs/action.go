package tabs

import (
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/live"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

type actionTab struct {
	panel
	extras extras
	// furtherParts is for a roll in the action's place that is read in parts.
	furtherParts int
	assist       assist
	boxes        boxes
	setUp        tracker.SetUp
	race         background[raceQuestion, raceAdvice]

	move tracker.Move
}

func newActionTab(base panel) *actionTab {
	t := &actionTab{panel: base}
	t.form.Digit = base.set.approach.setPool
	return t
}

func (*actionTab) Name() string { return "Action" }

func (*actionTab) Rolls() []tracker.Kind { return []tracker.Kind{tracker.ActionRoll} }

func (t *actionTab) Rule() string {
	rule := t.table().Words().Sayf("Roll your rating and read the highest die: 6 succeeds, two 6s are a critical, "+
		"4/5 has a consequence, 1-3 is bad. With no dice, roll two and read the lower. "+
		"A push costs %d stress, an assist costs the helper 1, and a bargain takes the place of the push die. "+
		"\"Trauma\" is its chance if you pay, roll, and then resist any consequence.", t.table().Campaign.Game.PushCost)
	if len(t.table().OpenClocks(isDanger)) > 0 {
		rule += t.say(" Aim the roll at a clock with w, and the last column is the chance of filling it first. " +
			"\"Best\" marks the best way to spend your own stress, since help is not yours to count on. ")
		rule += t.say(view.PlanAssumes)
	}
	return rule
}

func (t *actionTab) reset() {
	t.extras, t.assist, t.boxes, t.setUp = extras{}, assist{}, boxes{}, ""
	t.furtherParts = 0
	t.form.Rewind()
}

// plain returns the action with nothing bought for it.
func (t *actionTab) plain() tracker.Action {
	a := &t.set.approach
	return tracker.Action{
		Who: t.table().Character.Name, Base: a.base, Stakes: a.stakes, Bonus: a.bonus, ResistWith: a.resistWith,
	}
}

// drafted returns the action as the form has it, but for its boxes.
func (t *actionTab) drafted(c tracker.Campaign, traits []tracker.Trait) tracker.Action {
	table := t.table()
	t.set.approach.keepTo(traits, table)
	t.extras.follow(c, table.Character)
	action := t.plain()
	action.Boosts, action.Harm = t.extras.boosts(), t.extras.harmRows()
	action.Clock, action.SetUp = t.set.approach.clockName(table), t.setUp
	t.assist.addTo(&action.Boosts, table.Teammates())
	return action
}

func (t *actionTab) Refresh() {
	table := t.table()
	c := table.ForOdds()
	action := t.drafted(c, c.Game.Actions())
	t.begin(doer(table.Character.Name, "rolls"))
	t.tense = action.Position == tracker.Desperate
	var preview tracker.Preview
	move, err := t.boxes.apply(c, action)
	if t.move = move; err == nil {
		preview, err = c.Preview(move)
	}
	t.form.Set(t.fields(preview, c.Game.Actions(), t.set.approach.raceField(table)))
	if err != nil {
		t.showRefusal(err)
		return
	}
	forecast := view.Describe(view.Prospect{Preview: preview})
	t.showForecast(forecast)
	t.showComparison(c, forecast)
}

// fields returns the form, with any fields that are the tab's own after the stakes.
func (t *actionTab) fields(preview tracker.Preview, traits []tracker.Trait, own []widget.Field) []widget.Field {
	table, approach := t.table(), &t.set.approach
	c, ch := table.Campaign, table.Character
	fields := slices.Concat(
		approach.fields(t.screen, traits),
		own,
		t.extras.boostFields(t.screen),
		[]widget.Field{t.assist.field(&t.panel, table.Teammates())},
		t.extras.harmFields(c, ch),
		t.extras.pushToActField(c, ch),
		t.boxes.fields(t.screen, ch.Name, nil, t.extras.addPush),
		[]widget.Field{otherDice(&approach.bonus)},
	)
	if len(table.Teammates()) > 0 {
		text := canvas.Say(canvas.Plain, "Set up a teammate")
		if t.setUp != "" {
			text = canvas.Say(canvas.Bold, "Sets up "+string(t.setUp))
		}
		choices := append([]tracker.SetUp{""}, tracker.SetUps()...)
		fields = append(fields, widget.Choice("U", "Set up a teammate", text, &t.setUp, choices))
	}
	if len(preview.Throws) > 0 && c.Game.Has(tracker.ResistRoll) {
		choose := func(with tracker.Base) { approach.resistWith = &with }
		resist := attributeField(c.Game, c.Game.ResistWith(t.plain()), choose)
		with := view.Join(" ", string(preview.ResistWith.Trait), preview.ResistWith.Pool.String())
		phrase := "(trauma: if you resist with %s)"
		switch {
		case table.WhatIf != nil:
			phrase = "resist: %s" // the question takes most of the line
		case preview.PartCount > 0:
			phrase = "before resisting with %s"
		}
		resist.Text, resist.Place = canvas.Say(canvas.Faint, table.Words().Sayf(phrase, with)), widget.InDivider
		fields = append(fields, resist)
	}
	return withBoxKeys(fields)
}

func (t *actionTab) showComparison(c tracker.Campaign, f view.Forecast) {
	table := t.table()
	progress, _ := live.FindClock(c, t.set.approach.clock)
	danger, isRace := t.set.approach.dangerClock(table)
	isRace = isRace && progress.ID != 0

	const shortPage = 22
	_, height := t.screen.PageSize()
	comparison := compare(c, t.move, f.Preview, progress.ID != 0, height <= shortPage)
	if isRace {
		comparison.raceFor = progress.Name
		question := comparison.question(table, progress.Left(), danger.Left())
		comparison.advice = t.race.answer(t.screen, question, func() raceAdvice { return question.solve(c) })
	}
	unticked := t.extras.unticked(c, table.Character)
	t.answer = func(r room) (stack widget.Stack) {
		addOutcomeBar(&stack, f.Preview, r)
		stack.Space()
		comparison.addTo(&stack, r)
		stack.Space()
		harmNote(&stack, unticked, r.width)
		addChangedStakes(&stack, t.set.approach.stakes, f.Stakes)
		stack.Add(widget.Useful, canvas.Indent(1, canvas.Flow(r.width-1, "  ", earnings(f.Preview)...))...)
		addSources(&stack, f, r)
		return stack
	}
}

// earnings gives the chance of adding to each counter that the roll could.
func earnings(p tracker.Preview) []canvas.Text {
	var texts []canvas.Text
	for _, counter := range slices.Sorted(maps.Keys(p.Earns)) {
		label := canvas.Say(canvas.Plain, "Earns "+view.CounterName(counter)+" ")
		texts = append(texts, label.Add(canvas.Success, view.Percent(p.Earns[counter])))
	}
	return texts
}

// addChangedStakes tells what pushes, harm and abilities have made of the position and the effect.
func addChangedStakes(stack *widget.Stack, chosen, now tracker.Stakes) {
	var changes []canvas.Text
	if now.Position != chosen.Position {
		changes = append(changes, canvas.Say(canvas.Plain, "Position becomes ").Add(canvas.Bold, string(now.Position)))
	}
	if now.Effect != chosen.Effect {
		changes = append(changes, canvas.Say(canvas.Plain, "Effect becomes ").Add(canvas.Bold, string(now.Effect)))
	}
	if changes != nil {
		stack.Add(widget.Major, indented(canvas.Join("   ", changes...)))
	}
}

// addSources names an ability that is always on, since nothing on the form does.
func addSources(stack *widget.Stack, f view.Forecast, r room) {
	const roomInTitle = 24
	isUnseen := func(source tracker.Source) bool {
		isBox := slices.ContainsFunc(f.Offers, func(o tracker.Offer) bool { return o.Name == source.From })
		return source.IsAbility() && !isBox
	}
	if len(f.From) > r.width-roomInTitle-len(f.Dice)-8 && slices.ContainsFunc(f.Sources[1:], isUnseen) {
		stack.Add(widget.Useful, indented(canvas.Say(canvas.Faint, f.Dice+": "+f.From)))
	}
}

func (t *actionTab) Bindings() []pane.Binding { return t.rollKeys("roll", t.roll) }

func (t *actionTab) roll(realDice bool) error {
	roll := func() error {
		return t.screen.Roll(pane.Roll{Move: t.move, RealDice: realDice, Then: func(tracker.Entry) {
			t.set.approach.chosen = true
			t.reset()
		}})
	}
	if t.extras.askAboutSevereHarm(t.screen, t.table().Character, roll) {
		return nil
	}
	return roll()
}
