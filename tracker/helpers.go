package tracker

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/fitd-cli/fitd/tracker/internal/names"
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

// A campaign's slices and maps may be shared with its snapshots, so these
// helpers return changed copies and never write into what they are given.

// replaced returns items with the one at i replaced, by none or more.
func replaced[T any](items []T, i int, with ...T) []T {
	return slices.Concat(items[:i], with, items[i+1:])
}

// appended returns items with one more.
func appended[T any](items []T, item T) []T { return append(slices.Clip(items), item) }

// filtered returns the items that pass the test, or nil.
func filtered[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// mapped returns f of each item.
func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// withNumber returns numbers with one changed. A number that has its usual
// value is left out, and a map with nothing left is nil.
func withNumber[K comparable, N ~int](numbers map[K]N, key K, n, usual N) map[K]N {
	changed := map[K]N{}
	maps.Copy(changed, numbers)
	changed[key] = n
	if n == usual {
		delete(changed, key)
	}
	if len(changed) == 0 {
		return nil
	}
	return changed
}
