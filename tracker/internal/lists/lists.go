// Package lists makes changed copies of slices. Unlike package slices it never
// writes into its argument, which a campaign may share with its snapshots.
package lists

import "slices"

// Append returns the items with one more.
func Append[T any](items []T, item T) []T { return append(slices.Clip(items), item) }

// Replace returns the items with another at index i.
func Replace[T any](items []T, i int, item T) []T {
	items = slices.Clone(items)
	items[i] = item
	return items
}

// Remove returns the items without the one at index i, or nil if none is left.
func Remove[T any](items []T, i int) []T { return slices.Concat(items[:i], items[i+1:]) }

// Filter returns the items that pass the test, or nil if none does.
func Filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Map returns f of each item.
func Map[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
