package tracker

import (
	"fmt"
	"slices"
)

// Armor is a one-use box, spent instead of resisting.
type Armor string

// Armors lists the three boxes.
func Armors() []Armor { return []Armor{"armor", "heavy", "special"} }

// SpendArmor spends a box; "" is plain armor.
func (c *Campaign) SpendArmor(who Name, box Armor) (Event, error) {
	ch, err := c.player(who)
	if err != nil {
		return Event{}, err
	}
	if box, err = matchOr("armor", box, Armors()[0], Armors()); err != nil {
		return Event{}, err
	}
	if slices.Contains(ch.SpentArmor, box) {
		return Event{}, fmt.Errorf("%s has already spent the %s box: spend another, or restore armor", ch.Name, box)
	}
	ch.SpentArmor = extend(ch.SpentArmor, box)
	c.put(ch)
	return Event{Kind: ArmorSpent, Who: ch.Name, Subject: Name(box)}, nil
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
	ch.SpentArmor = slices.DeleteFunc(slices.Clone(ch.SpentArmor), func(spent Armor) bool { return box == "" || box == spent })
	c.put(ch)
	return Event{Kind: ArmorRestored, Who: ch.Name, Subject: Name(box)}, nil
}

// RestoreCrewArmor restores everyone's boxes, for a new score.
func (c *Campaign) RestoreCrewArmor() (Event, error) {
	c.Characters = each(c.Characters, func(ch Character) Character {
		ch.SpentArmor = nil
		return ch
	})
	return Event{Kind: ArmorRestored}, nil
}
