// Package tracker holds the rules: games, character sheets, clocks, and the
// moves that change them. It touches no file, so every error from it is a
// refusal, worded for the player, and a refused move changes nothing.
//
// Wherever a method takes a character's name, "" means the active character,
// and names are matched as by [Match].
package tracker

import (
	"errors"
	"fmt"
	"slices"
)

// Campaign is the state of play. Its methods replace its slices and never
// write into them, so a copy of the struct is a snapshot.
type Campaign struct {
	Game       Game        `json:"game"`
	Active     Name        `json:"active"`
	Characters []Character `json:"characters"`
	Clocks     []Clock     `json:"clocks,omitempty"`
}

// blankName is the character that lets a new campaign roll with no set-up.
const blankName Name = "Scoundrel"

// NewCampaign starts a campaign with one blank character.
func NewCampaign(game Game) Campaign {
	return Campaign{Game: game, Active: blankName, Characters: []Character{game.newCharacter(blankName)}}
}

// Blank reports whether the only character is still the one that the campaign began with.
func (c Campaign) Blank() bool {
	if len(c.Characters) != 1 {
		return false
	}
	ch := c.Characters[0]
	marks := int(ch.Stress) + ch.Healing + len(ch.Traumas) + len(ch.Ratings) + len(ch.ResistDice) + len(ch.Harm) + len(ch.SpentArmor)
	return marks == 0 && ch.Name == blankName && ch.StressBoxes == c.Game.StressBoxes && ch.TraumaLimit == c.Game.TraumaLimit
}

// Names lists the characters' names.
func (c Campaign) Names() []Name {
	return each(c.Characters, func(ch Character) Name { return ch.Name })
}

// Character finds a character's sheet.
func (c Campaign) Character(who Name) (Character, error) {
	names := c.Names()
	name, err := matchOr("character", who, c.Active, names)
	if err != nil {
		return Character{}, err
	}
	i := slices.Index(names, name)
	if i < 0 {
		return Character{}, errors.New("no character is active")
	}
	return c.Characters[i], nil
}

// player finds a character who can still act.
func (c Campaign) player(who Name) (Character, error) {
	ch, err := c.Character(who)
	switch {
	case err != nil:
		return ch, err
	case ch.Dead():
		return ch, fmt.Errorf("%s has fatal harm: switch character, undo, or remove the harm", ch.Name)
	case ch.Retired():
		return ch, fmt.Errorf("%s has retired: switch character, undo, or remove a trauma", ch.Name)
	}
	return ch, nil
}

// put replaces the sheet that has the same name.
func (c *Campaign) put(ch Character) {
	c.Characters = replace(c.Characters, slices.Index(c.Names(), ch.Name), ch)
}

// replace returns a copy of items with the one at i replaced, by none or more.
func replace[T any](items []T, i int, with ...T) []T {
	return slices.Concat(items[:i], with, items[i+1:])
}

// extend returns a copy of items with one more.
func extend[T any](items []T, item T) []T { return append(slices.Clip(items), item) }

// Validate checks every value against the rules and limits.
func (c Campaign) Validate() error {
	if err := c.Game.validate(); err != nil {
		return fmt.Errorf("game: %w", err)
	}
	return c.ValidateSheets()
}

// ValidateSheets is [Campaign.Validate] for a game already known to be valid.
func (c Campaign) ValidateSheets() error {
	if err := first(
		within("characters in a campaign", len(c.Characters), 1, maxCharacters),
		within("clocks in a campaign", len(c.Clocks), 0, maxClocks),
		checkUniqueNames("character", c.Names()),
		checkUniqueNames("clock", c.ClockNames()),
	); err != nil {
		return err
	}
	for _, ch := range c.Characters {
		if err := ch.validate(c.Game); err != nil {
			return fmt.Errorf("%s: %w", ch.Name, err)
		}
	}
	for _, clock := range c.Clocks {
		if err := clock.validate(); err != nil {
			return fmt.Errorf("%s: %w", clock.Name, err)
		}
	}
	return oneOf("the active character", c.Active, c.Names())
}

// become takes on the next state if it is valid.
func (c *Campaign) become(next Campaign, event Event) (Event, error) {
	if err := next.ValidateSheets(); err != nil {
		return Event{}, err
	}
	*c = next
	return event, nil
}
