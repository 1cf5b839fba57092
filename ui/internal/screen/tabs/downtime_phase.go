package tabs

import (
	"fmt"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/screen/widget"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

// phaseFields returns the way on to the next phase, and the raise where coin can buy one.
func (t *downtimeTab) phaseFields() []widget.Field {
	var fields []widget.Field
	switch table := t.table(); {
	case table.IsGuest: // only the host moves the crew on
	case table.Campaign.Phase == tracker.Downtime:
		fields = append(fields, widget.Button("D", "Start the score", t.startScore))
	default:
		fields = append(fields, widget.Button("D", "Start downtime", t.startDowntime))
	}
	return append(fields, t.raiseField()...)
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
	count, found := findCount(t.table().Campaign, counters[0])
	if !found {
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
			add := func(c *tracker.Campaign) (tracker.Event, error) { return c.AddCount("", count.Name, amount) }
			return t.screen.Save(pane.Save{What: name, Change: add, Then: askNext})
		},
	})
}

// findCount finds a counter by its whole name, where the rules would also take a beginning.
func findCount(c tracker.Campaign, name tracker.Name) (count tracker.Count, found bool) {
	count, err := c.FindCount("", name)
	return count, err == nil && count.Name == name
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
			t.set.showFirst()
			if t.set.fortune.open(tracker.Engagement, 0) == nil {
				t.screen.Say("The score begins with the engagement roll: a digit sets its dice.")
			}
		},
	})
}
