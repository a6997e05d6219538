package audit

import "slices"

func each[T, U any](items []T, part func(T) U) []U {
	parts := make([]U, len(items))
	for i, item := range items {
		parts[i] = part(item)
	}
	return parts
}

func where[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func first[T any](items []T, n int) []T { return slices.Clip(items[:min(n, len(items))]) }

func last[T any](items []T, n int) []T { return items[max(len(items)-n, 0):] }
