package model

import (
	"cmp"
	"slices"
)

// The types of the events that interrupt a handoff.
const (
	EventRepairAsked EventType = "repair_asked"
	EventSentBack    EventType = "sent_back"
	EventEscalated   EventType = "escalated"
	EventResolved    EventType = "resolved"
)

func init() {
	register[RepairAsked](EventRepairAsked, EventSentBack)
	register[Escalated](EventEscalated)
	register[Resolved](EventResolved)
}

// RepairAsked records a request to mend the packet or, if SentBack, the submitted work.
type RepairAsked struct {
	SentBack bool    `json:"sent_back,omitempty"`
	Fields   []Field `json:"fields,omitempty"`
	Why      string  `json:"why" baton:"text"`
}

// Type implements Change.
func (c RepairAsked) Type() EventType {
	if c.SentBack {
		return EventSentBack
	}
	return EventRepairAsked
}

// Describe implements Change.
func (c RepairAsked) Describe() string {
	if c.SentBack {
		return joined("sent the work back", ": ", c.Why)
	}
	return joined(joined("asked for a repair", " of ", List(c.Fields)), ": ", c.Why)
}

func (c RepairAsked) searchText() string { return c.Why }

func (c RepairAsked) applyTo(h *Handoff, e Event) {
	h.State, h.Repair = StateRepair, &Repair{Stamp: e.Stamp, RepairRequest: RepairRequest{Why: c.Why, Fields: c.Fields}}
	if c.SentBack {
		h.State = StateAccepted
	}
}

// Escalated records a question put to a supervisor.
type Escalated struct {
	To  string `json:"to,omitempty"`
	Why string `json:"why" baton:"text"`
}

// Type implements Change.
func (Escalated) Type() EventType { return EventEscalated }

// Describe implements Change.
func (c Escalated) Describe() string { return joined(joined("escalated", " to ", c.To), ": ", c.Why) }

func (c Escalated) searchText() string { return c.Why }

func (c Escalated) applyTo(h *Handoff, e Event) {
	h.Escalation = &Escalation{Stamp: e.Stamp, To: c.To, Why: c.Why, Resume: h.State}
	h.State = StateEscalated
}

// Resolved records the answer to an escalation.
type Resolved struct {
	Why string `json:"why" baton:"text"`
}

// Type implements Change.
func (Resolved) Type() EventType { return EventResolved }

// Describe implements Change.
func (c Resolved) Describe() string { return joined("resolved the escalation", ": ", c.Why) }

func (c Resolved) applyTo(h *Handoff, e Event) {
	h.State, h.Escalation.Resolution = h.Escalation.Resume, &Resolution{Stamp: e.Stamp, Why: c.Why}
}

// AskRepair returns an offer to its giver, or submitted work to its holder.
func (c *Chain) AskRepair(h *Handoff, request RepairRequest) error {
	if err := needReason(ActionRepair, request.Why); err != nil {
		return err
	}
	if r := h.Repair; r != nil && h.State != StateSubmitted && h.State.Open() &&
		r.By.Name == c.By.Name && r.Why == request.Why && slices.Equal(r.Fields, request.Fields) {
		return nil
	}
	if err := h.Allows(ActionRepair, c.By); err != nil {
		return err
	}
	c.Record(h, RepairAsked{SentBack: h.State == StateSubmitted, Fields: request.Fields, Why: request.Why})
	return nil
}

// Escalate stops the handoff until a supervisor answers. With no addressee it goes to all of them.
func (c *Chain) Escalate(h *Handoff, to, why string) error {
	if err := cmp.Or(needReason(ActionEscalate, why), CheckName("addressee", to)); err != nil {
		return err
	}
	if h.State == StateEscalated && h.Escalation.By.Name == c.By.Name && h.Escalation.Why == why {
		return nil
	}
	if err := h.Allows(ActionEscalate, c.By); err != nil {
		return err
	}
	c.Record(h, Escalated{To: to, Why: why})
	return nil
}

// Resolve answers the escalation and returns the handoff to where it was.
func (c *Chain) Resolve(h *Handoff, why, override string) error {
	if err := needReason(ActionResolve, why); err != nil {
		return err
	}
	if e := h.Escalation; e != nil && e.Resolution != nil && e.Resolution.By.Name == c.By.Name && e.Resolution.Why == why {
		return nil
	}
	if err := c.judge(h, ActionResolve, override); err != nil {
		return err
	}
	c.Record(h, Resolved{Why: why})
	return nil
}
