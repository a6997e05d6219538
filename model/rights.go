package model

import "strings"

// Authority is what the receiver may do.
type Authority struct {
	// AllowedTools uses Claude Code's rule syntax, such as Bash(go test:*).
	AllowedTools     []string `json:"allowed_tools,omitzero"`
	DataBoundaries   []string `json:"data_boundaries,omitzero"`
	ApprovalRequired bool     `json:"approval_required,omitempty"`
	// ApprovalFor says in the author's words what the approval is about.
	ApprovalFor []string `json:"approval_for,omitempty"`
}

// Standing is the weight that a memory write carries.
type Standing string

// The standings of a write. The zero value counts as advisory.
const (
	Advisory      Standing = "advisory"
	Authoritative Standing = "authoritative"
)

// Standings lists those that a packet can grant.
func Standings() []Standing { return []Standing{Advisory, Authoritative} }

// MemoryRights is what the receiver may do with the context's shared memory.
type MemoryRights struct {
	// MayRead holds globs over memory keys. Nil allows every key, empty none.
	MayRead  []string `json:"may_read,omitzero"`
	MayWrite bool     `json:"may_write,omitempty"`
	MustCite bool     `json:"must_cite,omitempty"`
	Standing Standing `json:"standing,omitempty"`
	// Promoter may promote advisory writes, as supervisors always may.
	Promoter string `json:"promoter,omitempty"`
}

func (a *Authority) lines() []string {
	if a == nil {
		return nil
	}
	lines := appendList([]string{}, "Allowed tools", a.AllowedTools, ", ")
	lines = appendList(lines, "Data boundaries", a.DataBoundaries, "; ")
	lines = append(lines, "Approval required: "+yesNo(a.ApprovalRequired))
	return appendList(lines, "Approval for", a.ApprovalFor, "; ")
}

func (m *MemoryRights) lines() []string {
	if m == nil {
		return nil
	}
	lines := appendList([]string{}, "May read", m.MayRead, ", ")
	lines = append(lines, "May write: "+yesNo(m.MayWrite), "Must cite: "+yesNo(m.MustCite))
	if m.Standing != "" {
		lines = append(lines, "Standing: "+string(m.Standing))
	}
	if m.Promoter != "" {
		lines = append(lines, "Promoter: "+m.Promoter)
	}
	return lines
}

func appendList(lines []string, label string, values []string, separator string) []string {
	switch {
	case values == nil:
		return lines
	case len(values) == 0:
		return append(lines, label+": none")
	}
	return append(lines, label+": "+strings.Join(values, separator))
}
