package model

import (
	"slices"

	"baton/model/plain"
)

// Sample lists the first few names, and counts the rest.
func Sample(names []string) string { return SampleOf(names, 5) }

// SampleOf is Sample with so many shown.
func SampleOf(names []string, shown int) string {
	if len(names) <= shown {
		return List(names)
	}
	return List(names[:shown]) + " and " + plain.Count(len(names)-shown, "other")
}

// without leaves items as they are, and gives nil rather than an empty list, as decoding does.
func without[T any](items []T, drop func(T) bool) []T {
	return append([]T(nil), slices.DeleteFunc(slices.Clone(items), drop)...)
}
