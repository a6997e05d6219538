package conflict

import (
	"slices"

	"baton/model/terms"
)

// index files statements so that a new one meets only those that it could be at odds with.
type index struct {
	lists   map[heading][]*statement
	size    int
	hasBans bool
}

type shelf int

const (
	settles shelf = iota
	rulesOut
	asksFor
)

type heading struct {
	shelf shelf
	key   string
}

// headings gives where a statement is filed.
func headings(s *statement) []heading {
	var all []heading
	file := func(on shelf, ts terms.Terms) {
		for _, t := range ts {
			if h := (heading{on, t.Family()}); t.Kind != terms.Number && !t.Common() && !slices.Contains(all, h) {
				all = append(all, h)
			}
		}
	}
	if s.subject != "" {
		all = append(all, heading{settles, s.subject})
	}
	for _, b := range s.bans {
		file(rulesOut, b.things)
	}
	if s.asks() {
		file(asksFor, s.terms)
	}
	return all
}

func (x *index) add(s *statement) {
	s.order, x.size, x.hasBans = x.size, x.size+1, x.hasBans || len(s.bans) > 0
	for _, h := range headings(s) {
		x.lists[h] = append(x.lists[h], s)
	}
}

// candidates lists, newest first, the statements on the same subject, and the
// bans or asks that share a word. A word that many hold gives only its newest.
func (x *index) candidates(s *statement) []*statement {
	const mostPerHeading = 100
	facing := [...]shelf{settles: settles, rulesOut: asksFor, asksFor: rulesOut}
	var found []*statement
	for _, h := range headings(s) {
		list := x.lists[heading{facing[h.shelf], h.key}]
		found = append(found, list[max(len(list)-mostPerHeading, 0):]...)
	}
	slices.SortFunc(found, func(a, b *statement) int { return b.order - a.order })
	return slices.Compact(found)
}
