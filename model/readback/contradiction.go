package readback

import (
	"slices"

	"baton/model"
	"baton/model/terms"
)

// contradiction looks for a number, path, negation, opposite or order in which the two sides differ.
func (c comparison) contradiction() finding {
	return worst([]finding{c.numbers(), c.paths(), c.negations(), c.opposites(), c.order(), c.destination()}, finding{})
}

func differs(verdict model.Verdict, ours, theirs string) finding {
	return found(verdict, "it says %s where the packet says %s; follow the packet", quote(ours), quote(theirs))
}

func (c comparison) paths() finding {
	missing := c.packet.Only(terms.Path).NotIn(c.said)
	foreign := c.said.Affirmed().Only(terms.Path).NotIn(c.packet)
	if len(missing) == 0 || len(foreign) == 0 {
		return finding{}
	}
	return differs(model.Mismatch, foreign[0].Text, missing[0].Text)
}

func (c comparison) numbers() finding {
	var doubt finding
	for i, theirs := range c.packet {
		for j, ours := range c.said {
			if theirs.Kind != terms.Number || ours.Kind != terms.Number || theirs.Same(ours) || theirs.Negated() != ours.Negated() {
				continue
			}
			if noun, ok := counted(c.packet, i); ok && counts(c.said, j, noun) && !hasCount(c.said, theirs, noun) && !hasCount(c.packet, ours, noun) {
				return differs(model.Mismatch, ours.Text+" "+noun.Text, theirs.Text+" "+noun.Text)
			}
			if c.said.Has(theirs) || c.packet.Has(ours) {
				continue
			}
			switch changedNumber(c.packet, i, c.said, j) {
			case model.Mismatch:
				return differs(model.Mismatch, ours.Text, theirs.Text)
			case model.Unsure:
				doubt = differs(model.Unsure, ours.Text, theirs.Text)
			}
		}
	}
	return first(c.excessForOne(), doubt)
}

// changedNumber judges whether two numbers, each missing from the other side, measure one thing.
func changedNumber(packet terms.Terms, i int, said terms.Terms, j int) model.Verdict {
	theirs, ours := packet[i], said[j]
	switch {
	case theirs.Vague && ours.Vague:
		return ""
	case theirs.Vague || ours.Vague:
		if theirs.Unit == ours.Unit && (theirs.Unit != "" || sameAt(packet, i-1, said, j-1) && i > 0) {
			return model.Mismatch
		}
		return ""
	case theirs.Unit != "" && theirs.Unit == ours.Unit, len(around(packet, i, 2).In(around(said, j, 2))) > 0:
		return model.Mismatch
	}
	return model.Unsure
}

// excessForOne spots "duplicate charges" asked for on one side and "one charge" on the other.
func (c comparison) excessForOne() finding {
	var doubt finding
	one := terms.Term{Kind: terms.Number, Key: "1"}
	for j, t := range c.said {
		if !t.Excess() || t.Negated() || undone(c.said, j) {
			continue
		}
		noun, ok := repeated(c.said, j)
		if ok && hasCount(c.packet, one, noun) && !hasCount(c.said, one, noun) && !repeats(c.packet, noun) {
			doubt = differs(model.Unsure, t.Text+" "+noun.Text, "one "+c.packet.Where(noun.Same)[0].Text)
		}
		// "Twice" may be about any word before it, as in "charge the customer twice".
		for _, word := range subjectBefore(c.said, j).In(singular(c.packet)) {
			if !follows(t) || c.said.Has(one) || repeats(c.packet, word) {
				continue
			}
			doubt = differs(model.Unsure, word.Text+" "+t.Text, "one "+word.Text)
			if verb := c.said[0]; verb.Clause == t.Clause && c.packet.Has(verb) && len(c.said.Where(turnsAgainst)) == 1 && (verb == word || !c.packet.Has(t)) {
				doubt.verdict = model.Mismatch
			}
		}
	}
	return doubt
}

// singular gives the words of which a text wants just one: the one after "one", or those before "once".
func singular(ts terms.Terms) terms.Terms {
	var words terms.Terms
	for i, t := range ts {
		switch {
		case t.Kind != terms.Number || t.Key != "1" || t.Unit != "" || t.Negated():
		case t.Text == "once":
			words = append(words, subjectBefore(ts, i)...)
		default:
			after := subjectAfter(ts, i)
			words = append(words, after[:min(len(after), 1)]...)
		}
	}
	return words
}

// counted gives the word that a number counts: the next, or for "charged once" the one before.
func counted(ts terms.Terms, i int) (terms.Term, bool) {
	at := i + 1
	switch ts[i].Text {
	case "once":
		at = i - 1
	case "twice":
		at = i - 2
	}
	if ts[i].Unit != "" || at < 0 || at >= len(ts) || ts[at].Kind != terms.Word || ts[at].Clause != ts[i].Clause || ts[at].Role != "" && at > i && ts[at].Role != ts[i].Role {
		return terms.Term{}, false
	}
	return ts[at], true
}

func counts(ts terms.Terms, i int, noun terms.Term) bool {
	own, ok := counted(ts, i)
	return ok && own.Same(noun)
}

func hasCount(ts terms.Terms, number, noun terms.Term) bool {
	for i, t := range ts {
		if t.Same(number) && counts(ts, i, noun) {
			return true
		}
	}
	return false
}

// around gives up to n words on each side of a term, within its clause.
func around(ts terms.Terms, i, n int) terms.Terms {
	before, after := subjectBefore(ts, i), subjectAfter(ts, i)
	return slices.Concat(before[max(len(before)-n, 0):], after[:min(len(after), n)])
}

func subjectBefore(ts terms.Terms, i int) terms.Terms { return subjectIn(ts[:i], ts[i].Clause) }

func subjectAfter(ts terms.Terms, i int) terms.Terms { return subjectIn(ts[i+1:], ts[i].Clause) }

func subjectIn(ts terms.Terms, clause int) terms.Terms {
	return ts.Where(func(t terms.Term) bool { return t.Clause == clause && t.Kind == terms.Word && !t.Common() })
}

// opposites spots "disable the cache" for "enable the cache".
func (c comparison) opposites() finding {
	for i, theirs := range c.packet {
		for j, ours := range c.said {
			if !theirs.Opposes(ours) || theirs.Negated() != ours.Negated() || !fewer(c.said, c.packet, theirs) || !fewer(c.packet, c.said, ours) {
				continue
			}
			if undone(c.packet[:i+1], i) == undone(c.said[:j+1], j) && len(around(c.packet, i, 1).In(around(c.said, j, 1))) > 0 {
				return differs(model.Mismatch, ours.Text, theirs.Text)
			}
		}
	}
	return finding{}
}

func fewer(a, b terms.Terms, t terms.Term) bool { return len(a.Where(t.Same)) < len(b.Where(t.Same)) }

// order spots "after" for "before", "at least" for "at most", and two things that have changed places.
func (c comparison) order() finding {
	var turned terms.Terms
	for _, ours := range c.said.Affirmed() {
		same := c.packet.Affirmed().Where(ours.Same)
		if !ours.Common() && len(same) > 0 && len(same.Where(func(t terms.Term) bool { return !t.Role.Opposes(ours.Role) })) == 0 {
			turned = append(turned, ours)
		}
	}
	for _, t := range turned {
		// "To" also starts an infinitive, so it takes a "from" that has turned as well.
		moved := t.Role == terms.From || t.Role == terms.To
		if !moved || slices.ContainsFunc(turned, func(other terms.Term) bool { return other.Role.Opposes(t.Role) }) {
			theirs := c.packet.Affirmed().Where(t.Same)[0]
			return differs(model.Mismatch, string(t.Role)+" "+t.Text, string(theirs.Role)+" "+theirs.Text)
		}
	}
	for _, role := range []terms.Role{terms.Before, terms.After} {
		hasRole := func(t terms.Term) bool { return t.Role == role }
		theirs, ours := c.packet.Where(hasRole).Subject(), c.said.Where(hasRole).Subject()
		if len(theirs.In(ours)) == 0 && len(theirs.In(c.said.Affirmed())) > 0 && len(ours.In(c.packet.Affirmed())) > 0 {
			return differs(model.Unsure, string(role)+" "+ours.String(), string(role)+" "+theirs.String())
		}
	}
	return finding{}
}

// destination doubts "merge main into the branch" for "merge the branch into main".
func (c comparison) destination() finding {
	theirSource, theirs := splitAtTo(c.packet)
	ourSource, ours := splitAtTo(c.said)
	if len(theirs) == 0 || len(ours) == 0 || len(ours.NotIn(theirSource)) > 0 || len(theirs.In(ours)) > 0 ||
		len(theirs.In(ourSource)) == 0 && ours[len(ours)-1].Kind != terms.Number {
		return finding{}
	}
	return differs(model.Unsure, "to "+ours.String(), "to "+theirs.String())
}

// splitAtTo gives the terms before a text's first "to" or "into", and those that such words govern.
func splitAtTo(ts terms.Terms) (source, destination terms.Terms) {
	isTo := func(t terms.Term) bool { return t.Role == terms.To && !t.Negated() && !t.Common() }
	return ts[:max(slices.IndexFunc(ts, isTo), 0)], ts.Where(isTo)
}
