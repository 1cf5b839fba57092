package tracker

import (
	"fmt"
	"slices"
)

// Armor is a one-use box, spent to reduce a consequence.
type Armor string

// The three armor boxes. Some abilities spend the special one.
const (
	PlainArmor   Armor = "armor"
	HeavyArmor   Armor = "heavy"
	SpecialArmor Armor = "special"
)

// Armors lists the three boxes.
func Armors() []Armor { return []Armor{PlainArmor, HeavyArmor, SpecialArmor} }

func (a Armor) validate() error { return oneOf("armor", a, Armors()) }

func (ch Character) checkUnspent(box Armor) error {
	if slices.Contains(ch.SpentArmor, box) {
		return fmt.Errorf("%s has already spent the %s box: spend another, or restore armor", ch.Name, box)
	}
	return nil
}

// spendArmor marks an armor box.
type spendArmor struct {
	who Name
	box Armor
}

func (s spendArmor) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(s.who)
	ch.SpentArmor = appended(ch.SpentArmor, s.box)
	c.put(ch)
	e.Changes = append(e.Changes, Change{Kind: ArmorChange, Who: s.who, Subject: Name(s.box)})
}

// SpendArmor spends a box against a consequence that is only words; "" is plain armor.
func (c *Campaign) SpendArmor(who Name, box Armor) (Event, error) {
	event, err := c.Face(who, Consequence{Armor: []Armor{box}})
	// The kind and the subject say it all.
	event.Consequence, event.Changes = nil, nil
	return event, err
}

// RestoreArmor restores one of a character's boxes, or with "" all of them.
func (c *Campaign) RestoreArmor(who Name, box Armor) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	if box, err = matchOr("armor", box, "", Armors()); err != nil {
		return Event{}, err
	}
	ch.restoreArmor(box)
	c.put(ch)
	return Event{Kind: ArmorRestored, Who: ch.Name, Subject: Name(box)}, nil
}

// RestoreCrewArmor restores everyone's boxes.
func (c *Campaign) RestoreCrewArmor() (Event, error) {
	c.editEveryone(func(ch *Character) { ch.restoreArmor("") })
	return Event{Kind: ArmorRestored}, nil
}

// restoreArmor restores one box, or with "" all of them.
func (ch *Character) restoreArmor(box Armor) {
	ch.SpentArmor = filtered(ch.SpentArmor, func(spent Armor) bool { return box != "" && spent != box })
}
