package pages

import (
	"errors"
	"fmt"

	"github.com/fitd-cli/fitd/tracker"
	"github.com/fitd-cli/fitd/ui/internal/screen/pane"
)

// ParseHarm reads a level and what the harm is. With no level it takes the usual one, unless that is 0.
func ParseHarm(text string, usual tracker.HarmLevel) (tracker.Harm, error) {
	n, words, hasLevel := splitNumber(text)
	level := tracker.HarmLevel(n)
	if !hasLevel {
		level = usual
	}
	if level < tracker.Lesser || level > tracker.Fatal {
		return tracker.Harm{}, errors.New("start with its level, from 1 to 4, like: 2 Deep cut")
	}
	if words == "" {
		return tracker.Harm{}, errors.New("say what the harm is, like: 2 Deep cut")
	}
	name, err := tracker.ParseName(words)
	return tracker.Harm{Level: level, Text: name}, err
}

// AskHarm marks harm. Harm that would kill is asked about first.
func AskHarm(screen pane.Screen, ch tracker.Character) error {
	submit := func(text string) error {
		harm, err := ParseHarm(text, 0)
		if err != nil {
			return err
		}
		return markHarm(screen, ch, harm)
	}
	const hint = "Its level from 1 to 4, then what it is, like: 2 Deep cut"
	screen.Ask(pane.Prompt{Label: "Harm", Hint: hint, Submit: submit})
	return nil
}

func markHarm(screen pane.Screen, ch tracker.Character, harm tracker.Harm) error {
	take := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
		return c.TakeHarm(who, harm.Level, string(harm.Text))
	}
	scratch := screen.Table().Campaign
	if event, err := pane.OnCharacter(ch.ID, take)(&scratch); err == nil && event.Level == tracker.Fatal {
		screen.Ask(pane.Prompt{
			Alarm: fmt.Sprintf("This harm is FATAL to %s", ch.Name), Label: "Mark it?",
			Answers: yesOrNo(func() error { return save(screen, ch, "harm", take) }),
		})
		return nil
	}
	// Other harm may be marked elsewhere first, and this must still not kill unasked.
	takeUnlessFatal := func(c *tracker.Campaign, who tracker.Name) (tracker.Event, error) {
		event, err := take(c, who)
		if err == nil && event.Level == tracker.Fatal {
			return event, pane.ErrStale
		}
		return event, err
	}
	return save(screen, ch, "harm", takeUnlessFatal)
}
