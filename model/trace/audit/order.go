package audit

import (
	"cmp"
	"slices"
	"sort"
)

// Order is a way to sort boundaries.
type Order string

// The orders.
const (
	ByOutcome Order = "outcome" // unfinished first, then in trace order
	ByConcern Order = "concern" // unfinished first, then most concerns
	ByTime    Order = "time"
)

// Orders lists every order, the usual one first.
func Orders() []Order { return []Order{ByOutcome, ByConcern, ByTime} }

// Sorted gives the boundaries in that order, with the look-ups apart.
func (a *Audit) Sorted(order Order) (boundaries, lookUps []Boundary) {
	all := slices.Clone(a.Boundaries)
	weight := func(b Boundary) int {
		if b.LookUp {
			return -1
		}
		weight := 0
		if b.Outcome.Unfinished() && order != ByTime {
			weight = len(b.Answers) + 1
		}
		if order == ByConcern {
			weight += b.Answers.Count(Concern)
		}
		return weight
	}
	slices.SortFunc(all, func(a, b Boundary) int { return cmp.Or(weight(b)-weight(a), a.Number-b.Number) })
	folded := sort.Search(len(all), func(i int) bool { return all[i].LookUp })
	return all[:folded:folded], all[folded:]
}
