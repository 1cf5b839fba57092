package tracker

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/names"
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

// Harm is one injury.
type Harm struct {
	Level HarmLevel `json:"level"`
	Text  Name      `json:"text"`
}

func (l HarmLevel) validate() error { return within("harm level", l, Lesser, Fatal) }

func (l HarmLevel) slots() int {
	if l >= Severe {
		return 1
	}
	return 2
}

// HarmAt lists the injuries in one row.
func (ch Character) HarmAt(level HarmLevel) []Name { return harmAt(ch.Harm, level) }

func harmAt(harms []Harm, level HarmLevel) []Name {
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

// HarmFelt returns the level whose penalty a row of harm has on a character's
// actions, once their abilities are allowed for. It is 0 for no penalty.
func (c Campaign) HarmFelt(ch Character, level HarmLevel) HarmLevel {
	if level == Fatal {
		return Fatal
	}
	for _, ability := range c.alwaysOn(ch) {
		level -= HarmLevel(ability.HarmRelief)
	}
	return max(level, 0)
}

func validateHarm(harms []Harm) error {
	for _, harm := range harms {
		if err := firstError(harm.Level.validate(), names.Check("harm", harm.Text)); err != nil {
			return err
		}
		if n := len(harmAt(harms, harm.Level)); n > harm.Level.slots() {
			return within(fmt.Sprint("harms at level ", harm.Level), n, 0, harm.Level.slots())
		}
	}
	return nil
}

// markHarm writes harm in its row, or in the next one up that has room, and
// empties the healing clock.
type markHarm struct {
	who  Name
	harm Harm
}

func (m markHarm) apply(c *Campaign, e *Event) {
	ch, landed := c.sheetOf(m.who), m.harm
	// Our reading: a second level 3 harm is fatal.
	for len(ch.HarmAt(landed.Level)) == landed.Level.slots() {
		landed.Level++
	}
	ch.Harm, ch.Healing = appended(ch.Harm, landed), 0
	if ch.Raisable.Reading == Recovery {
		ch.Raisable = Raisable{} // its ticks are gone
	}
	c.put(ch)
	e.Changes = append(e.Changes, Change{
		Kind: HarmChange, Who: m.who, Subject: landed.Text, Before: int(m.harm.Level), After: int(landed.Level),
	})
}

// TakeHarm writes harm in its row, or in the next one up that has room, and
// empties the healing clock.
func (c *Campaign) TakeHarm(who Name, level HarmLevel, text string) (Event, error) {
	ch, err := c.livingCharacter(who)
	if err != nil {
		return Event{}, err
	}
	name, err := ParseName(text)
	if err = firstError(level.validate(), err); err != nil {
		return Event{}, err
	}
	marked := c.applyAll(Event{}, markHarm{ch.Name, Harm{level, name}}, forgetResistModifiers(ch.Name))
	landed := HarmLevel(marked.Changes[0].After)
	return c.applyAll(Event{
		Kind: HarmTaken, Who: ch.Name, Subject: name, Level: landed, MovedUp: landed > level,
		HarmRelief: int(landed - c.HarmFelt(ch, landed)),
	}), nil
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
		return Event{}, fmt.Errorf("say which harm: %s", names.Either(texts))
	}
	if text, err = matchOr("harm", text, texts[0], texts); err != nil {
		return Event{}, err
	}
	i := slices.IndexFunc(ch.Harm, func(h Harm) bool { return inRow(h) && h.Text == text })
	event := Event{Kind: HarmRemoved, Who: ch.Name, Subject: text, Level: ch.Harm[i].Level}
	ch.Harm = replaced(ch.Harm, i)
	c.put(ch)
	return event, nil
}
