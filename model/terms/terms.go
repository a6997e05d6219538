// Package terms reduces a text to what it is about: its key words, numbers and
// paths, and which of them are negated. It is a heuristic, tuned for English.
package terms

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Kind sorts a term.
type Kind int

// The kinds of term.
const (
	Word Kind = iota
	Number
	Path
)

// Role is what the words before a term make of it, as in "from 30 to 60".
type Role string

// The roles. Most terms have none.
const (
	From    Role = "from"
	To      Role = "to"
	Before  Role = "before"
	After   Role = "after"
	AtMost  Role = "at most"
	AtLeast Role = "at least"
)

// Opposes reports whether two roles are the two ends of one scale.
func (r Role) Opposes(other Role) bool {
	ends := [2]Role{min(r, other), max(r, other)}
	return ends == [2]Role{From, To} || ends == [2]Role{After, Before} || ends == [2]Role{AtLeast, AtMost}
}

// Term is one key word, number or path.
type Term struct {
	Kind Kind
	// Text is the term as written.
	Text string
	// Key is what is compared: a word's stem, shared with its synonyms; a
	// number's value in its base unit; a cleaned path.
	Key string
	// Unit is a number's dimension, such as "seconds", if it names one.
	Unit string
	// Vague marks a number word that is often no count, such as "one" or "once".
	Vague bool
	// InPath marks a word that is part of a path.
	InPath bool
	Role   Role
	// Clause numbers the run of words that the term is in.
	Clause int
	// Negation numbers, from 1, the negation that governs the term.
	Negation int
}

// Negated reports whether a negation governs the term.
func (t Term) Negated() bool { return t.Negation > 0 }

// Same reports whether two terms name one thing.
func (t Term) Same(other Term) bool {
	switch {
	case t.Kind != other.Kind:
		return false
	case t.Kind == Path:
		return SamePath(t.Key, other.Key)
	case t.Kind == Number:
		return t.Key == other.Key && (t.Unit == other.Unit || t.Unit == "" || other.Unit == "") ||
			(t.Unit == "") != (other.Unit == "") && figure(t) == figure(other)
	}
	return t.Key == other.Key || inflected(t.Key, other.Key)
}

// Family is equal for any two words or paths that are the Same, so that they can be indexed.
func (t Term) Family() string {
	if t.Kind == Path {
		return "/"
	}
	return t.Key[:min(len(t.Key), shortestRoot)]
}

// Opposes reports whether two words are opposites, such as "enable" and "disable".
func (t Term) Opposes(other Term) bool {
	return t.Kind == Word && other.Kind == Word && (words().opposites[[2]string{t.Key, other.Key}] || t.reverses(other) || other.reverses(t))
}

// reverses spots "unmounted" for "mount". A shorter root would take "input" for the opposite of "put".
func (t Term) reverses(other Term) bool {
	const shortest = 5
	for _, prefix := range []string{"un", "dis", "in"} {
		if root, ok := strings.CutPrefix(t.Key, prefix); ok && len(root) >= shortest && root == other.Key {
			return true
		}
	}
	return false
}

// Common reports whether a word, such as "fix" or "code", says little about the subject.
func (t Term) Common() bool { return t.Kind == Word && words().common[t.Key] }

// Excess reports whether a term means "more than once", such as "duplicate" or "twice".
func (t Term) Excess() bool { return t.Kind == Word && t.Key == words().excess }

// Undoes reports whether a word, such as "fix" or "remove", turns its clause against what it names.
func (t Term) Undoes() bool {
	return t.Kind == Word && !t.InPath && words().undoing[t.Key] || t.Kind == Number && t.Key == "0"
}

// Action is a broad class of verb.
type Action int

// The actions. Most words are none of them.
const (
	Making Action = iota + 1
	Examining
	Removing
)

// Action gives the class of a verb, or zero.
func (t Term) Action() Action { return words().actions[t.Key] }

const shortestRoot, longestEnding = 6, 2

// inflected joins the forms of a word that the English stemmer leaves apart,
// as in other languages: they differ only in a short ending.
func inflected(a, b string) bool {
	shared := 0
	for shared < len(a) && shared < len(b) && a[shared] == b[shared] {
		shared++
	}
	return shared >= shortestRoot && utf8.RuneCountInString(a[:shared]) >= shortestRoot &&
		utf8.RuneCountInString(a[shared:]) <= longestEnding && utf8.RuneCountInString(b[shared:]) <= longestEnding
}

// Terms are the terms of a text, in order.
type Terms []Term

// Where keeps the terms that pass the test.
func (ts Terms) Where(keep func(Term) bool) Terms {
	var kept Terms
	for _, t := range ts {
		if keep(t) {
			kept = append(kept, t)
		}
	}
	return kept
}

// Only keeps the terms of one kind.
func (ts Terms) Only(kind Kind) Terms { return ts.Where(func(t Term) bool { return t.Kind == kind }) }

// Has reports whether the same term is among them.
func (ts Terms) Has(t Term) bool { return slices.ContainsFunc(ts, t.Same) }

// In keeps the terms that the other text has too.
func (ts Terms) In(other Terms) Terms { return ts.Where(other.Has) }

// NotIn keeps the terms that the other text lacks.
func (ts Terms) NotIn(other Terms) Terms {
	return ts.Where(func(t Term) bool { return !other.Has(t) })
}

// Distinct keeps the first of each term.
func (ts Terms) Distinct() Terms {
	seen := map[string]bool{}
	return ts.Where(func(t Term) bool {
		first := !seen[t.Key]
		seen[t.Key] = true
		return first
	})
}

// Subject keeps, once each, the words that say what the text is about.
func (ts Terms) Subject() Terms {
	return ts.Where(func(t Term) bool { return t.Kind == Word && !t.Common() }).Distinct()
}

// Affirmed keeps the terms that no negation governs.
func (ts Terms) Affirmed() Terms { return ts.Where(func(t Term) bool { return !t.Negated() }) }

// Negations gives what each negation governs.
func (ts Terms) Negations() []Terms {
	return ts.Where(Term.Negated).runs(func(t Term) int { return t.Negation })
}

// Clauses splits the terms by clause.
func (ts Terms) Clauses() []Terms { return ts.runs(func(t Term) int { return t.Clause }) }

func (ts Terms) runs(id func(Term) int) []Terms {
	var runs []Terms
	for start, i := 0, 1; i <= len(ts); i++ {
		if i == len(ts) || id(ts[i]) != id(ts[start]) {
			runs, start = append(runs, ts[start:i:i]), i
		}
	}
	return runs
}

// Texts gives the terms as written.
func (ts Terms) Texts() []string {
	texts := make([]string, len(ts))
	for i, t := range ts {
		texts[i] = t.Text
	}
	return texts
}

// String gives the terms as written, without the words that only repeat a path.
func (ts Terms) String() string {
	return strings.Join(slices.Compact(ts.Where(func(t Term) bool { return !t.InPath }).Texts()), " ")
}
