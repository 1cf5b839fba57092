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

// activity is something to do in downtime: vice, training, or a fortune reading.
type activity string

const (
	viceActivity  = activity(tracker.ViceRoll)
	trainActivity = activity(tracker.Trained)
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
	if coin, err := t.table().Campaign.FindCount("", tracker.CoinCounter); err == nil && coin.Name == tracker.CoinCounter {
		rule += " After a roll, U spends a coin to raise it a level."
	}
	if t.table().Campaign.Game.Has(tracker.ViceRoll) {
		rule += " For vice, roll your lowest attribute and clear stress equal to the die read. A die above the stress " +
			"that you have marked is overindulgence. Skipping vice costs 1 stress for each trauma."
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

// activities lists what the game offers in downtime.
func (t *downtimeTab) activities() []activity {
	table := t.table()
	game := table.Campaign.Game
	var all []activity
	if game.Has(tracker.ViceRoll) {
		all = append(all, viceActivity)
	}
	for _, reading := range []tracker.FortuneReading{
		tracker.Recovery, tracker.Project, tracker.Heat, tracker.Asset, tracker.Craft,
	} {
		if game.Has(tracker.FortuneRoll) && slices.Contains(game.FortuneReadings(), reading) {
			all = append(all, activity(reading))
		}
	}
	if len(xpTracks(table)) > 0 {
		all = append(all, trainActivity)
	}
	for _, reading := range []tracker.FortuneReading{tracker.Entanglement, tracker.Incarceration} {
		if game.Has(tracker.FortuneRoll) && slices.Contains(game.FortuneReadings(), reading) {
			all = append(all, activity(reading))
		}
	}
	if all == nil {
		return []activity{activity(tracker.Plain)}
	}
	return all
}

// due returns the activity to offer when the player has not picked one.
func (t *downtimeTab) due() activity {
	table, all := t.table(), t.activities()
	ch := table.Character
	if table.Campaign.Phase != tracker.Downtime {
		return all[0]
	}
	for _, candidate := range []struct {
		activity activity
		isDue    bool
	}{
		{activity(tracker.Entanglement), table.Campaign.EntanglementsDue > 0},
		{viceActivity, ch.Stress > 0 && !hasSettledVice(ch)},
		{activity(tracker.Recovery), len(ch.Harm) > 0},
		{viceActivity, owesForVice(table.Campaign, ch)},
		{activity(tracker.Heat), table.Campaign.Counters[tracker.HeatCounter] > 0},
		{trainActivity, true},
	} {
		if candidate.isDue && slices.Contains(all, candidate.activity) {
			return candidate.activity
		}
	}
	return all[0]
}

func hasSettledVice(ch tracker.Character) bool {
	return ch.SkippedVice || slices.Contains(ch.Activities, tracker.Activity(viceActivity))
}

// owesForVice reports whether going without vice would cost the character stress, and they have yet to choose.
func owesForVice(c tracker.Campaign, ch tracker.Character) bool {
	return priceOfSkipping(c, ch).Cost > 0 && !hasSettledVice(ch)
}

// priceOfSkipping tries going without vice on a copy of the campaign. Someone who has no vice to skip pays nothing.
func priceOfSkipping(c tracker.Campaign, ch tracker.Character) tracker.Mark {
	skip, err := c.SkipVice(ch.Name)
	if err != nil {
		return tracker.Mark{}
	}
	return skip.Marks[0]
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

func (t *downtimeTab) activityField() widget.Field {
	all := t.activities()
	field := widget.Field{Key: "/", Name: "Pick the activity", Place: widget.InTitle}
	field.Text = canvas.Say(canvas.Bold, view.Title(t.showing))
	field.Change = func(by int) error {
		t.chosen = widget.Cycle(all, t.showing, by)
		return nil
	}
	field.Press = pane.Always(func() {
		var choices []pane.Choice
		for _, a := range all {
			choices = append(choices, pane.Choice{
				Label: view.Title(a), Detail: t.say(a.detail()), Run: pane.Always(func() { t.chosen = a }),
			})
		}
		t.screen.Ask(pane.Prompt{Label: "Activity", Choices: choices})
	})
	return field
}

func (a activity) detail() string {
	return map[activity]string{
		viceActivity:                    "clear stress",
		trainActivity:                   "mark XP",
		activity(tracker.Recovery):      "heal harm",
		activity(tracker.Project):       "tick a long-term clock",
		activity(tracker.Heat):          "reduce the crew's heat",
		activity(tracker.Asset):         "acquire an asset",
		activity(tracker.Craft):         "make something",
		activity(tracker.Entanglement):  "what finds the crew",
		activity(tracker.Incarceration): "go to prison, to lower wanted",
	}[a]
}

// phaseFields returns the way on to the next phase, and the raise where coin can buy one.
func (t *downtimeTab) phaseFields() []widget.Field {
	table := t.table()
	next := widget.Button("D", "Start downtime", t.startDowntime)
	if table.Campaign.Phase == tracker.Downtime {
		next = widget.Button("D", "Start the score", t.startScore)
	}
	var fields []widget.Field
	if c := table.Campaign; table.Character.Raisable.Reading != "" {
		if raised, err := c.Raise(table.Character.Name); err == nil { // on a copy
			raise := widget.Button("U", "Raise it for 1 coin", t.raise)
			to := view.ReadingLabel(table.Words(), tracker.Setup{Reading: raised.Raised.Reading}, raised.Raised.Outcome)
			raise.Text = canvas.Say(canvas.Plain, "Raise to ").Add(canvas.Success, to).Add(canvas.Plain, " for 1 coin")
			raise.Text = raise.Text.Then(canvas.Sayf(canvas.Faint, " of %d", c.Counters[tracker.CoinCounter]))
			raise.Pinned = true
			fields = append(fields, raise.At(widget.OnOwnLine))
		}
	}
	if table.IsGuest {
		return fields
	}
	return append([]widget.Field{next}, fields...)
}

func (t *downtimeTab) raise() error {
	change := pane.OnCharacter(t.table().Character.ID, (*tracker.Campaign).Raise)
	return t.screen.Save(pane.Save{What: "a raise", Change: change})
}

func (t *downtimeTab) Bindings() []pane.Binding {
	done := func(e tracker.Entry) {
		overindulged := e.Roll != nil && e.Roll.Overindulged
		if t.table().Campaign.Phase == tracker.Downtime || overindulged {
			t.chosen, t.showing = "", ""
		}
		t.vice.push, t.vice.skip, t.vice.boxes = false, false, boxes{}
		t.fortune.dropExtras()
		t.form.Rewind()
	}
	switch {
	case t.isChoosingOverindulgence():
		return t.rollKeys("", func(bool) error { return errors.New("first choose what comes of overindulging") })
	case t.hasNothingDue():
		return t.rollKeys("", func(bool) error { return errors.New("both free activities are done: / picks an extra one") })
	case t.showing == activity(tracker.Project) && t.fortune.clock == 0 && t.table().Campaign.Phase == tracker.Downtime:
		return t.rollKeys("choose the project", func(realDice bool) error {
			t.askProject(func() error { return t.screen.Roll(pane.Roll{Move: t.fortune.move, RealDice: realDice, Then: done}) })
			return nil
		})
	case t.showing == viceActivity && t.vice.skip:
		return t.rollKeys("skip vice", func(realDice bool) error { return t.vice.indulge(t.screen, realDice, done) })
	case t.showing == viceActivity:
		return t.rollKeys("roll", func(realDice bool) error { return t.vice.indulge(t.screen, realDice, done) })
	case t.showing == trainActivity:
		return t.rollKeys("train", func(realDice bool) error {
			if realDice {
				return fmt.Errorf("%w: press enter to train", errNoDice)
			}
			return t.train.save(t.screen, done)
		})
	default:
		return t.rollKeys("roll", func(realDice bool) error {
			return t.screen.Roll(pane.Roll{Move: t.fortune.move, RealDice: realDice, Then: done})
		})
	}
}
