package tracker

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// AddTrauma names the trauma that has no name yet. If there is none it adds
// one and leaves stress alone, as when copying a paper sheet.
func (c *Campaign) AddTrauma(who Name, text string) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	condition, err := ParseName(text)
	if err != nil {
		return Event{}, err
	}
	// Anything that does not plainly begin a listed condition is the player's own word.
	if listed, err := Match("trauma", condition, c.Game.Conditions); err == nil && utf8.RuneCountInString(string(condition)) >= 3 {
		condition = listed
	}
	event := Event{Kind: TraumaAdded, Who: ch.Name, Subject: condition}
	switch i := slices.Index(ch.Traumas, ""); {
	case i >= 0:
		ch.Traumas, event.Kind = replace(ch.Traumas, i, condition), TraumaNamed
	case ch.Retired():
		return Event{}, fmt.Errorf("%s is at the limit of %d traumas: remove one first", ch.Name, ch.TraumaLimit)
	default:
		ch.Traumas = extend(ch.Traumas, condition)
		event.Marks = []Mark{{Who: ch.Name, Before: ch.Stress, After: ch.Stress, Trauma: true, Retires: ch.Retired()}}
	}
	c.put(ch)
	return event, nil
}

// RemoveTrauma removes a trauma. With no condition it removes an unnamed one,
// or else the latest.
func (c *Campaign) RemoveTrauma(who, condition Name) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	if len(ch.Traumas) == 0 {
		return Event{}, fmt.Errorf("%s has no trauma", ch.Name)
	}
	if condition != "" || !ch.Unnamed() {
		named := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ch.Traumas))), func(n Name) bool { return n == "" })
		if condition, err = matchOr("trauma", condition, ch.Traumas[len(ch.Traumas)-1], named); err != nil {
			return Event{}, err
		}
	}
	ch.Traumas = replace(ch.Traumas, slices.Index(ch.Traumas, condition))
	c.put(ch)
	return Event{Kind: TraumaRemoved, Who: ch.Name, Subject: condition}, nil
}
