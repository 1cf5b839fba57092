package tracker

import (
	"maps"
	"slices"
)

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
