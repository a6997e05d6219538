package prose

import (
	"cmp"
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

	// stated is the statement without its doubt, and roots are its key words.
	stated  string
	roots   []string
	negated bool
}

var (
	assumes = plain.Pattern(`\b(?:assum(?:e|es|ed|ing|ptions?)|unverified|unconfirmed|untested|(?:my |working )*hypothesis(?: is|:))`)
	doubts  = plain.Pattern(`\b(?:probably|presumably|possibly|perhaps|maybe|(?:most )?likely|apparently|seemingly|potentially|` +
		`(?:i|we)(?:'d| would|'m| am)? (?:think|believe|suspect|guess|guessing|reckon|bet)|my (?:best )?(?:guess|hunch|theory|suspicion)(?: is)?|` +
		`(?:seems?|appears?) (?:to|that|like|(un\w+|\w+ed))|it (?:seems|appears)|(?:it |this |^)looks (?:like|as if)|could (?:be|have)|might|may (?:[a-z]+e|not|\w+ the)|` +
		`(?:i'm |i am )?not (?:\S+ )?(?:sure|certain)|(?:i )?(?:have|has|did)?(?:n't| not|not) (?:yet )?(?:been )?(?:checked|verified|confirmed)|as far as i can tell|if i recall|iirc|afaik)\b`)
	// suggests is leave or advice to do something, which guesses at no fact.
	suggests = plain.Pattern(`\b(?:you|we) (?:may|might|could|(?:probably|likely) (?:want|need)|should)\b|` +
		`^(?:maybe|perhaps) (?:add|use|try|rename|move|remove|start|split|put|make|look|just|also)\b`)
	// preamble is a doubt that comes before what it is about, as in "I am not sure, but".
	preamble = plain.Pattern(`^[^,]*(?:n't|\bnot|\bunclear|\bunsure)\b[^,]*, but `)
	// premise is the part of "since X, I will Y" that is taken for granted.
	premise = plain.Pattern(`^(?:since|because|as|given(?: that)?|now that) [^,]+`)
	// caveat is a hedge's own afterthought, which is no part of what it states.
	caveat = plain.Pattern(`[,;(—] ?(?:but|though|although|however|so|which|i (?:did|have|could|was)(?: not|n't))\b.*`)
	// notStated marks a sentence that asks, intends, supposes or attributes.
	notStated = plain.Pattern(`\?$|\b(?:if|whether|unless|let me|let's|i'll|i will|need to|going to|please|(?:^|to |and |then |should |must )check|verify|confirm|investigate|find out|` +
		`according to|says|said|reports|suggests?|thinks|might|may|could|would)\b`)
	forbidsAssuming = plain.Pattern(`(?:n't|\bnot|\bnever|\bno|\bwithout|\bany|\byour)(?: make)?(?: any)? assum`)
)

// Hedges lists the statements that the text marks as assumed or doubtful.
func (t Text) Hedges() []Hedge {
	var hedges []Hedge
	for _, s := range t {
		if marked, hedged := s.hedging(); hedged && !s.Code && strings.TrimRight(s.Text, "?:") == s.Text {
			stated := s.withoutDoubt()
			subject := terms.Read(stated).Where(func(t terms.Term) bool { return t.Kind != terms.Word || !t.Common() }).Distinct()
			hedge := Hedge{Text: s.Text, Marked: marked, stated: stated, negated: len(subject.Negations()) > 0}
			for _, term := range subject {
				hedge.roots = append(hedge.roots, strings.TrimRight(terms.Stem(term.Text), "ie"))
			}
			hedges = append(hedges, hedge)
		}
	}
	return hedges
}

// withoutDoubt is what a hedge would state if its author were sure.
func (s Sentence) withoutDoubt() string {
	stated := caveat().ReplaceAllString(preamble().ReplaceAllString(s.lower, ""), "")
	stated = doubts().ReplaceAllString(assumes().ReplaceAllString(stated, ""), "$1")
	return strings.Trim(strings.Join(strings.Fields(stated), " "), ".,: ")
}

func (s Sentence) hedging() (marked, hedged bool) {
	if strings.Contains(s.Under, "assum") {
		return true, s.lower != "none" && s.lower != "none."
	}
	if s.has("assum", "unverified", "unconfirmed", "untested", "hypothesis") && assumes().MatchString(s.lower) && !forbidsAssuming().MatchString(s.lower) {
		return true, true
	}
	cues := s.has("bly", "potential", "perhaps", "may", "likely", "apparent", "think", "believe", "susp", "guess", "reckon", "i bet", "hunch", "theory", "seem", "appear",
		"looks", "might", "could", " sure", "certain", "checked", "verified", "confirmed", "far as", "recall", "iirc", "afaik")
	return false, cues && doubts().MatchString(s.lower) && !suggests().MatchString(s.lower)
}

// fewestRoots is how many key words a hedge needs before a likeness means anything.
// With one fewer, it must come back word for word.
const fewestRoots = 3

// StatedIn finds a sentence of the text that says the same with no hedge.
// A text that also repeats the doubt has not hardened it.
func (h Hedge) StatedIn(t Text) (sentence string, found bool) {
	if len(h.roots) < fewestRoots-1 {
		return "", false
	}
	for _, s := range t {
		if shared := h.rootsIn(s.lower); shared < fewestRoots && !strings.Contains(s.lower, h.stated) || shared*4 < len(h.roots)*3 {
			continue
		}
		if _, hedged := s.hedging(); hedged {
			return "", false
		}
		if !found && !notStated().MatchString(cmp.Or(premise().FindString(s.lower), s.lower)) && h.negatedIn(s) == h.negated {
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
