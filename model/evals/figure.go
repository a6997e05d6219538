package evals

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// Direction is the way in which a figure improves.
type Direction string

// The directions.
const (
	Higher Direction = "higher"
	Lower  Direction = "lower"
)

// counts gives what each subject adds to a figure.
type counts = iter.Seq2[*Subject, Ratio]

// Figure is one measured ratio.
type Figure struct {
	ID, Title string
	// Means defines the numerator and the denominator in a sentence.
	Means  string
	Unit   Unit
	Better Direction
	Ratio
	// Sources splits the numerator of a weak section.
	Sources map[Source]int

	ranked bool
	role   role
	frame  *frame
	counts counts
}

// Text is the figure's value in its unit.
func (f Figure) Text() string { return f.Unit.Value(f.Ratio) }

// Fraction is the figure's numerator and denominator.
func (f Figure) Fraction() string { return f.Unit.Fraction(f.Ratio) }

// NamedIn says where a weak section was named. It is empty for any other figure.
func (f Figure) NamedIn() string {
	var parts []string
	for _, source := range []Source{InRepair, InFailure, InReview} {
		if n := f.Sources[source]; n > 0 {
			parts = append(parts, plain.Count(n, string(source)))
		}
	}
	return strings.Join(parts, ", ")
}

// harm is how much of a ratio counts against the figure.
func (f Figure) harm(r Ratio) int64 {
	if f.Better == Higher {
		return r.Denominator - r.Numerator
	}
	return r.Numerator
}

// Clean reports whether nothing counts against the figure.
func (f Figure) Clean() bool { return f.harm(f.Ratio) == 0 }

// Case is what one handoff, trace or conflict adds to a figure.
type Case struct {
	Subject
	Ratio
	// Against is set if it makes the figure worse than it could be.
	Against bool
}

// Behind lists what was counted, worst first and then newest first. For a ranked figure that is only what names it.
func (f Figure) Behind() []Case {
	var cases []Case
	places := map[string]int{}
	for subject, count := range f.counts {
		if f.ranked && count.Numerator == 0 {
			continue
		}
		name := subject.Name()
		at, seen := places[name]
		if !seen {
			at, places[name], cases = len(cases), len(cases), append(cases, Case{Subject: *subject})
		}
		cases[at].add(count)
		cases[at].Against = f.harm(cases[at].Ratio) > 0
	}
	slices.SortStableFunc(cases, func(a, b Case) int {
		return cmp.Or(cmp.Compare(f.harm(b.Ratio), f.harm(a.Ratio)), b.At.Compare(a.At), cmp.Compare(b.Handoff, a.Handoff))
	})
	return cases
}

// HandoffsOf gives the ids of the cases that are handoffs.
func HandoffsOf(cases []Case) []model.ID {
	var ids []model.ID
	for _, c := range cases {
		if c.Handoff != 0 {
			ids = append(ids, c.Handoff)
		}
	}
	return ids
}
