package prose

import (
	"slices"
	"strings"

	"baton/model/plain"
	"baton/model/terms"
)

// Hedge is a statement that its author was not sure of.
type Hedge struct {
	Text string
	// Marked is set when the author called it an assumption.
	Marked bool

	roots   []string
	negated bool
}

var (
	assumes = plain.Pattern(`\b(?:assum(?:e|es|ed|ing|ptions?)|unverified|unconfirmed|untested)\b`)
	doubts  = plain.Pattern(`\b(?:probably|presumably|possibly|perhaps|maybe|(?:most )?likely|apparently|` +
		`(?:i|we) (?:think|believe|suspect|guess)|my (?:best )?guess(?: is)?|(?:seems?|appears?) (?:to|that|like)|it (?:seems|appears|looks like)|` +
		`(?:might|may|could) (?:be|have)|not (?:sure|certain)|as far as i can tell)\b`)
	// caveat is a hedge's own afterthought, which is no part of what it states.
	caveat = plain.Pattern(`[,;(—] ?(?:but|though|although|however|so|which|i (?:did|have|could|was)(?: not|n't))\b.*`)
	// notStated marks a sentence that asks, intends, supposes or attributes.
	notStated = plain.Pattern(`\?$|\b(?:if|whether|unless|let me|let's|i'll|i will|need to|going to|please|check|verify|confirm|investigate|find out|` +
		`according to|says|said|reports|suggests?|thinks|might|may|could|would)\b`)
	forbidsAssuming = plain.Pattern(`(?:n't|\bnot|\bnever|\bno|\bwithout|\bany|\byour)(?: make)?(?: any)? assum`)
)

// Hedges lists the statements that the text marks as assumed or doubtful.
func (t Text) Hedges() []Hedge {
	var hedges []Hedge
	for _, s := range t {
		if marked, hedged := s.hedging(); hedged && !s.Code && !endsIn(s.Text, "?", ":") {
			stated := doubts().ReplaceAllString(assumes().ReplaceAllString(caveat().ReplaceAllString(s.lower, ""), ""), "")
			subject := terms.Read(stated).Subject()
			hedge := Hedge{Text: s.Text, Marked: marked, negated: len(subject.Negations()) > 0}
			for _, term := range subject {
				hedge.roots = append(hedge.roots, strings.TrimSuffix(terms.Stem(term.Text), "i"))
			}
			hedges = append(hedges, hedge)
		}
	}
	return hedges
}

func (s Sentence) hedging() (marked, hedged bool) {
	if strings.Contains(s.Under, "assum") {
		return true, s.lower != "none" && s.lower != "none."
	}
	if s.has("assum", "unverified", "unconfirmed", "untested") && assumes().MatchString(s.lower) && !forbidsAssuming().MatchString(s.lower) {
		return true, true
	}
	cues := s.has("bly", "perhaps", "may", "likely", "apparent", "think", "believe", "suspect", "guess", "seem", "appear", "looks", "might", "could", "not ", "far as")
	return false, cues && doubts().MatchString(s.lower)
}

// fewestRoots is how many key words a hedge needs before a likeness means anything.
const fewestRoots = 3

// StatedIn finds a sentence of the text that says the same with no hedge.
// A text that also repeats the doubt has not hardened it.
func (h Hedge) StatedIn(t Text) (sentence string, found bool) {
	if len(h.roots) < fewestRoots {
		return "", false
	}
	for _, s := range t {
		if shared := h.rootsIn(s.lower); shared < fewestRoots || shared*4 < len(h.roots)*3 {
			continue
		}
		if _, hedged := s.hedging(); hedged {
			return "", false
		}
		if !found && !notStated().MatchString(s.lower) && h.negatedIn(s) == h.negated {
			sentence, found = s.Text, true
		}
	}
	return sentence, found
}

// TouchedBy reports whether a tool's input or output deals with most of what the hedge is about.
func (h Hedge) TouchedBy(text string) bool {
	return h.rootsIn(strings.ToLower(text))*3 >= len(h.roots)*2
}

func (h Hedge) rootsIn(lower string) int {
	count := 0
	for _, root := range h.roots {
		if strings.Contains(lower, root) {
			count++
		}
	}
	return count
}

func (h Hedge) negatedIn(s Sentence) bool {
	return slices.ContainsFunc(terms.Read(caveat().ReplaceAllString(s.lower, "")), func(t terms.Term) bool {
		return t.Negated() && h.rootsIn(strings.ToLower(t.Text)) > 0
	})
}
