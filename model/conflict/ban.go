package conflict

import (
	"slices"
	"strconv"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/terms"
)

// ban is something that an entry rules out.
type ban struct {
	kind model.ConflictKind
	// all holds every term; things and numbers are those that identify it.
	all, things, numbers terms.Terms
}

var (
	outOfBounds = plain.Pattern(`(?i)\bscope\b|forbidden|not (allowed|permitted)|off.limits`)
	// "Never ship without tests" rules out neither shipping nor tests.
	conditional = plain.Pattern(`(?i)\bwithout\b`)
	// givenUp captures what an entry reports as dropped. "Bad tokens are rejected" is a rule, and no such report.
	givenUp = plain.Pattern(`(?is)^\W*(?:(?:we|i) )?(?:` + gaveUp + `|decided against)[\W_]+(.+)|^(.+?) (?:was|were|ha(?:s|ve) been) (?:` + gaveUp + `)\b`)
	// means captures the name in "Cache sessions in Redis".
	means = plain.Pattern(`\b(?:in|into|with|via|through|using) (\p{Lu}[\pL\pN]*)`)
)

const gaveUp = `dropped|rejected|removed|discarded|abandoned|disabled`

func (l *Ledger) bans(s *statement) []ban {
	var ruledOut []terms.Terms
	kind := model.ConflictExclusion
	switch {
	case len(s.terms) == 0 || s.kind == "":
	case s.kind == model.EntryDeadEnd:
		kind, ruledOut = model.ConflictDeadEnd, []terms.Terms{approach(s.terms)}
	case s.kind == model.EntryNotTried:
		if outOfBounds().MatchString(s.side.Reason) {
			ruledOut = []terms.Terms{approach(s.terms)}
		}
	default:
		if ruledOut = exclusions(s); mayGiveUp(s.terms) {
			if match := givenUp().FindStringSubmatch(s.text); match != nil {
				ruledOut = []terms.Terms{approach(l.memo.Read(match[1] + match[2]))}
			}
		}
	}
	var found []ban
	for _, all := range ruledOut {
		things := all.Where(func(t terms.Term) bool {
			return t.Kind == terms.Path || t.Kind == terms.Word && !t.Common() && !t.InPath
		})
		numbers := all.Where(func(t terms.Term) bool { return t.Kind == terms.Number && !t.Vague })
		if len(things) > 0 {
			found = append(found, ban{kind, all, things.Distinct(), numbers})
		}
	}
	return found
}

// mayGiveUp spares most of a long ledger the slower pattern.
func mayGiveUp(ts terms.Terms) bool {
	return slices.ContainsFunc(ts, func(t terms.Term) bool {
		return strings.HasSuffix(t.Text, "ed") && slices.Contains(strings.Split(gaveUp+"|decided", "|"), strings.ToLower(t.Text))
	})
}

// approach gives what was tried, without the account of how it went.
func approach(ts terms.Terms) terms.Terms {
	for _, clause := range ts.Clauses() {
		if len(clause.Subject()) == 0 {
			continue
		}
		end := slices.IndexFunc(clause, func(t terms.Term) bool { return t.Negated() != clause[0].Negated() || t.Key == "fail" })
		if end > 0 {
			return clause[:end]
		}
		return withBound(clause, ts)
	}
	return nil
}

// exclusions gives what the negations govern, unless the entry also affirms it.
func exclusions(s *statement) []terms.Terms {
	const shortEntry = 12
	negations := s.terms.Negations()
	if len(negations) > 1 && conditional().MatchString(s.side.Text) {
		return nil
	}
	var found []terms.Terms
	for _, governed := range negations {
		// One negated word in a long entry is a detail, not what the entry rules out.
		isDetail := len(governed.Subject()) < 2 && len(s.terms) > shortEntry
		if !isDetail && len(governed.Subject().NotIn(s.terms.Affirmed())) > 0 {
			found = append(found, withBound(governed, s.terms))
		}
	}
	return found
}

// withBound adds the "before 2023" that follows a clause.
func withBound(part, whole terms.Terms) terms.Terms {
	return slices.Concat(part, whole.Where(func(t terms.Term) bool {
		return t.Clause == part[0].Clause+1 && (t.Role == terms.Before || t.Role == terms.After)
	}))
}

// brokenBy reports whether a text asks for what is ruled out: nearly all of
// its terms, close together, and neither negated nor being removed.
func (b ban) brokenBy(s *statement) bool {
	const slack = 4
	ask, needed := s.terms, len(b.things)-len(b.things)/4
	for start, first := range ask {
		if !b.things.Has(first) || !b.wanted(ask, start) {
			continue
		}
		reach := len(b.all) + slack
		if slices.ContainsFunc(b.things, terms.Term.Excess) {
			reach = len(b.things) // "twice" must be about the same thing
		}
		near := ask[start:min(start+reach, len(ask))].Affirmed()
		if len(b.things.In(near)) >= needed && (b.sameVerb(ask, start) || b.namedAsMeans(first, s.text)) && b.inRange(ask) {
			return true
		}
	}
	return false
}

// wanted reports whether the text is for, rather than against or merely about, its term at i.
func (b ban) wanted(ask terms.Terms, i int) bool {
	at := ask[i]
	leaves := at.Role == terms.From && slices.ContainsFunc(ask[i:], func(t terms.Term) bool { return t.Role == terms.To })
	return !at.Negated() && !leaves && !slices.ContainsFunc(ask, func(t terms.Term) bool {
		replacement := at.Role == terms.To && t.Key == terms.Stem("replace")
		studies := b.kind == model.ConflictDeadEnd && t.Action() == terms.Examining && t == ask[0]
		return t.Clause == at.Clause && !b.all.Has(t) && (t.Undoes() && !replacement || studies)
	})
}

// sameVerb keeps a shared word from being enough. A ban on removing needs a
// removal, and a ban on one word needs a text that takes that very thing up.
func (b ban) sameVerb(ask terms.Terms, i int) bool {
	if b.all[0].Action() == terms.Removing {
		return ask.Affirmed().Has(b.all[0])
	}
	if len(b.things)+len(b.numbers) > 1 {
		return true
	}
	if len(ask) == 1 || len(b.all) > 1 && len(b.all.NotIn(ask)) == 0 && len(ask[:i].Subject()) == 0 {
		return true
	}
	for _, t := range slices.Backward(ask[:i]) {
		if t.Action() == terms.Making {
			return t.Key != "use" || b.all[0].Action() == 0 || b.all.Has(t)
		}
		if !t.Common() && ask[i].Role != terms.To && ask[i].Kind != terms.Path {
			break
		}
	}
	return false
}

// namedAsMeans reports whether the text works by means of the one product that the ban names.
func (b ban) namedAsMeans(name terms.Term, text string) bool {
	return len(b.things) == 1 && b.things[0].Text == name.Text && b.all[0].Action() != terms.Removing &&
		slices.ContainsFunc(means().FindAllStringSubmatch(text, -1), func(match []string) bool { return match[1] == name.Text })
}

// inRange reports whether the text reaches each number that the ban names, such as a year before 2023.
func (b ban) inRange(ask terms.Terms) bool {
	for _, bound := range b.numbers {
		reached := false
		for i, t := range ask {
			negated := t.Negated() || i > 0 && ask[i-1].Negated() && t.Role != ""
			reached = reached || t.Kind == terms.Number && !negated && reaches(t, bound)
		}
		if !reached {
			return false
		}
	}
	return true
}

func reaches(asked, bound terms.Term) bool {
	value, badValue := strconv.ParseFloat(asked.Key, 64)
	limit, badLimit := strconv.ParseFloat(bound.Key, 64)
	if badValue != nil || badLimit != nil || asked.Unit != bound.Unit || isYear(value) != isYear(limit) {
		return asked.Same(bound)
	}
	switch bound.Role {
	case terms.Before, terms.AtMost:
		return asked.Role == bound.Role || value < limit && (asked.Role != terms.After || value < limit-1)
	case terms.After, terms.AtLeast:
		return asked.Role == bound.Role || value > limit
	}
	return value == limit
}

func isYear(value float64) bool { return value >= 1900 && value <= 2100 }
