package tracker

import (
	"cmp"
	"fmt"
	"slices"
)

// MaxSegments is the size of the largest clock.
const MaxSegments = 24

const (
	maxStressBoxes = 30
	maxTraumas     = 30
	maxRating      = 5
	maxResistDice  = 10
	maxCharacters  = 100
	maxClocks      = 100
	maxMembers     = 12
	maxRolls       = 100
	maxAttributes  = 12
	maxActions     = 12 // in one attribute
	// maxChange bounds a bonus, a cost or a tick, so that no sum can overflow.
	maxChange = 1000
)

func within[T ~int](what string, value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("%s: %d is outside the limit of %d to %d", what, value, least, most)
	}
	return nil
}

// oneOf refuses a stored word that is not exactly one of the choices.
func oneOf[T ~string](what string, value T, choices []T) error {
	if !slices.Contains(choices, value) {
		return fmt.Errorf("%s %.60q is not %s", what, value, either(choices))
	}
	return nil
}

// first returns the first error, to keep a refusal to one line.
func first(errs ...error) error { return cmp.Or(errs...) }
