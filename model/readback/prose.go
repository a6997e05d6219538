package readback

import (
	"slices"
	"strings"
	"unicode"

	"baton/model"
	"baton/model/terms"
)

// checkProse judges a restated goal or next action. The title is another fair way to put a goal.
func checkProse(what, source, answer, title string, background terms.Terms) finding {
	if strings.TrimSpace(source) == "" {
		return found(model.NotStated, "the packet states no %s", what)
	}
	if bare(answer) == bare(source) {
		return copied(what, source, answer)
	}
	if stated(answer) == nil {
		return found(model.Mismatch, "no %s was given; restate it in your own words", what)
	}
	c := compare(source, answer)
	c.background = background
	if len(c.shared()) == 0 && len(read(title).Subject().In(c.said)) < 2 {
		return found(model.Mismatch, "it has no key term in common with the packet's %s, %s; restate that, in the packet's language", what, quote(source))
	}
	contradiction := c.contradiction()
	switch {
	case contradiction.verdict == model.Mismatch:
		return contradiction
	case strings.Contains(bare(answer), bare(source)) && len(c.said.Subject().NotIn(c.packet)) < 2:
		return found(model.Unsure, copyReason, what)
	case contradiction.verdict == model.Unsure:
		return contradiction
	}
	return first(c.substitution(), c.omittedNumber(), c.omittedNegation(), c.coverage(read(title)))
}

const copyReason = "it copies the packet's %s word for word, which shows no understanding; use your own words"

// copied judges an answer with the source's very letters, which may still differ as 1.5 does from 15.
func copied(what, source, answer string) finding {
	if contradiction := compare(source, answer).contradiction(); contradiction.verdict == model.Mismatch {
		return contradiction
	}
	return found(model.Unsure, copyReason, what)
}

// bare keeps only a text's letters and digits.
func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// first gives the first finding that found something.
func first(findings ...finding) finding {
	for _, f := range findings {
		if f.verdict != "" {
			return f
		}
	}
	return finding{}
}

// comparison sets a sentence of the packet against its restatement.
type comparison struct {
	packetText, saidText string
	packet, said         terms.Terms
	background           terms.Terms
}

func compare(source, answer string) comparison {
	return comparison{packetText: source, saidText: answer, packet: read(source), said: read(answer)}
}

// key gives the terms that a restatement should keep.
func (c comparison) key() terms.Terms {
	if subject := c.packet.Subject(); len(subject) > 0 {
		return subject
	}
	return c.packet.Distinct()
}

func (c comparison) shared() terms.Terms { return c.key().In(c.said) }

// conveys reports whether the restatement has a term, or negates its opposite.
func (c comparison) conveys(t terms.Term) bool {
	return slices.ContainsFunc(c.said, func(ours terms.Term) bool {
		return t.Same(ours) || t.Opposes(ours) && t.Negated() != ours.Negated()
	})
}

// coverage asks whether enough of the packet's sentence is there, and not too much else.
func (c comparison) coverage(title terms.Terms) finding {
	key := slices.Concat(c.key(), c.packet.Only(terms.Number)).Distinct().Where(func(t terms.Term) bool {
		return c.conveys(t) || !t.InPath && !t.Vague
	})
	shared, own := key.Where(c.conveys), c.said.Subject()
	foreign := own.NotIn(c.packet).NotIn(c.background)
	keepsMost := len(shared)*2 > len(key) || len(shared)*2 == len(key) && len(shared) > 1
	// A long sentence is fairly put in fewer words, so long as they are the packet's.
	summarises := len(shared) >= 3 && len(foreign) <= len(shared) ||
		len(shared) >= 2 && len(foreign) == 0 && len(own.In(title))+len(shared) >= len(key)/2
	switch {
	case !keepsMost && !summarises:
		return found(model.Unsure, "it leaves out much of what the packet says; cover %s", list(key.NotIn(c.said)))
	case len(foreign) > 2*len(shared)+1:
		return found(model.Unsure, "most of it is not in the packet: %s; keep to what was asked", list(foreign))
	}
	return found(model.Match, "it keeps the key terms %s", list(shared))
}

// substitution spots a near copy with another word in one place, as in "the
// users list" for "the orders list". The word may be a synonym, so it only doubts.
func (c comparison) substitution() finding {
	packet, said := plainWords(c.packet), plainWords(c.said)
	for i, theirs := range packet {
		if c.said.Has(theirs) {
			continue
		}
		for j, ours := range said {
			if !c.packet.Has(ours) && sameAt(packet, i-1, said, j-1) && sameAt(packet, i+1, said, j+1) && differInSense(theirs, ours) {
				return found(model.Unsure, "it says %s where the packet says %s; use the packet's term if you mean the same", quote(ours.Text), quote(theirs.Text))
			}
		}
	}
	// In "delete the failing test", "failing" is no reason to delete.
	against := c.packet.Where(func(t terms.Term) bool { return turnsAgainst(t) && (t.Negated() || t.Excess() || !c.said.Has(t)) })
	for _, t := range said.Affirmed() {
		if t.Action() == terms.Removing && !c.background.Has(t) && !c.packet.Has(t) && len(against) == 0 {
			return found(model.Unsure, "it says %s, which the packet does not ask for; keep to what was asked", quote(t.Text))
		}
	}
	return finding{}
}

func turnsAgainst(t terms.Term) bool { return t.Negated() || t.Undoes() || t.Excess() }

func differInSense(theirs, ours terms.Term) bool {
	if theirs.Action() != 0 && ours.Action() != 0 {
		return theirs.Action() != ours.Action()
	}
	return !theirs.Common() && (!ours.Common() || ours.Action() != 0) && theirs.Negated() == ours.Negated()
}

func plainWords(ts terms.Terms) terms.Terms {
	return ts.Where(func(t terms.Term) bool { return t.Kind == terms.Word && !t.InPath })
}

// sameAt reports whether two texts have the same term at these places, or both have ended.
func sameAt(a terms.Terms, i int, b terms.Terms, j int) bool {
	inA, inB := i >= 0 && i < len(a), j >= 0 && j < len(b)
	if inA && inB {
		return a[i].Same(b[j]) || a[i].Action() != 0 && a[i].Action() == b[j].Action()
	}
	return inA == inB
}

// shortSentence is the most key terms at which every number and negation is expected back.
const shortSentence = 12

// omittedNumber doubts a restatement that drops the figure which a short sentence turns on.
func (c comparison) omittedNumber() finding {
	const fewNumbers = 2
	firm := c.packet.Where(func(t terms.Term) bool { return t.Kind == terms.Number && !t.Vague && t.Key != "0" })
	if len(firm) == 0 || len(firm) > fewNumbers || len(c.key()) > shortSentence || len(firm.In(c.said)) > 0 {
		return finding{}
	}
	return found(model.Unsure, "it leaves out the number %s; state it", list(firm))
}

func list(ts terms.Terms) string {
	const most = 6
	// One spelling can be two terms: "twice" is a word and a number.
	var texts []string
	for _, text := range ts.Texts() {
		if len(texts) < most && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ", ")
}
