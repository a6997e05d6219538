package model

import "cmp"

// The types of an escalation's events.
const (
	EventEscalated EventType = "escalated"
	EventResolved  EventType = "resolved"
)

func init() {
	register[Escalated](EventEscalated)
	register[Resolved](EventResolved)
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
	if to = CleanName(to); to == Anyone {
		to = ""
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
