package model

import (
	"cmp"
	"fmt"
	"slices"
)

// The types of Offered.
const (
	EventOffered    EventType = "offered"
	EventReassigned EventType = "reassigned"
)

func init() { register[Offered](EventOffered, EventReassigned) }

// Offered records an offer of one revision.
type Offered struct {
	Revision   int      `json:"revision"`
	From       string   `json:"from"`
	To         string   `json:"to"`
	Reassigned bool     `json:"reassigned,omitempty"`
	Commit     string   `json:"commit,omitempty"`
	Upstream   Revision `json:"upstream,omitzero"`
	// Loosens outlasts a purge of Loosened, and with it the need for approval.
	Loosens  bool     `json:"loosens,omitempty"`
	Loosened []string `json:"loosened,omitempty" baton:"text"`
	Pins     []Pin    `json:"pins,omitempty" baton:"text"`
	Why      string   `json:"why,omitempty" baton:"text"`
}

// Type implements Change.
func (c Offered) Type() EventType {
	if c.Reassigned {
		return EventReassigned
	}
	return EventOffered
}

// Describe implements Change.
func (c Offered) Describe() string {
	return joined(fmt.Sprintf("%s rev %d to %s", c.Type(), c.Revision, c.To), ": ", c.Why)
}

func (c Offered) searchText() string { return c.Why }

func (c Offered) applyTo(h *Handoff, e Event) {
	h.From, h.To, h.Active = c.From, c.To, e.At
	h.Offer = &Offer{Stamp: e.Stamp, Commit: c.Commit, Pins: c.Pins, Upstream: c.Upstream, Loosened: c.Loosened, Reassigned: c.Reassigned}
	if c.Loosens && e.Purged {
		h.Offer.Loosened = []string{"(purged)"}
	}
	h.Answer, h.Approval, h.Repair = nil, nil, nil
	h.enter(StateOffered)
}

func (c Offered) applyToTask(t *Task, e Event) {
	if !c.Loosens && (t.Contract.Handoff == 0 || t.Contract.Handoff == e.Handoff) {
		t.Contract = Revision{e.Handoff, c.Revision}
	}
}

// Terms is what an offer needs beyond the packet.
type Terms struct {
	// To replaces the packet's receiver.
	To string
	// Replace allows the offer to displace one to another receiver.
	Replace bool
	// NotReady is lint's refusal of the packet, if it has one.
	NotReady error
	Commit   string
	Pins     []Pin
	// Loosened says how the packet loosens the one that Chain.Upstream names.
	Loosened []string
}

// Upstream names the contract that h must not loosen without approval. It is zero for a task's first.
func (c *Chain) Upstream(h *Handoff) Revision {
	if h.Offer != nil {
		return h.Offer.Upstream
	}
	return c.Task.Contract
}

// Offer puts the handoff before its receiver.
func (c *Chain) Offer(h *Handoff, terms Terms) error {
	to := cmp.Or(terms.To, h.To)
	if h.State == StateAccepted && to == h.To && c.By.Name == h.Offer.By.Name {
		return nil // a retry that the receiver has overtaken
	}
	if err := h.Allows(ActionOffer, c.By); err != nil {
		return err
	}
	if h.State == StateOffered && to == h.To && slices.Equal(terms.Pins, h.Offer.Pins) {
		return nil
	}
	if h.Offer != nil && to != h.To {
		if h.Acceptance != nil {
			return Errorf(CodeTransition, "%s holds %s; a supervisor can reassign it", h.Acceptance.Holder.Name, h.ID)
		}
		if !terms.Replace {
			return Errorf(CodeConflict, "%s is already offered to %s; add --replace to offer it to %s instead", h.ID, h.To, to)
		}
	}
	return c.offer(h, terms, Offered{})
}

// Reoffer follows the revision of a handoff that had been offered. A packet in
// repair may stay there while it has errors; any other must be ready.
func (c *Chain) Reoffer(h *Handoff, terms Terms) error {
	if ready := terms.NotReady == nil; !ready && h.Stage() == StateRepair {
		return nil
	}
	return c.offer(h, terms, Offered{})
}

// Reassign offers the handoff anew to another receiver, who must read it back like any other.
func (c *Chain) Reassign(h *Handoff, terms Terms, why, override string) error {
	if terms.To == "" {
		return Errorf(CodeUsage, "cannot reassign %s without a receiver; name one with --to", h.ID)
	}
	if h.Stage() == StateOffered && terms.To == h.addressee() && c.By.Supervisor {
		return nil
	}
	if err := cmp.Or(h.Allows(ActionReassign, c.By), c.checkOffer(h, terms)); err != nil {
		return err
	}
	if err := c.judge(h, ActionReassign, override); err != nil {
		return err
	}
	return c.offer(h, terms, Offered{Reassigned: true, Why: why})
}

func (c *Chain) checkOffer(h *Handoff, terms Terms) error {
	to := cmp.Or(terms.To, h.To)
	if to == "" {
		return Errorf(CodeUsage, "cannot offer %s without a receiver; name one with --to, or use --to %s", h.ID, Anyone)
	}
	if err := cmp.Or(CheckName("receiver", to), terms.NotReady); err != nil {
		return err
	}
	for _, rival := range c.rivals(h) {
		if rival.To != to && !terms.Replace {
			return Errorf(CodeConflict, "task %s is already offered to %s as %s; add --replace to supersede that offer",
				h.Task, rival.To, rival.ID)
		}
	}
	return nil
}

// rivals lists the pending offers that an offer of h displaces. Work that is
// already held competes with none when it is offered again.
func (c *Chain) rivals(h *Handoff) []*Handoff {
	if h.Acceptance != nil {
		return nil
	}
	return c.others(h, isPendingOffer)
}

func (c *Chain) offer(h *Handoff, terms Terms, offered Offered) error {
	if err := c.checkOffer(h, terms); err != nil {
		return err
	}
	for _, rival := range c.rivals(h) {
		c.Record(rival, Closed{State: StateSuperseded, Next: h.ID})
	}
	offered.Revision, offered.From, offered.To = h.Revision, cmp.Or(h.From, c.By.Name), cmp.Or(terms.To, h.To)
	offered.Commit, offered.Pins, offered.Upstream = terms.Commit, terms.Pins, c.Upstream(h)
	offered.Loosens, offered.Loosened = len(terms.Loosened) > 0, terms.Loosened
	c.Record(h, offered)
	return nil
}
