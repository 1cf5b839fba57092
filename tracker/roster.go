package tracker

import (
	"errors"
)

// Field is a number on the sheet that a player sets.
type Field string

// The fields of a sheet.
const (
	RatingField      Field = "rating"
	ResistDiceField  Field = "resist_dice"
	StressBoxesField Field = "stress_boxes"
	TraumaLimitField Field = "trauma_limit"
)

func fields() []Field {
	return []Field{RatingField, ResistDiceField, StressBoxesField, TraumaLimitField}
}

// Setting gives a field a value.
type Setting struct {
	Field Field `json:"field"`
	// Trait is the action of a rating, or the attribute of resistance dice ("" for all).
	Trait Trait `json:"trait,omitzero"`
	Value int   `json:"value"`
}

// AddCharacter adds a character and makes them active. The first one takes the
// place of the blank character.
func (c *Campaign) AddCharacter(text string, settings ...Setting) (Event, error) {
	name, err := ParseName(text)
	if err != nil {
		return Event{}, err
	}
	ch := c.newCharacter(name)
	if settings, err = c.applySettings(&ch, settings); err != nil {
		return Event{}, err
	}
	next := *c
	if c.Blank() {
		next.Characters = nil
	}
	next.Characters, next.Active = appended(next.Characters, ch), name
	return c.commitIfValid(next, Event{Kind: CharacterAdded, Who: name, Settings: settings})
}

// SetCharacter changes numbers on a sheet.
func (c *Campaign) SetCharacter(who Name, settings ...Setting) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	if settings, err = c.applySettings(&ch, settings); err != nil {
		return Event{}, err
	}
	c.put(ch)
	return c.applyAll(Event{Kind: CharacterSet, Who: ch.Name, Settings: settings}), nil
}

// applySettings changes a sheet, and returns the settings with their traits spelt in full.
func (c Campaign) applySettings(ch *Character, settings []Setting) (applied []Setting, err error) {
	g := c.Game
	for _, s := range settings {
		switch s.Field {
		case RatingField:
			s.Trait, err = Match("action", s.Trait, g.Actions())
			ch.Ratings = withNumber(ch.Ratings, s.Trait, Rating(s.Value), 0)
		case ResistDiceField:
			s.Trait, err = matchOr("attribute", s.Trait, "", g.AttributeNames())
			for _, attribute := range g.AttributeNames() {
				if s.Trait == "" || s.Trait == attribute {
					ch.ResistDice = withNumber(ch.ResistDice, attribute, s.Value, 0)
				}
			}
		case StressBoxesField:
			ch.StressBoxes = Stress(s.Value)
		case TraumaLimitField:
			err = g.CheckTraumaIsKept()
			ch.TraumaLimit = s.Value
		default:
			err = oneOf("field", s.Field, fields())
		}
		if err != nil {
			return nil, err
		}
		applied = append(applied, s)
	}
	return applied, c.validateCharacter(*ch)
}

// RenameCharacter gives a character a new name.
func (c *Campaign) RenameCharacter(who Name, text string) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	old, next := ch.Name, *c
	if ch.Name, err = ParseName(text); err != nil {
		return Event{}, err
	}
	next.Characters = replaced(c.Characters, c.indexOf(old), ch)
	if c.Active == old {
		next.Active = ch.Name
	}
	return c.commitIfValid(next, Event{Kind: CharacterRenamed, Who: ch.Name, Subject: old})
}

// RemoveCharacter removes a character. Removing the last leaves a blank one.
func (c *Campaign) RemoveCharacter(who Name) (Event, error) {
	ch, err := c.Character(who)
	if err != nil {
		return Event{}, err
	}
	if c.Blank() {
		return Event{}, errors.New("only the blank character is left: adding one replaces it")
	}
	c.Characters = replaced(c.Characters, c.indexOf(ch.Name))
	if len(c.Characters) == 0 {
		c.Characters = []Character{c.newCharacter(blankName)}
	}
	if c.Active == ch.Name {
		c.Active = c.Characters[0].Name
	}
	return Event{Kind: CharacterRemoved, Who: ch.Name}, nil
}
