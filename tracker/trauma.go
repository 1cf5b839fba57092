package tracker

import (
	"slices"
	"unicode/utf8"
)

// addUnnamedTrauma writes a trauma on the sheet, if the game keeps them and
// there is room. It reports whether that retires the character.
func (g Game) addUnnamedTrauma(ch *Character) (retires bool) {
	if g.TraumaPasses || ch.Retired() {
		return false
	}
	ch.Traumas = appended(ch.Traumas, "")
	return ch.Retired()
}

// IsDead reports whether a character has fatal harm, or the last trauma of a game in which that kills.
func (g Game) IsDead(ch Character) bool { return ch.Dead() || g.TraumaKills && ch.Retired() }

// CheckTraumaIsKept refuses what makes no sense where a full track is a passing state.
func (g Game) CheckTraumaIsKept() error {
	if g.TraumaPasses {
		return g.Words.errorf("in %s trauma passes, and leaves nothing on the sheet", g.Name)
	}
	return nil
}

// takeTrauma gives a trauma that does not come from stress, and leaves stress alone.
type takeTrauma struct{ who Name }

func (t takeTrauma) apply(c *Campaign, e *Event) {
	ch := c.sheetOf(t.who)
	retires := c.Game.addUnnamedTrauma(&ch)
	c.put(ch)
	e.addMark(Mark{
		Who: ch.Name, Before: ch.Stress, After: ch.Stress, Trauma: true, Retires: retires, Passes: c.Game.TraumaPasses,
	})
}

// AddTrauma names the trauma that has no name yet. If there is none it adds
// one and leaves stress alone, as when copying a paper sheet.
func (c *Campaign) AddTrauma(who Name, text string) (Event, error) {
	ch, err := c.Character(who)
	if err = firstError(err, c.Game.CheckTraumaIsKept()); err != nil {
		return Event{}, err
	}
	condition, err := ParseName(text)
	if err != nil {
		return Event{}, err
	}
	words := c.Game.Words
	// Anything that does not plainly begin a listed condition is the player's own word.
	listed, err := Match("trauma", condition, c.Game.Conditions)
	if err == nil && utf8.RuneCountInString(string(condition)) >= 3 {
		condition = listed
	}
	event := Event{Kind: TraumaAdded, Who: ch.Name, Subject: condition, Words: words}
	switch i := slices.Index(ch.Traumas, ""); {
	case i >= 0:
		ch.Traumas, event.Kind = replaced(ch.Traumas, i, condition), TraumaNamed
	case ch.Retired():
		return Event{}, words.errorf("%s is at the limit of %d traumas: remove one first", ch.Name, ch.TraumaLimit)
	default:
		ch.Traumas = appended(ch.Traumas, condition)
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
	words := c.Game.Words
	if len(ch.Traumas) == 0 {
		return Event{}, words.errorf("%s has no trauma", ch.Name)
	}
	if condition != "" || !ch.Unnamed() {
		named := filtered(ch.Traumas, func(n Name) bool { return n != "" })
		slices.Sort(named)
		named = slices.Compact(named)
		latest := ch.Traumas[len(ch.Traumas)-1]
		if condition, err = matchOr(words.Say("trauma"), condition, latest, named); err != nil {
			return Event{}, err
		}
	}
	ch.Traumas = replaced(ch.Traumas, slices.Index(ch.Traumas, condition))
	c.put(ch)
	return Event{Kind: TraumaRemoved, Who: ch.Name, Subject: condition, Words: words}, nil
}
