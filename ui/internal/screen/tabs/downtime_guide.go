package tabs

import (
	"fmt"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/canvas"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// showGuide says what comes next in downtime, and who has done what.
func (t *downtimeTab) showGuide() {
	c := t.table().Campaign
	if c.Phase != tracker.Downtime {
		return
	}
	step := indented(t.nextStep())
	t.notes = func(width int) (stack widget.Stack) {
		stack.Add(widget.Vital, step)
		column := min(width/2, 34)
		var line canvas.Text
		for _, ch := range c.Characters {
			if !ch.CanAct() {
				continue
			}
			cell := indented(activitiesOf(ch)).Clip(column)
			if line == nil {
				line = cell
				continue
			}
			stack.Add(widget.Useful, line.Pad(column).Then(cell))
			line = nil
		}
		if line != nil {
			stack.Add(widget.Useful, line)
		}
		return stack
	}
}

func activitiesOf(ch tracker.Character) canvas.Text {
	done := len(ch.Activities)
	dots := canvas.Repeat(canvas.Success, "●", min(done, 4)).Then(canvas.Repeat(canvas.Line, "○", tracker.FreeActivities-done))
	what := view.Join(", ", ch.Activities...)
	if ch.SkippedVice {
		what = view.Join(", ", what, "no vice")
	}
	return canvas.Join(" ", dots, canvas.Say(canvas.Plain, string(ch.Name)).Clip(10), canvas.Say(canvas.Faint, what))
}

func (t *downtimeTab) nextStep() canvas.Text {
	table := t.table()
	c, ch := table.Campaign, table.Character
	say := func(step string, hints ...canvas.Text) canvas.Text {
		return canvas.Join("  ", append([]canvas.Text{canvas.Say(canvas.Bold, step)}, hints...)...)
	}
	switch {
	case t.isChoosingOverindulgence():
		return say("Choose what comes of it")
	case c.EntanglementsDue > 0:
		return say("First, the entanglement", widget.Hint("enter", "rolls it"))
	case ch.CanAct() && len(ch.Activities) < tracker.FreeActivities:
		step := fmt.Sprintf("Activity %d of %d", len(ch.Activities)+1, tracker.FreeActivities)
		return say(step, widget.Hint("/", "picks another"), widget.Hint("c", "next player"))
	case isUnfinished(c, ch):
		return say("Indulge your vice, or pay to skip it")
	case t.chosen != "":
		return say("An extra activity: pay 1 coin or rep", widget.Hint("N", "counters"))
	}
	for _, teammate := range table.Teammates() {
		if isUnfinished(c, teammate) {
			return say(doer(ch.Name, "is done"), widget.Hint("c", "next player"))
		}
	}
	return say("Everyone is done", widget.Hint("D", "starts the next score"))
}

func isUnfinished(c tracker.Campaign, ch tracker.Character) bool {
	return ch.CanAct() && (len(ch.Activities) < tracker.FreeActivities || ch.Overindulged || owesForVice(c, ch))
}

// hasNothingDue reports whether enter would begin an extra activity that nobody has asked for.
func (t *downtimeTab) hasNothingDue() bool {
	c, ch := t.table().Campaign, t.table().Character
	return c.Phase == tracker.Downtime && t.chosen == "" && c.EntanglementsDue == 0 && ch.CanAct() && !isUnfinished(c, ch)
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

func (t *downtimeTab) startDowntime() error {
	return t.screen.Save(pane.Save{
		What: "starting downtime", Change: (*tracker.Campaign).StartDowntime,
		Then: func(tracker.Entry) {
			t.set.Show(t)
			t.reset()
			t.askPayoff([]tracker.Name{tracker.HeatCounter, tracker.CoinCounter, tracker.RepCounter})
		},
	})
}

// askPayoff asks in turn what the score has added to each counter that the game has.
func (t *downtimeTab) askPayoff(counters []tracker.Name) {
	if len(counters) == 0 {
		return
	}
	askNext := func(tracker.Entry) { t.askPayoff(counters[1:]) }
	count, err := t.table().Campaign.FindCount("", counters[0])
	if err != nil || count.Name != counters[0] {
		askNext(tracker.Entry{})
		return
	}
	name := view.CounterName(count.Name)
	t.screen.Ask(pane.Prompt{
		Label: name + " gained",
		Hint:  fmt.Sprintf("How much from this score? It is %s now. Enter alone is none.", view.CountValue(count)),
		Submit: func(text string) error {
			if text == "" || text == "0" {
				askNext(tracker.Entry{})
				return nil
			}
			amount, err := roller.ParseNumber(text)
			if err != nil {
				return fmt.Errorf("%s takes a whole number, such as 2", name)
			}
			return t.screen.Save(pane.Save{What: name, Then: askNext, Change: func(c *tracker.Campaign) (tracker.Event, error) {
				return c.AddCount("", count.Name, amount)
			}})
		},
	})
}

// startScore first asks about anyone who would otherwise go without their vice for free.
func (t *downtimeTab) startScore() error {
	c := t.table().Campaign
	for _, ch := range c.Characters {
		if c.Phase == tracker.Downtime && ch.CanAct() && owesForVice(c, ch) {
			t.askAboutSkippedVice(ch)
			return nil
		}
	}
	return t.saveStartOfScore()
}

func (t *downtimeTab) askAboutSkippedVice(ch tracker.Character) {
	pay := func() error {
		return skipVice(t.screen, ch, func(tracker.Entry) { t.screen.Say("That is marked. D starts the score.") })
	}
	question := pane.Prompt{
		Label: t.table().Words().Sayf("%s skipped vice. Mark the stress?", shortName(ch.Name)),
		Answers: []pane.Binding{
			pane.Bind("", pay, "y").WithHint("yes"),
			pane.Bind("", t.saveStartOfScore, "n").WithHint("no, start"),
		},
	}
	if priceOfSkipping(t.table().Campaign, ch).Trauma {
		question.Alarm = skippingAlarm(t.table().Words(), ch.Name)
	}
	t.screen.Ask(question)
}

func (t *downtimeTab) saveStartOfScore() error {
	return t.screen.Save(pane.Save{
		What: "starting a score", Change: (*tracker.Campaign).StartScore,
		Then: func(tracker.Entry) {
			t.reset()
			t.set.Show(t.set.Offered()[0])
			if t.set.fortune.open(tracker.Engagement, 0) == nil {
				t.screen.Say("The score begins with the engagement roll: a digit sets its dice.")
			}
		},
	})
}

// trainDraft is the XP track to train, and by how much.
type trainDraft struct {
	track tracker.Name
	xp    int
}

func xpTracks(table *pane.Table) []tracker.Count {
	var tracks []tracker.Count
	for _, count := range table.Campaign.Counts(table.Character) {
		if count.Advance {
			tracks = append(tracks, count)
		}
	}
	return tracks
}

// refresh shows the character's XP in a panel, and returns the fields.
func (d *trainDraft) refresh(p *panel) []widget.Field {
	tracks := xpTracks(p.table())
	var names []tracker.Name
	for _, track := range tracks {
		names = append(names, track.Name)
	}
	d.track = widget.Cycle(names, d.track, 0)
	p.divider = canvas.Say(canvas.Bold, "XP")
	p.answer = func(room) (stack widget.Stack) {
		for _, track := range tracks {
			priority := widget.Useful
			if track.Name == d.track {
				priority = widget.Vital
			}
			line := widget.Pointer(track.Name == d.track).Add(canvas.Plain, " "+view.CounterName(track.Name)).Fit(16)
			line = line.Then(widget.ClockSegments(tracker.Clock{Filled: track.Value, Segments: min(track.ClearsAt, 24)}))
			stack.Add(priority, line.Add(canvas.Plain, " "+view.CountValue(track)))
		}
		return stack
	}
	text := widget.Labelled("Train", view.CounterName(d.track))
	return []widget.Field{widget.Choice("f", "Track to train", text, &d.track, names), widget.Number("+", "XP", &d.xp, 1, 2)}
}

func (d trainDraft) save(screen pane.Screen, then func(tracker.Entry)) error {
	train := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) { return c.Train(who, d.track, d.xp) }
	return screen.Save(pane.Save{What: "training", Then: then, Change: pane.OnCharacter(screen.Table().Character.ID, train)})
}
