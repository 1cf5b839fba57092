package tabs

import (
	"errors"
	"fmt"
	"strings"

	"github.com/fitd-cli/fitd/roller"
	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
	"github.com/fitd-cli/fitd/ui/internal/view"
)

func (t *clocksTab) askNew(danger bool) error {
	askNewClock(t.screen, danger, func(id tracker.ID) { t.form.Focus(clockFieldName(id)) })
	return nil
}

func askNewClock(screen pane.Screen, danger bool, then func(tracker.ID)) {
	label := "Clock"
	if danger {
		label = "Danger clock"
	}
	screen.Ask(pane.Prompt{
		Label: label, Hint: "Its name, then its segments, like: Vault 6, or Alarm 4 danger",
		Submit: func(text string) error {
			clock, err := parseClock(text)
			if err != nil {
				return err
			}
			clock.Danger = clock.Danger || danger
			return screen.Save(pane.Save{
				What:   "a new clock",
				Change: func(c *tracker.Campaign) (tracker.Event, error) { return c.NewClock(clock) },
				Then:   func(e tracker.Entry) { then(e.ClockID) },
			})
		},
	})
}

func (t *clocksTab) askEdit(clock tracker.Clock) error {
	text := fmt.Sprint(clock.Name, " ", clock.Segments)
	if clock.Danger {
		text += " danger"
	}
	if clock.Secret {
		text += " secret"
	}
	t.screen.Ask(pane.Prompt{
		Label: "Clock", Hint: "Its name and its segments; then danger or secret, if it is.", Text: text,
		Submit: func(text string) error {
			to, err := parseClock(text)
			if err != nil {
				return err
			}
			to.ID, to.Filled = clock.ID, clock.Filled
			if to == clock {
				return nil
			}
			set := func(c *tracker.Campaign, k tracker.Clock) (tracker.Event, error) { return c.SetClock(k.Name, to) }
			return t.screen.Save(pane.Save{What: "changing a clock", Change: pane.OnClock(clock.ID, set)})
		},
	})
	return nil
}

// parseClock reads a name, a number of segments, and then any of the words danger and secret.
func parseClock(text string) (clock tracker.Clock, err error) {
	words := strings.Fields(text)
	for len(words) > 1 {
		last := words[len(words)-1]
		words = words[:len(words)-1]
		if clock.Segments, err = roller.ParseNumber(last); err == nil {
			clock.Name = tracker.Name(view.Join(" ", words...))
			return clock, nil
		}
		sort, err := tracker.Match("word", last, []string{"danger", "secret", "progress"})
		if err != nil {
			break
		}
		clock.Danger, clock.Secret = clock.Danger || sort == "danger", clock.Secret || sort == "secret"
	}
	return clock, errors.New("give the name and then the number of segments, like: Vault 6")
}
