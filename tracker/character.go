package tracker

import "slices"

// Rating is a number of dots in an action or an attribute.
type Rating int

// Character is one player's sheet.
type Character struct {
	Name        Name   `json:"name"`
	Stress      Stress `json:"stress"`
	StressBoxes Stress `json:"stress_boxes"`
	// Traumas has "" for each one that is not named yet.
	Traumas     []Name           `json:"traumas,omitempty"`
	TraumaLimit int              `json:"trauma_limit"`
	Ratings     map[Trait]Rating `json:"actions,omitempty"`
	// ResistDice are extra dice from abilities, by attribute. Vice never uses them.
	ResistDice map[Trait]int `json:"resist_dice,omitempty"`
	Harm       []Harm        `json:"harm,omitempty"`
	Healing    int           `json:"healing,omitzero"`
	SpentArmor []Armor       `json:"spent_armor,omitempty"`
	ID         ID            `json:"-"`
}

func (g Game) newCharacter(name Name) Character {
	return Character{Name: name, StressBoxes: g.StressBoxes, TraumaLimit: g.TraumaLimit}
}

// Attribute returns the number of the attribute's actions that are rated 1 or more.
func (ch Character) Attribute(attribute Attribute) Rating {
	var rating Rating
	for _, action := range attribute.Actions {
		rating += min(ch.Ratings[action], 1)
	}
	return rating
}

// Retired reports whether the last trauma is marked.
func (ch Character) Retired() bool { return len(ch.Traumas) >= ch.TraumaLimit }

// OneTraumaLeft reports whether the next trauma retires the character.
func (ch Character) OneTraumaLeft() bool { return len(ch.Traumas)+1 == ch.TraumaLimit }

// Unnamed reports whether a trauma still waits for its condition.
func (ch Character) Unnamed() bool { return slices.Contains(ch.Traumas, "") }

func (ch Character) validate(g Game) error {
	for action, rating := range ch.Ratings {
		if g.attributeOf(action) == "" {
			return oneOf("action", action, g.Actions())
		}
		if err := within(string(action), rating, 0, maxRating); err != nil {
			return err
		}
	}
	for attribute, dice := range ch.ResistDice {
		if err := first(oneOf("attribute", attribute, g.AttributeNames()), within("extra resistance dice", dice, 0, maxResistDice)); err != nil {
			return err
		}
	}
	for _, armor := range ch.SpentArmor {
		if err := oneOf("armor", armor, Armors()); err != nil {
			return err
		}
	}
	return first(
		within("stress boxes", ch.StressBoxes, 1, maxStressBoxes),
		g.track(ch).validate(),
		within("trauma limit", ch.TraumaLimit, 1, maxTraumas),
		within("traumas", len(ch.Traumas), 0, ch.TraumaLimit),
		checkOptionalNames("trauma", ch.Traumas...),
		checkUniqueNames("spent armor", ch.SpentArmor),
		within("healing clock", ch.Healing, 0, HealingSegments-1),
		validateHarm(ch.Harm),
	)
}
