package model

import (
	"slices"

	"baton/model/plain"
)

// State is where a handoff is in its life.
type State string

// The states of a handoff.
const (
	StateDraft     State = "draft"
	StateOffered   State = "offered"
	StateRepair    State = "repair"
	StateAccepted  State = "accepted"
	StateSubmitted State = "submitted"
	StateEscalated State = "escalated"

	StateDone       State = "done"
	StateFailed     State = "failed"
	StateWithdrawn  State = "withdrawn"
	StateSuperseded State = "superseded"
	StatePassedOn   State = "passed_on"
)

// OpenStates lists the states in which somebody still has to act.
func OpenStates() []State {
	return []State{StateDraft, StateOffered, StateRepair, StateAccepted, StateSubmitted, StateEscalated}
}

// ClosedStates lists the others.
func ClosedStates() []State {
	return []State{StateDone, StateFailed, StateWithdrawn, StateSuperseded, StatePassedOn}
}

// States lists every state.
func States() []State { return append(OpenStates(), ClosedStates()...) }

// Open reports whether somebody still has to act.
func (s State) Open() bool { return slices.Contains(OpenStates(), s) }

// UnderWay reports whether the handoff has been offered and is still open.
func (s State) UnderWay() bool { return s.Open() && s != StateDraft }

// Phrase completes "H-12 is ...".
func (s State) Phrase() string {
	switch s {
	case StateDraft:
		return "a draft"
	case StateRepair:
		return "in repair"
	}
	return plain.Words(s)
}
