package model

import (
	"cmp"
	"slices"
	"time"

	"baton/model/plain"
)

// Reason is a sort of thing that needs a supervisor.
type Reason string

// The reasons.
const (
	ReasonEscalated       Reason = "escalated"
	ReasonApproval        Reason = "approval"
	ReasonReadBackRefused Reason = "readback_refused"
	ReasonReadBackUnsure  Reason = "readback_unsure"
	ReasonOverdue         Reason = "overdue"
	ReasonSilent          Reason = "silent"
	ReasonScopeBreach     Reason = "scope_breach"
	ReasonToolBreach      Reason = "tool_breach"
	ReasonGateFailed      Reason = "gate_failed"
	ReasonEffectInDoubt   Reason = "effect_in_doubt"
	ReasonConflict        Reason = "conflict"
	ReasonResult          Reason = "result"
	ReasonPromotion       Reason = "promotion"
)

// Reasons lists every reason, most urgent first.
func Reasons() []Reason {
	return []Reason{
		ReasonEscalated, ReasonApproval, ReasonReadBackRefused, ReasonReadBackUnsure, ReasonOverdue, ReasonSilent,
		ReasonScopeBreach, ReasonToolBreach, ReasonGateFailed, ReasonEffectInDoubt, ReasonConflict, ReasonResult, ReasonPromotion,
	}
}

// Concern is one thing about a handoff that needs a supervisor.
type Concern struct {
	Reason Reason `json:"reason"`
	// Label is a few words for an inbox row; Detail may quote an agent.
	Label  string    `json:"label"`
	Detail string    `json:"detail,omitempty"`
	Since  time.Time `json:"since"`
}

// CompareConcerns orders concerns by urgency, and then oldest first.
func CompareConcerns(a, b Concern) int {
	reasons := Reasons()
	return cmp.Or(slices.Index(reasons, a.Reason)-slices.Index(reasons, b.Reason), a.Since.Compare(b.Since))
}

// Concerns lists what the handoff's own record and the clock say needs a supervisor.
func (h Handoff) Concerns(now time.Time, silentAfter time.Duration) []Concern {
	if !h.State.Open() || h.State == StateDraft {
		return nil
	}
	return slices.DeleteFunc(slices.Concat(h.gateConcerns(), h.timeConcerns(now, silentAfter), h.workConcerns()), h.answered)
}

// answered reports whether a supervisor has dealt with the concern, and the next move is an agent's.
// It is raised again if it still holds after that move.
func (h Handoff) answered(c Concern) bool {
	sentBack := h.State == StateAccepted && h.Repair != nil && h.Repair.By.Supervisor
	switch c.Reason {
	case ReasonOverdue:
		return h.State == StateOffered && h.Offer.Reassigned && h.Offer.At.After(c.Since)
	case ReasonScopeBreach:
		return sentBack && !c.Since.After(h.Repair.At)
	case ReasonToolBreach:
		return sentBack && !h.Work.BreachedLast.After(h.Repair.At)
	}
	return false
}

func (h Handoff) gateConcerns() []Concern {
	if h.State == StateEscalated {
		return []Concern{{ReasonEscalated, "escalated", h.Escalation.By.Name + ": " + h.Escalation.Why, h.Escalation.At}}
	}
	var concerns []Concern
	if h.AwaitsApproval() {
		detail := "the packet requires approval"
		if len(h.Offer.Loosened) > 0 {
			detail = List(h.Offer.Loosened)
		}
		concerns = append(concerns, Concern{ReasonApproval, "needs approval", detail, h.Offer.At})
	}
	if h.State == StateOffered && h.Answer != nil && h.Answer.Verdict == Mismatch {
		concerns = append(concerns, Concern{ReasonReadBackRefused, "read-back refused", h.Answer.Verdicts.Explain(Mismatch), h.Answer.At})
	}
	if h.AwaitsVouching() {
		concerns = append(concerns, Concern{ReasonReadBackUnsure, "read-back unsure", h.Answer.Verdicts.Explain(Unsure), h.Answer.At})
	}
	return concerns
}

func (h Handoff) timeConcerns(now time.Time, silentAfter time.Duration) []Concern {
	unclaimed := h.Kind == Continuation && h.Acceptance == nil
	if unclaimed || h.IsShift() || h.Stage() == StateSubmitted {
		return nil
	}
	var concerns []Concern
	if !h.Deadline.IsZero() && now.After(h.Deadline) {
		concerns = append(concerns, Concern{ReasonOverdue, "overdue", "the deadline passed " + plain.Age(now.Sub(h.Deadline)) + " ago", h.Deadline})
	}
	if quiet := now.Sub(h.Active); quiet > silentAfter && h.State != StateEscalated && !h.answerWaits() {
		concerns = append(concerns, Concern{ReasonSilent, "gone silent", "nothing from " + h.WaitingOn() + " for " + plain.Age(quiet), h.Active})
	}
	return concerns
}

// Status says in a few words where the handoff stands, and with whom.
func (h Handoff) Status() string {
	switch h.State {
	case StateDraft:
		return "draft"
	case StateOffered:
		return "offered to " + h.To
	case StateRepair:
		return "in repair with " + h.Giver()
	case StateAccepted:
		switch {
		case h.IsShift():
			return "on duty: " + h.Receiver()
		case h.Repair != nil:
			return "sent back to " + h.Receiver()
		case h.Answer != nil && h.Answer.Verdict == Unsure:
			return "with " + h.Receiver() + " (unsure)"
		}
		return "with " + h.Receiver()
	}
	return h.State.Phrase()
}
