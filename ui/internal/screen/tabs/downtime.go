package tabs

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// downtimeTab leads from the end of one score to the start of the next. For
// someone who keeps no sheet it is just the vice roll.
type downtimeTab struct {
	panel
	// chosen is "" until the player picks, and the tab then offers what is due.
	chosen  activity
	showing activity
	vice    viceDraft
	fortune fortuneDraft
	train   trainDraft
}

func newDowntimeTab(base panel) *downtimeTab {
	t := &downtimeTab{panel: base, fortune: fortuneDraft{pool: usualPool}}
	t.form.Digit = func(n int) error {
		switch t.showing {
		case viceActivity:
			return t.vice.setPool(n)
		case trainActivity:
			return errors.New("training takes no dice: + and - change the XP")
		default:
			return t.fortune.setPool(n)
		}
	}
	return t
}

func (*downtimeTab) Name() string { return "Downtime" }

func (*downtimeTab) Rolls() []tracker.Kind {
	return []tracker.Kind{tracker.ViceRoll, tracker.FortuneRoll}
}

func (t *downtimeTab) Rule() string {
	rule := "D starts downtime, and then the next score. / picks an activity: each character has two free."
	if _, hasCoin := findCount(t.table().Campaign, tracker.CoinCounter); hasCoin {
		rule += " After a roll, U spends a coin to raise it a level."
	}
	if t.table().Campaign.Game.Has(tracker.ViceRoll) {
		rule += " For vice, roll your lowest attribute and clear stress equal to the die read. " +
			"A die above the stress that you have marked is overindulgence. " +
			"Skipping vice costs 1 stress for each trauma."
	}
	return t.say(rule)
}

func (t *downtimeTab) reset() {
	t.chosen, t.showing, t.vice, t.train = "", "", viceDraft{}, trainDraft{xp: 1}
	t.form.Rewind()
}

func (t *downtimeTab) open(a activity) {
	t.set.Show(t)
	t.chosen = a
}

func (t *downtimeTab) isChoosingOverindulgence() bool {
	table := t.table()
	hasChoices := len(table.Campaign.Game.Overindulgence) > 0
	return table.Character.Overindulged && hasChoices && t.chosen == "" && !table.Campaign.Blank()
}

func (t *downtimeTab) Refresh() {
	table := t.table()
	showing := t.chosen
	if !slices.Contains(t.activities(), showing) {
		showing = t.due()
	}
	if showing != t.showing {
		t.showing = showing
		t.fortune.setReading(tracker.FortuneReading(showing))
	}

	t.begin(shortName(table.Character.Name))
	fields := []widget.Field{t.activityField()}
	switch {
	case t.isChoosingOverindulgence():
		t.title, t.divider = canvas.Say(canvas.Danger, doer(table.Character.Name, "overindulged")), nil
		fields[0].Text = canvas.Say(canvas.Faint, "later")
		fields = append(fields, overindulgenceFields(t.screen)...)
	case showing == viceActivity:
		fields = append(fields, t.vice.refresh(&t.panel)...)
	case showing == trainActivity:
		fields = append(fields, t.train.refresh(&t.panel)...)
	default:
		fields = append(fields, t.fortune.refresh(&t.panel)...)
	}
	if showing == activity(tracker.Entanglement) && !t.isChoosingOverindulgence() {
		t.title = canvas.Say(canvas.Bold, "The crew")
	}
	if !table.Campaign.Blank() {
		t.showGuide()
		fields = append(fields, t.phaseFields()...)
	}
	t.form.Set(withBoxKeys(fields))
}

// raiseField tries the raise on a copy of the campaign, and offers it if the rules allow it.
func (t *downtimeTab) raiseField() []widget.Field {
	table := t.table()
	if table.Character.Raisable.Reading == "" {
		return nil
	}
	c := table.Campaign
	event, err := c.Raise(table.Character.Name)
	if err != nil {
		return nil
	}
	to := view.ReadingLabel(table.Words(), tracker.Setup{Reading: event.Raised.Reading}, event.Raised.Outcome)
	field := widget.Button("U", "Raise it for 1 coin", t.raise)
	field.Text = canvas.Sayf(canvas.Plain, "Raise %s to ", event.Raised.Reading).Add(canvas.Success, to)
	coin := table.Campaign.Counters[tracker.CoinCounter]
	field.Text = field.Text.Then(canvas.Sayf(canvas.Plain, ": 1 of %d coin", coin))
	field.Place, field.Pinned = widget.OnOwnLine, true
	return []widget.Field{field}
}

func (t *downtimeTab) raise() error {
	change := pane.OnCharacter(t.table().Character.ID, (*tracker.Campaign).Raise)
	return t.screen.Save(pane.Save{What: "a raise", Change: change})
}

func (t *downtimeTab) Bindings() []pane.Binding {
	isDowntime := t.table().Campaign.Phase == tracker.Downtime
	switch {
	case t.isChoosingOverindulgence():
		return t.refuseRoll(errors.New("first choose what comes of overindulging"))
	case t.hasNothingDue():
		return t.refuseRoll(errors.New("both free activities are done: / picks an extra one"))
	case t.showing == activity(tracker.Project) && t.fortune.clock == 0 && isDowntime:
		return t.rollKeys("choose the project", t.chooseProject)
	case t.showing == viceActivity && t.vice.skip:
		return t.rollKeys("skip vice", t.indulge)
	case t.showing == viceActivity:
		return t.rollKeys("roll", t.indulge)
	case t.showing == trainActivity:
		return t.rollKeys("train", t.saveTraining)
	default:
		return t.rollKeys("roll", t.rollFortune)
	}
}

func (t *downtimeTab) chooseProject(realDice bool) error {
	t.askProject(func() error { return t.rollFortune(realDice) })
	return nil
}

func (t *downtimeTab) indulge(realDice bool) error {
	return t.vice.indulge(t.screen, realDice, t.finishActivity)
}

func (t *downtimeTab) saveTraining(realDice bool) error {
	if realDice {
		return fmt.Errorf("%w: press enter to train", errNoDice)
	}
	return t.train.save(t.screen, t.finishActivity)
}

func (t *downtimeTab) rollFortune(realDice bool) error {
	return t.screen.Roll(pane.Roll{Move: t.fortune.move, RealDice: realDice, Then: t.finishActivity})
}

// finishActivity drops what was bought for it, and in downtime lets the tab offer what is due next.
func (t *downtimeTab) finishActivity(e tracker.Entry) {
	overindulged := e.Roll != nil && e.Roll.Overindulged
	if t.table().Campaign.Phase == tracker.Downtime || overindulged {
		t.chosen, t.showing = "", ""
	}
	t.vice.push, t.vice.skip, t.vice.boxes = false, false, boxes{}
	t.fortune.dropExtras()
	t.form.Rewind()
}

// askProject asks where a project roll's ticks go. Choosing a clock shows its odds before the roll.
func (t *downtimeTab) askProject(rollWithoutClock func() error) {
	aim := func(id tracker.ID) { t.fortune.clock = id }
	var choices []pane.Choice
	add := func(label, detail string, run func() error) {
		choices = append(choices, pane.Choice{Label: label, Detail: detail, Run: forSameRoller(t.screen, run)})
	}
	for _, clock := range t.table().OpenClocks(isProgress) {
		add(string(clock.Name), widget.ClockFigure(clock).String(), pane.Always(func() { aim(clock.ID) }))
	}
	add("A new project", "", pane.Always(func() { askNewClock(t.screen, false, aim) }))
	add("No clock", "just roll", rollWithoutClock)
	t.screen.Ask(pane.Prompt{Label: "Project", Choices: choices})
}
