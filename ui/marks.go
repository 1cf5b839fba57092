package ui

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fitd-cli/fitd/tracker"
)

func (m *model) markStress(amount tracker.Stress) error {
	ch := m.sheet()
	if amount < 0 && ch.Stress == 0 {
		return fmt.Errorf("%s has no stress to clear", ch.Name)
	}
	return m.save("", func(c *tracker.Campaign) (tracker.Event, error) { return c.MarkStress(ch.Name, amount) })
}

// unnamed finds a character whose trauma waits for its condition, the active one first.
func (m *model) unnamed() (tracker.Character, bool) {
	i := slices.IndexFunc(m.campaign.Characters, tracker.Character.Unnamed)
	if ch := m.sheet(); ch.Unnamed() || i < 0 {
		return ch, ch.Unnamed()
	}
	return m.campaign.Characters[i], true
}

func (m *model) askTrauma() error {
	ch, _ := m.unnamed()
	return m.askTraumaOf(ch)
}

func (m *model) askTraumaOf(ch tracker.Character) error {
	label := "New trauma"
	if ch.Unnamed() {
		label = "Trauma"
	}
	hint := string(ch.Name) + " is "
	for _, condition := range m.campaign.Game.Conditions {
		if !slices.Contains(ch.Traumas, condition) {
			hint += string(condition) + ", "
		}
	}
	m.ask(label, hint+"or a word of your own.", "", func(text string) error {
		return m.save("", func(c *tracker.Campaign) (tracker.Event, error) { return c.AddTrauma(ch.Name, text) })
	})
	return nil
}

// askNumbered prompts for a number followed by words.
func (m *model) askNumbered(label, hint string, then func(n int, words string) error) error {
	m.ask(label, hint, "", func(text string) error {
		number, words, _ := strings.Cut(text, " ")
		n, err := strconv.Atoi(number)
		if err != nil {
			return errors.New("start with a number. " + hint)
		}
		return then(n, words)
	})
	return nil
}

func (m *model) askHarm() error {
	who := m.campaign.Active
	return m.askNumbered("Harm", "Its level from 1 to 4, then what it is, like: 2 Deep cut", func(level int, text string) error {
		return m.save("", func(c *tracker.Campaign) (tracker.Event, error) {
			return c.TakeHarm(who, tracker.HarmLevel(level), text)
		})
	})
}

func (m *model) askFlashback() error {
	who := m.campaign.Active
	return m.askNumbered("Flashback", "Its stress, then what happened, like: 1 bribed the guard", func(cost int, note string) error {
		return m.save(note, func(c *tracker.Campaign) (tracker.Event, error) { return c.Flashback(who, tracker.Stress(cost)) })
	})
}

func (m *model) nextCharacter(by int) error {
	names := m.campaign.Names()
	if len(names) == 1 {
		return errors.New("there is only one character: A adds another")
	}
	return m.activate(cycle(names, m.campaign.Active, by))
}
