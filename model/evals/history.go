// Package evals says what each statistic means. Every figure is a ratio of two
// sums over a history, so any of them can be split, trended and traced back.
package evals

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"baton/model"
	"baton/model/trace"
	"baton/model/trace/audit"
)

// History is what the store holds for one period.
type History struct {
	Handoffs  []Handoff
	Marks     []Mark
	Conflicts []Conflict
}

// Subject is what a count is about: a handoff or, failing one, a stored trace or a conflict.
type Subject struct {
	Handoff  model.ID
	Trace    trace.ID
	Conflict model.ConflictID
	At       time.Time
	// A trace has none of these.
	Context, Giver, Receiver string
}

// Name is the subject's id.
func (s Subject) Name() string {
	return cmp.Or(s.Handoff.String(), s.Conflict.String(), s.Trace.String())
}

// Handoff is as much of a handoff as the figures need. Its time is when it was drafted.
type Handoff struct {
	Subject
	State model.State
	model.Tally
}

// Mark is a reviewer's failure mode or weak section, at the time when it was given.
type Mark struct {
	Subject
	Kind  audit.MarkKind
	Value string
}

// Conflict is one that nobody has dismissed, at the time when it was found.
// Its giver wrote the earlier side, Against, and its receiver the later.
type Conflict struct {
	Subject
	Kind    model.ConflictKind
	Against model.Entry
}

// DefaultPeriod is how far back the figures go unless asked otherwise.
const DefaultPeriod = 30 * 24 * time.Hour

// Scope picks what is counted. Its zero value picks everything.
type Scope struct {
	// The period includes Since and excludes Until.
	Since   time.Time `json:"since,omitzero"`
	Until   time.Time `json:"until,omitzero"`
	Context string    `json:"context,omitempty"`
	// Agent keeps, for each figure, the handoffs in which the agent answers for that figure.
	Agent string `json:"agent,omitempty"`
	From  string `json:"from,omitempty"`
	To    string `json:"to,omitempty"`
}

// Narrowing says in words what the scope picks within its period. It is empty if that is everything.
func (s Scope) Narrowing() string {
	var parts []string
	for _, part := range [][2]string{{"in context", s.Context}, {"of", s.Agent}, {"from", s.From}, {"to", s.To}} {
		if part[1] != "" {
			parts = append(parts, part[0]+" "+part[1])
		}
	}
	return strings.Join(parts, " ")
}

func (s Scope) admits(subject *Subject, role role) bool {
	matches := func(wanted, name string) bool { return wanted == "" || wanted == name }
	agents := role.agents(subject)
	return matches(s.Context, subject.Context) && matches(s.From, subject.Giver) && matches(s.To, subject.Receiver) &&
		(s.Agent == "" || slices.Contains(agents[:], s.Agent))
}

// role is who answers for a figure.
type role int

const (
	both role = iota
	giver
	receiver
)

// agents names those who have the role, each once. The other places are empty.
func (r role) agents(s *Subject) [2]string {
	switch {
	case r == receiver:
		return [2]string{s.Receiver}
	case r == giver || s.Giver == s.Receiver:
		return [2]string{s.Giver}
	}
	return [2]string{s.Giver, s.Receiver}
}
