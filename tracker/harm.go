package tracker

import (
	"fmt"
	"slices"
)

// HarmLevel is a row of the harm table.
type HarmLevel int

// The rows of the harm table.
const (
	Lesser   HarmLevel = 1 + iota // less effect
	Moderate                      // -1d
	Severe                        // needs help, or a push to act
	Fatal
)

// HealingSegments is the size of the healing clock.
const HealingSegments = 4

// Harm is one injury.
type Harm struct {
	Level HarmLevel `json:"level"`
	Text  Name      `json:"text"`
}

func (l HarmLevel) slots() int {
	if l >= Severe {
		return 1
	}
	return 2
}

// HarmAt lists the injuries in one row.
func (ch Character) HarmAt(level HarmLevel) []Name { return row(ch.Harm, level) }

func row(harms []Harm, level HarmLevel) []Name {
	var texts []Name
	for _, harm := range harms {
		if harm.Level == level {
			texts = append(texts, harm.Text)
		}
	}
	return texts
}

// Dead reports whether the character has fatal harm.
func (ch Character) Dead() bool { return len(ch.HarmAt(Fatal)) > 0 }

func validateHarm(harms []Harm) error {
	for _, harm := range harms {
		if err := first(
			within("harm level", harm.Level, Lesser, Fatal),
			within(fmt.Sprint("harms at level ", harm.Level), len(row(harms, harm.Level)), 0, harm.Level.slots()),
			checkName("harm", harm.Text),
		); err != nil {
			return err
		}
	}
	return nil
}

// TakeHarm writes harm in its row, or in the next one up that has room, and
// empties the healing clock.
func (c *Campaign) TakeHarm(who Name, level HarmLevel, text string) (Event, error) {
	ch, err := c.player(who)
	if err != nil {
		return Event{}, err
	}
	name, err := ParseName(text)
	if err := first(within("harm level", level, Lesser, Fatal), err); err != nil {
		return Event{}, err
	}
	landed := level
	for len(ch.HarmAt(landed)) == landed.slots() {
		landed++
	}
	ch.Harm, ch.Healing = extend(ch.Harm, Harm{landed, name}), 0
	c.put(ch)
	return Event{Kind: HarmTaken, Who: ch.Name, Subject: name, Level: landed, MovedUp: landed > level}, nil
}

// RemoveHarm erases one harm. Level 0 is any row, and the text may be left out
// when only one harm could be meant.
func (c *Campaign) RemoveHarm(who Name, level HarmLevel, text Name) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	inRow := func(h Harm) bool { return level == 0 || h.Level == level }
	var texts []Name
	for _, harm := range ch.Harm {
		if inRow(harm) && !slices.Contains(texts, harm.Text) {
			texts = append(texts, harm.Text)
		}
	}
	switch {
	case len(texts) == 0:
		return Event{}, fmt.Errorf("%s has no such harm", ch.Name)
	case len(texts) > 1 && text == "":
		return Event{}, fmt.Errorf("say which harm: %s", either(texts))
	}
	if text, err = matchOr("harm", text, texts[0], texts); err != nil {
		return Event{}, err
	}
	i := slices.IndexFunc(ch.Harm, func(h Harm) bool { return inRow(h) && h.Text == text })
	event := Event{Kind: HarmRemoved, Who: ch.Name, Subject: text, Level: ch.Harm[i].Level}
	ch.Harm = replace(ch.Harm, i)
	c.put(ch)
	return event, nil
}

// healingTick carries spare ticks over.
func healingTick(filled, ticks int) Tick {
	total := filled + ticks
	return Tick{Ticks: ticks, Before: filled, After: total % HealingSegments, Segments: HealingSegments, Healed: total / HealingSegments}
}

// heal ticks the healing clock. Each time it fills, every harm drops a level.
func (c *Campaign) heal(ch Character, ticks int) Tick {
	tick := healingTick(ch.Healing, ticks)
	var left []Harm
	for _, harm := range ch.Harm {
		if harm.Level -= HarmLevel(tick.Healed); harm.Level >= Lesser {
			left = append(left, harm)
		}
	}
	ch.Harm, ch.Healing = left, tick.After
	c.put(ch)
	return tick
}
