// Package model holds Baton's types and rules: packets, handoffs, the ledger
// and the events that record them. It does no I/O.
package model

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"time"
)

// Packet is a handoff's content. A nil list is a missing section; an empty
// one is a section declared as "None".
type Packet struct {
	Title    string    `json:"title,omitempty"`
	Kind     Kind      `json:"kind,omitempty"`
	Task     string    `json:"task,omitempty"`
	Context  string    `json:"context,omitempty"`
	From     string    `json:"from,omitempty"`
	To       string    `json:"to,omitempty"`
	Deadline time.Time `json:"deadline,omitzero"`

	Goal                 string          `json:"goal,omitempty"`
	Objective            Objective       `json:"objective,omitempty"`
	WhyNow               string          `json:"why_now,omitempty"`
	Scope                []string        `json:"scope,omitzero"`
	OutOfScope           []string        `json:"out_of_scope,omitzero"`
	Constraints          []string        `json:"constraints,omitzero"`
	DoneCriteria         []string        `json:"done_criteria,omitzero"`
	Postcondition        string          `json:"postcondition,omitempty"`
	FailureExit          string          `json:"failure_exit,omitempty"`
	ExpectedOutputSchema json.RawMessage `json:"expected_output_schema,omitempty"`

	CurrentState string     `json:"current_state,omitempty"`
	Progress     []Step     `json:"progress,omitzero"`
	Artifacts    []Artifact `json:"artifacts,omitzero"`
	Inputs       []Input    `json:"inputs,omitzero"`

	Facts       []Fact   `json:"facts,omitzero"`
	Evidence    []string `json:"evidence,omitzero"`
	Assumptions []string `json:"assumptions,omitzero"`
	Risks       []Risk   `json:"risks,omitzero"`

	Decisions []Decision `json:"decisions,omitzero"`
	DeadEnds  []Approach `json:"dead_ends,omitzero"`
	NotTried  []Approach `json:"not_tried,omitzero"`

	// RequiredChange holds open items only; finished ones belong in Progress.
	RequiredChange []string `json:"required_change,omitzero"`
	NextAction     string   `json:"next_action,omitempty"`
	Verification   []Check  `json:"verification,omitzero"`
	OpenQuestions  []string `json:"open_questions,omitzero"`
	StopConditions []string `json:"stop_conditions,omitzero"`

	Authority *Authority    `json:"authority,omitempty"`
	Memory    *MemoryRights `json:"memory,omitempty"`

	Notes []Note `json:"notes,omitzero"`

	// KindGuessed is set when the source named no kind, which softens lint.
	KindGuessed bool `json:"kind_guessed,omitempty"`
	// Inherited lists the fields carried forward from the task's previous handoff.
	Inherited []Field `json:"inherited,omitempty"`
}

// Objective is the type of work a packet asks for.
type Objective string

// Objectives lists every valid objective.
func Objectives() []Objective {
	return []Objective{"fix", "implement", "research", "review", "verify", "write", "operate"}
}

// FirstAction is the stated next action or else the first open item of the
// required change.
func (p Packet) FirstAction() string {
	if p.NextAction != "" || len(p.RequiredChange) == 0 {
		return p.NextAction
	}
	return p.RequiredChange[0]
}

// Heading is the best one-line name the packet has.
func (p Packet) Heading() string {
	for _, name := range []string{p.Title, p.Goal, p.FirstAction(), p.Task} {
		if name != "" {
			return firstLine(name)
		}
	}
	return "Untitled"
}

// NeedsApproval reports whether a supervisor must approve before work starts.
func (p Packet) NeedsApproval() bool {
	return p.Authority != nil && p.Authority.ApprovalRequired
}

// AllowedTools lists the granted tool rules. Nil means that none were stated.
func (p Packet) AllowedTools() []string {
	if p.Authority == nil {
		return nil
	}
	return p.Authority.AllowedTools
}

// SaysNothing reports whether the packet holds no more than its identity.
func (p Packet) SaysNothing() bool {
	return !slices.ContainsFunc(Fields(), func(f Field) bool {
		return f.Group() != GroupIdentity && p.Filled(f)
	})
}

// Digest identifies the packet's exact content.
func (p Packet) Digest() string {
	encoded, err := json.Marshal(p)
	if err != nil {
		// Only a schema that is not JSON fails to encode; it still counts as content.
		schema := p.ExpectedOutputSchema
		p.ExpectedOutputSchema = nil
		return Fingerprint(p.Digest(), string(schema))
	}
	return Fingerprint(string(encoded))
}

// Fingerprint is the SHA-256, in hex, of the parts.
func Fingerprint(parts ...string) string {
	hash := sha256.New()
	for i, part := range parts {
		if i > 0 {
			hash.Write([]byte{0})
		}
		hash.Write([]byte(part))
	}
	return hex.EncodeToString(hash.Sum(nil))
}
