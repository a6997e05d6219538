package evals

import (
	"cmp"
	"maps"
	"slices"

	"baton/model"
	"baton/model/trace/audit"
)

// Source is where a weak section was named.
type Source string

// The sources.
const (
	InRepair  Source = "repair"
	InFailure Source = "failure"
	InReview  Source = "review"
)

// mention is one time that something was named.
type mention struct {
	*Subject
	key, title string
	source     Source
}

// ranking defines a figure for each thing that is mentioned: its share of all the mentions.
type ranking struct {
	id, title string
	role      role
	means     string
	mentions  func(History) []mention
}

func rankings() []ranking {
	return []ranking{
		{"weak_sections", "Weak sections", giver,
			"Times that a repair, a failure or a review named this section of the packet, of all times that one was named.", weakSections},
		{"failure_modes", "Failure modes (MAST)", both,
			"Tags of this failure mode in reviews, of all tags.", failureModes},
		{"disagreements", "Agents that disagree", both,
			"Conflicts in a ledger between these two agents, of all conflicts between two agents.", disagreements},
		{"broken_constraints", "Broken constraints", receiver,
			"Handoffs that broke this limit, or later entries and packets at odds with this constraint, of all such breaks.", brokenConstraints},
	}
}

func weakSections(history History) []mention {
	var mentions []mention
	name := func(s *Subject, field model.Field, source Source) {
		if field != "" {
			mentions = append(mentions, mention{s, string(field), field.Label(), source})
		}
	}
	for i := range history.Handoffs {
		h := &history.Handoffs[i]
		for _, field := range h.Repaired {
			name(&h.Subject, field, InRepair)
		}
		name(&h.Subject, h.FailedOn, InFailure)
	}
	for _, mark := range history.Marks {
		if mark.Kind == audit.MarkWeak {
			name(&mark.Subject, model.Field(mark.Value), InReview)
		}
	}
	return mentions
}

func failureModes(history History) []mention {
	var mentions []mention
	for _, mark := range history.Marks {
		if mark.Kind != audit.MarkMode {
			continue
		}
		title := mark.Value
		if mode, err := audit.ParseMode(mark.Value); err == nil {
			title += " " + mode.Name
		}
		mentions = append(mentions, mention{Subject: &mark.Subject, key: mark.Value, title: title})
	}
	return mentions
}

func disagreements(history History) []mention {
	var mentions []mention
	for _, c := range history.Conflicts {
		if one, other := min(c.Giver, c.Receiver), max(c.Giver, c.Receiver); one != other {
			mentions = append(mentions, mention{Subject: &c.Subject, key: one + "+" + other, title: one + " and " + other})
		}
	}
	return mentions
}

func brokenConstraints(history History) []mention {
	var mentions []mention
	for i := range history.Handoffs {
		h := &history.Handoffs[i]
		for _, limit := range h.Broken {
			m := mention{Subject: &h.Subject, key: string(limit.Field), title: limit.Field.Label()}
			if limit.On != "" {
				m.key, m.title = m.key+":"+limit.On, m.title+": "+limit.On
			}
			mentions = append(mentions, m)
		}
	}
	// A constraint that several contexts word alike is one constraint, known by the first entry to be broken.
	named := map[string]model.Entry{}
	for _, c := range history.Conflicts {
		if c.Against.Kind != model.EntryConstraint && c.Kind != model.ConflictExclusion {
			continue
		}
		words := c.Against.Fingerprint()
		if _, seen := named[words]; !seen || c.Against.Purged {
			named[words] = c.Against
		}
		mentions = append(mentions, mention{Subject: &c.Subject, key: named[words].ID.String(), title: cmp.Or(named[words].Choice, "(purged)")})
	}
	return mentions
}

func (r ranking) measure(history History, frame *frame) Section {
	mentions := slices.DeleteFunc(r.mentions(history), func(m mention) bool { return !frame.admits(m.Subject, r.role) })
	figures := map[string]Figure{}
	for _, m := range mentions {
		f, seen := figures[m.key]
		if !seen {
			f = Figure{
				ID: r.id + ":" + m.key, Title: m.title, Means: r.means, Unit: Share, Better: Lower, Ratio: ratio(0, len(mentions)),
				Sources: map[Source]int{}, ranked: true, role: r.role, frame: frame, counts: shareOf(m.key, mentions),
			}
		}
		if f.Numerator++; m.source != "" {
			f.Sources[m.source]++
		}
		figures[m.key] = f
	}
	return Section{ID: r.id, Title: r.title, Ranked: true, Means: r.means, Figures: slices.SortedFunc(maps.Values(figures), func(a, b Figure) int {
		return cmp.Or(cmp.Compare(b.Numerator, a.Numerator), cmp.Compare(a.ID, b.ID))
	})}
}

func shareOf(key string, mentions []mention) counts {
	return func(yield func(*Subject, Ratio) bool) {
		for _, m := range mentions {
			if !yield(m.Subject, oneIf(m.key == key, true)) {
				return
			}
		}
	}
}
