// Package check refuses a value that is out of range or unknown, in words for the player.
package check

import (
	"fmt"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/names"
)

// Range refuses a number that is not from least to most.
func Range[T ~int](what string, value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("%s: %d is outside the limit of %d to %d", what, value, least, most)
	}
	return nil
}

// OneOf refuses a word that is not exactly one of the choices.
func OneOf[T ~string](what string, value T, choices []T) error {
	if !slices.Contains(choices, value) {
		return fmt.Errorf("%s %.60q is not %s", what, value, names.Either(choices))
	}
	return nil
}

// NoneOrOneOf is [OneOf] for a word that may be left out.
func NoneOrOneOf[T ~string](what string, value T, choices []T) error {
	if value == "" {
		return nil
	}
	return OneOf(what, value, choices)
}

// Each calls f on the items in order, and stops at its first error.
func Each[T any](items []T, f func(T) error) error {
	for _, item := range items {
		if err := f(item); err != nil {
			return err
		}
	}
	return nil
}
