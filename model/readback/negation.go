package readback

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/terms"
)

// "Do not ship until it passes" and "ship only once it passes" agree, though one is negated.
var (
	exception = plain.Pattern(`(?i)\b(not|never|no|cannot|nobody|non)\b.*\b(until|unless|before|without|except|cannot|other than)\b|n't\b.*\b(until|unless|before|without)\b`)
	condition = plain.Pattern(`(?i)\b(only|before|after|once|when|if|first|wait|requires?|must|always)\b`)
	only      = plain.Pattern(`(?i)\b(only|unless|just)\b`)
)

func (c comparison) negations() finding {
	if verdict, what := flipped(c.packet, c.said, c.packetText, c.saidText); verdict != "" {
		return found(verdict, "it asks for %s, which the packet negates; keep the negation", quote(what.String()))
	}
	if verdict, what := flipped(c.said, c.packet, c.saidText, c.packetText); verdict != "" {
		if c.addsProviso() {
			verdict = model.Unsure
		}
		return found(verdict, "it negates %s, which the packet asks for; follow the packet", quote(what.String()))
	}
	return finding{}
}

var proviso = plain.Pattern(`(?i)\b(?:if|unless|when|whenever)\b([^,;]*)`)

// addsProviso spots "skip the charge if the id is known", which speaks of a case that the packet does not.
func (c comparison) addsProviso() bool {
	match := proviso().FindStringSubmatch(c.saidText)
	if match == nil {
		return false
	}
	when := read(match[1])
	return len(when) == 0 || len(when.NotIn(c.packet)) > 0
}

// flipped finds something that one side negates and the other affirms.
func flipped(denier, other terms.Terms, denierText, otherText string) (model.Verdict, terms.Terms) {
	if exception().MatchString(denierText) && condition().MatchString(otherText) && !sameLimit(denier, other) {
		return "", nil
	}
	var doubted terms.Terms
	for _, governed := range denier.Negations() {
		verdict := affirms(other, governed, denier.Affirmed())
		// "Fix the export, which does not quote commas" describes the fault, not the aim.
		describes := slices.ContainsFunc(denier, func(t terms.Term) bool {
			return t.Undoes() && t.Action() == terms.Making && t.Clause <= governed[0].Clause && !t.Negated() && !other.Has(t)
		})
		switch {
		case verdict == model.Mismatch && !describes && only().MatchString(otherText) == only().MatchString(denierText):
			return verdict, governed
		case verdict != "":
			doubted = governed
		}
	}
	if doubted == nil {
		return "", nil
	}
	return model.Unsure, doubted
}

// sameLimit spots "do not look before you charge" for "look before you charge". A fair
// restatement turns the order round, as in "do not charge before you look".
func sameLimit(a, b terms.Terms) bool {
	later := func(t terms.Term) bool { return t.Role == terms.Before }
	ours, theirs := a.Where(later).Subject(), b.Where(later).Subject()
	return len(ours) > 0 && len(ours.In(theirs))*2 > len(ours) && !slices.ContainsFunc(b, terms.Term.Negated)
}

// affirms judges whether a text asks for what a negation governs. What the
// denier also affirms, like "retry" in "retry reads but do not retry writes", shows nothing.
func affirms(text, governed, alsoAffirmed terms.Terms) model.Verdict {
	if at := slices.IndexFunc(governed, terms.Term.Excess); at >= 0 {
		if noun, ok := repeated(governed, at); ok && repeats(text, noun) {
			return model.Mismatch
		}
		return ""
	}
	denied := governed.NotIn(alsoAffirmed).Where(func(t terms.Term) bool { return !t.InPath && !t.Vague })
	if len(denied) == 0 || len(denied.In(text.Where(terms.Term.Negated)))*2 > len(denied) {
		return ""
	}
	head := denied[0]
	if slices.ContainsFunc(text.Affirmed(), head.Opposes) && !text.Has(head) {
		return ""
	}
	// A common verb may be put in other words; what it acts on must still be there.
	reworded := head.Common() && !text.Has(head) && len(denied) > 1
	if reworded {
		denied = denied[1:]
	}
	at := slices.IndexFunc(text, func(t terms.Term) bool { return t.Same(denied[0]) && !t.Negated() })
	if at < 0 || text[at].Role == terms.From || undoneBy(text.NotIn(governed), text[at]) {
		return ""
	}
	if len(denied.In(text.Affirmed()))*3 < len(denied)*2 {
		return partly(text)
	}
	if reworded || text[at].Role == terms.Before && isGerund(text[at]) || mayBeGoverned(text, at, governed, alsoAffirmed) {
		return model.Unsure
	}
	return model.Mismatch
}

func isGerund(t terms.Term) bool { return strings.HasSuffix(t.Text, "ing") }

// mayBeGoverned reports whether the word before a term could be an unknown verb
// that means "not", as in "mask card numbers", and not the end of its subject.
func mayBeGoverned(text terms.Terms, at int, governed, alsoAffirmed terms.Terms) bool {
	before := subjectBefore(text, at)
	if len(before) == 0 || alsoAffirmed.Has(before[len(before)-1]) || governed.Has(before[len(before)-1]) {
		return false
	}
	// "A second delivery" is as much another subject as "a cancelled order" is.
	subject := subjectIn(alsoAffirmed, governed[0].Clause)
	if len(subject.NotIn(text)) > 0 || slices.ContainsFunc(subject, func(t terms.Term) bool { return t.Excess() && !follows(t) }) {
		return true
	}
	isMainVerb := text[at].Action() != 0 && text[at].Role != terms.To && !isGerund(text[at])
	words := text[:at].Only(terms.Word)
	return !isMainVerb && !alsoAffirmed.Has(words[len(words)-1])
}

// partly doubts a text that affirms the start of what is denied, and negates nothing.
func partly(text terms.Terms) model.Verdict {
	if len(text.Negations()) == 0 {
		return model.Unsure
	}
	return ""
}

// undone reports whether another word of its clause, such as "fix" or "remove", turns against a term.
func undone(ts terms.Terms, i int) bool { return undoneBy(ts, ts[i]) }

func undoneBy(ts terms.Terms, target terms.Term) bool {
	return slices.ContainsFunc(ts, func(t terms.Term) bool {
		return t != target && t.Clause == target.Clause && t.Undoes() && !t.Negated()
	})
}

// repeated gives what a word such as "duplicate" or "twice" is about.
func repeated(ts terms.Terms, i int) (terms.Term, bool) {
	before, after := subjectBefore(ts, i), subjectAfter(ts, i)
	switch {
	case len(before) > 0 && (follows(ts[i]) || len(after) == 0):
		return before[len(before)-1], true
	case len(after) > 0:
		return after[0], true
	}
	return terms.Term{}, false
}

// follows tells "twice", which comes after what it counts, from "duplicate".
func follows(excess terms.Term) bool {
	return slices.Contains([]string{"twice", "again", "more than once", "second time"}, excess.Text)
}

// repeats reports whether a text asks for more than one of something.
func repeats(ts terms.Terms, noun terms.Term) bool {
	for i, t := range ts {
		if t.Excess() && !t.Negated() && !undone(ts, i) {
			if own, ok := repeated(ts, i); ok && own.Same(noun) {
				return true
			}
		}
	}
	return false
}

// omittedNegation doubts a restatement of a short sentence that drops what must not happen.
func (c comparison) omittedNegation() finding {
	if len(c.key()) > shortSentence || slices.ContainsFunc(c.said, turnsAgainst) {
		return finding{}
	}
	for _, governed := range c.packet.Negations() {
		if len(governed.Subject()) > 0 && len(governed.Subject().In(c.said)) == 0 {
			return found(model.Unsure, "it leaves out that the packet negates %s; say so", quote(governed.String()))
		}
	}
	return finding{}
}
