package model

import (
	"cmp"
	"time"
)

// Handoff is one passing of a task from a giver to a receiver, as its events
// have left it. Its packet is kept apart, by revision.
type Handoff struct {
	ID      ID     `json:"id"`
	Task    string `json:"task"`
	Context string `json:"context"`
	State   State  `json:"state"`
	// Owner is the task's owner; it is stored with the task.
	Owner Owner `json:"-"`
	// Previous is the task's handoff before this one.
	Previous ID `json:"previous,omitzero"`
	// Source is the file that the handoff was imported from.
	Source string `json:"source,omitempty"`

	Revision      int       `json:"revision"`
	Digest        string    `json:"digest"`
	Title         string    `json:"title"`
	Kind          Kind      `json:"kind"`
	From          string    `json:"from,omitempty"`
	To            string    `json:"to,omitempty"`
	Deadline      time.Time `json:"deadline,omitzero"`
	NeedsApproval bool      `json:"needs_approval,omitempty"`

	Created Stamp `json:"created"`
	// Since is when the state last changed; Active when whoever must act last did anything.
	Since  time.Time `json:"since"`
	Active time.Time `json:"active"`

	Offer      *Offer      `json:"offer,omitempty"`
	Answer     *Answer     `json:"answer,omitempty"`
	Approval   *Stamp      `json:"approval,omitempty"`
	Acceptance *Acceptance `json:"acceptance,omitempty"`
	// Repair is the request that the next offer or result must answer.
	Repair *Repair `json:"repair,omitempty"`
	// Escalation is the latest one, resolved or not.
	Escalation *Escalation `json:"escalation,omitempty"`
	Overrides  []Override  `json:"overrides,omitempty"`
	Work       Work        `json:"work,omitzero"`
	Ending     *Ending     `json:"ending,omitempty"`
	// Note is the latest one.
	Note    *Remark  `json:"note,omitempty"`
	Snoozes []Snooze `json:"snoozes,omitempty"`
	Tally   Tally    `json:"tally,omitzero"`

	// Purged is set once the handoff's text has been removed.
	Purged bool `json:"purged,omitempty"`
}

// Revision names one saved packet.
type Revision struct {
	Handoff ID  `json:"handoff"`
	Number  int `json:"number"`
}

// Offer is the latest offer of a handoff.
type Offer struct {
	Stamp
	Commit string `json:"commit,omitempty"`
	Pins   []Pin  `json:"pins,omitempty"`
	// Upstream is the task's contract from before this handoff, and Loosened
	// says how this packet asks for less or grants more than that one.
	Upstream Revision `json:"upstream,omitzero"`
	Loosened []string `json:"loosened,omitempty"`
	// Reassigned is set if a supervisor turned the work to another receiver.
	Reassigned bool `json:"reassigned,omitempty"`
}

// Answer is the latest read-back of the offer, and how it was judged.
type Answer struct {
	Stamp
	Said     ReadBack `json:"said"`
	Verdict  Verdict  `json:"verdict"`
	Verdicts Verdicts `json:"verdicts,omitempty"`
	// Vouched is set when a supervisor has approved with this read-back in view.
	Vouched  bool      `json:"vouched,omitempty"`
	Baseline *Baseline `json:"baseline,omitempty"`
}

// Acceptance says who holds the work, and which revision binds them.
type Acceptance struct {
	Holder   Owner     `json:"holder"`
	At       time.Time `json:"at"`
	Revision int       `json:"revision"`
	// Baseline is the checkout as the holder first found it; nil if they have none.
	Baseline *Baseline `json:"baseline,omitempty"`
	// Reviewer is set when the holder handed another's work on to themselves.
	Reviewer string `json:"reviewer,omitempty"`
}

// Repair is a request to mend the packet or, after a result, the work.
type Repair struct {
	Stamp
	RepairRequest
}

// Escalation is a question put to a supervisor, and later its answer.
type Escalation struct {
	Stamp
	To  string `json:"to,omitempty"`
	Why string `json:"why"`
	// Resume is the state to which the handoff returns.
	Resume     State       `json:"resume"`
	Resolution *Resolution `json:"resolution,omitempty"`
}

// Resolution is a supervisor's answer to an escalation.
type Resolution struct {
	Stamp
	Why string `json:"why"`
}

// Override is a rule that a supervisor set aside.
type Override struct {
	Stamp
	Action Action `json:"action"`
	Why    string `json:"why"`
}

// Ending says how a closed handoff came to close.
type Ending struct {
	Stamp
	Why string `json:"why,omitempty"`
	// Weak is the section of the packet that let failed work down.
	Weak Field `json:"weak,omitempty"`
	// Next is the handoff that superseded this one or took the work on.
	Next ID `json:"next,omitzero"`
}

// Apply changes the handoff as one of its events says.
func (h *Handoff) Apply(e Event) {
	before := h.State
	h.Tally.count(h, e)
	if change, ok := e.Change.(handoffChange); ok {
		change.applyTo(h, e)
	}
	if h.State != before {
		h.Since = e.At
	}
	if h.State != before || e.By.Name == h.WaitingOn() {
		h.Active = e.At
	}
}

// Giver is the packet's sender or, until it has one, its author.
func (h Handoff) Giver() string { return cmp.Or(h.From, h.Created.By.Name) }

// Reviewer is who judges the result: the giver or, if that is the holder too, whoever gave them the task.
func (h Handoff) Reviewer() string {
	if h.Acceptance != nil && h.Acceptance.Reviewer != "" {
		return h.Acceptance.Reviewer
	}
	return h.Giver()
}

// Receiver is who holds the work or has answered for it, or else to whom it is addressed.
func (h Handoff) Receiver() string {
	switch {
	case h.To != Anyone:
		return h.To
	case h.Acceptance != nil:
		return h.Acceptance.Holder.Name
	case h.Answer != nil:
		return h.Answer.By.Name
	}
	return Anyone
}

// addressee is who is to answer the offer. Work that was open to anyone stays with
// its holder when it is revised; only a reassignment, which makes no revision, opens it again.
func (h Handoff) addressee() string {
	if h.To == Anyone && h.Acceptance != nil && h.Acceptance.Revision != h.Revision && !h.Offer.Reassigned {
		return h.Acceptance.Holder.Name
	}
	return h.To
}

// Stage is the state, looking through an escalation to where the handoff will return.
func (h Handoff) Stage() State {
	if h.State == StateEscalated {
		return h.Escalation.Resume
	}
	return h.State
}

// Binding is the revision that the work is held to: the one accepted, or else the latest.
func (h Handoff) Binding() Revision {
	if h.Acceptance != nil {
		return Revision{h.ID, h.Acceptance.Revision}
	}
	return h.Latest()
}

// Latest is the newest revision.
func (h Handoff) Latest() Revision { return Revision{h.ID, h.Revision} }

// WaitingOn is the one party that must act next. It is empty for a closed handoff.
func (h Handoff) WaitingOn() string {
	switch h.State {
	case StateDraft, StateRepair:
		return h.Giver()
	case StateSubmitted:
		return h.Reviewer()
	case StateOffered:
		if h.answerWaits() {
			return Supervisors
		}
		return h.addressee()
	case StateAccepted:
		return h.Acceptance.Holder.Name
	case StateEscalated:
		return cmp.Or(h.Escalation.To, Supervisors)
	}
	return ""
}

// AwaitsApproval reports whether the offer needs a supervisor's approval and lacks it.
func (h Handoff) AwaitsApproval() bool {
	return h.Stage() == StateOffered && h.Approval == nil && (h.NeedsApproval || len(h.Offer.Loosened) > 0)
}

// AwaitsVouching reports whether an unsure read-back of governed work waits for a supervisor.
func (h Handoff) AwaitsVouching() bool {
	return h.answerWaits() && h.Kind == Governed && h.Answer.Verdict == Unsure && !h.Answer.Vouched
}

// answerWaits reports whether a read-back was not refused, yet has not moved ownership.
func (h Handoff) answerWaits() bool {
	return h.Stage() == StateOffered && h.Answer != nil && h.Answer.Verdict != Mismatch
}

// NeedText refuses an action that needs the handoff's text, if that was purged.
func (h Handoff) NeedText(action string) error {
	if h.Purged {
		return Errorf(CodeTransition, "cannot %s: the text of %s was purged; `baton log %[2]s` shows what is left", action, h.ID)
	}
	return nil
}

// enter moves to a state or, while escalated, makes it the one to return to.
func (h *Handoff) enter(state State) {
	if h.State == StateEscalated {
		h.Escalation.Resume = state
		return
	}
	h.State = state
}
