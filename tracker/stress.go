package tracker

import (
	"fmt"
	"slices"
)

// Stress is a number of stress boxes. As a cost, less than zero clears them.
type Stress int

// track is all that the stress rule needs to know of a character.
type track struct {
	stress, boxes Stress
	rule          TraumaRule
}

func (g Game) track(ch Character) track { return track{ch.Stress, ch.StressBoxes, g.TraumaOn} }

// most is the highest stress that can be carried without trauma.
func (t track) most() Stress {
	if t.rule == Overflow {
		return t.boxes
	}
	return t.boxes - 1
}

func (t track) validate() error {
	if t.stress < 0 || t.stress > t.most() {
		return fmt.Errorf("stress %d does not fit %d boxes: the limit is 0 to %d", t.stress, t.boxes, t.most())
	}
	return nil
}

// pay is the stress rule: every cost in the game goes through it.
func (t track) pay(cost Stress) Mark {
	mark := Mark{Cost: cost, Before: t.stress, After: max(t.stress+cost, 0)}
	if mark.After > t.most() {
		mark.After, mark.Trauma = 0, true
	}
	return mark
}

// Mark is what a cost did, or would do, to one character's stress.
type Mark struct {
	Who     Name   `json:"character"`
	Cost    Stress `json:"cost"`
	Before  Stress `json:"before"`
	After   Stress `json:"after"`
	Trauma  bool   `json:"trauma,omitzero"`
	Retires bool   `json:"retires,omitzero"`
}

// charge returns what a cost would do to the character.
func (g Game) charge(ch Character, cost Stress) Mark {
	mark := g.track(ch).pay(cost)
	mark.Who, mark.Retires = ch.Name, mark.Trauma && ch.OneTraumaLeft()
	return mark
}

// record writes a mark on its character's sheet.
func (c *Campaign) record(mark Mark) {
	ch := c.Characters[slices.Index(c.Names(), mark.Who)]
	if ch.Stress = mark.After; mark.Trauma {
		ch.Traumas = extend(ch.Traumas, "")
	}
	c.put(ch)
}

// spend charges a character who can still act.
func (c *Campaign) spend(kind Kind, who Name, price func(Character) (Stress, error)) (Event, error) {
	ch, err := c.player(who)
	if err != nil {
		return Event{}, err
	}
	cost, err := price(ch)
	if err != nil {
		return Event{}, err
	}
	mark := c.Game.charge(ch, cost)
	c.record(mark)
	return Event{Kind: kind, Who: ch.Name, Marks: []Mark{mark}}, nil
}

// MarkStress marks stress, or clears it if the amount is negative.
func (c *Campaign) MarkStress(who Name, amount Stress) (Event, error) {
	return c.spend(StressChanged, who, func(Character) (Stress, error) {
		return amount, within("stress", amount, -maxChange, maxChange)
	})
}

// SetStress marks or clears whatever it takes to reach a level.
func (c *Campaign) SetStress(who Name, level Stress) (Event, error) {
	return c.spend(StressChanged, who, func(ch Character) (Stress, error) {
		return level - ch.Stress, within("stress", level, 0, ch.StressBoxes)
	})
}

// Flashback pays for a flashback, which may be free.
func (c *Campaign) Flashback(who Name, cost Stress) (Event, error) {
	return c.spend(FlashbackTaken, who, func(Character) (Stress, error) {
		return cost, within("a flashback's stress", cost, 0, maxStressBoxes)
	})
}

// SkipVice pays for a downtime without vice: 1 stress for each trauma.
func (c *Campaign) SkipVice(who Name) (Event, error) {
	return c.spend(ViceSkipped, who, func(ch Character) (Stress, error) { return Stress(len(ch.Traumas)), nil })
}
