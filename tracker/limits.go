package tracker

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/names"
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
	maxAbilities   = 50 // on one sheet
	maxListed      = 500
	maxUses        = 30
	maxCounters    = 30
	maxCount       = 9999
	maxActivities  = 99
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
		return fmt.Errorf("%s %.60q is not %s", what, value, names.Either(choices))
	}
	return nil
}

// noneOrOneOf is oneOf for a word that may be left out.
func noneOrOneOf[T ~string](what string, value T, choices []T) error {
	if value == "" {
		return nil
	}
	return oneOf(what, value, choices)
}

// firstError returns the first that is not nil, to keep a refusal to one line.
func firstError(errs ...error) error { return cmp.Or(errs...) }

// checkEach returns the first error that check finds among the items.
func checkEach[T any](items []T, check func(T) error) error {
	for _, item := range items {
		if err := check(item); err != nil {
			return err
		}
	}
	return nil
}
