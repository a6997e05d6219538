package model

import "slices"

// The types of Closed: each is the name of the state that it leads to.
const (
	EventDone       = EventType(StateDone)
	EventFailed     = EventType(StateFailed)
	EventWithdrawn  = EventType(StateWithdrawn)
	EventSuperseded = EventType(StateSuperseded)
	EventPassedOn   = EventType(StatePassedOn)
)

func init() { register[Closed](EventDone, EventFailed, EventWithdrawn, EventSuperseded, EventPassedOn) }

// Closed records the end of a handoff.
type Closed struct {
	State State `json:"state"`
	Weak  Field `json:"weak,omitempty"`
	Next  ID    `json:"next,omitzero"`
	// ReturnedTo is the giver, when ownership goes back to them.
	ReturnedTo string `json:"returned_to,omitempty"`
	Why        string `json:"why,omitempty" baton:"text"`
}

// Type implements Change.
func (c Closed) Type() EventType { return EventType(c.State) }

// Describe implements Change.
func (c Closed) Describe() string {
	var text string
	switch c.State {
	case StateFailed:
		text = joined("marked it failed", ", weak in ", string(c.Weak))
	case StateWithdrawn:
		text = "withdrew it"
	case StateSuperseded:
		text = "superseded it with " + c.Next.String()
	case StatePassedOn:
		text = "closed it as passed on to " + c.Next.String()
	default:
		text = "marked it done"
	}
	return joined(joined(text, "; ownership returned to ", c.ReturnedTo), ": ", c.Why)
}

func (c Closed) searchText() string { return c.Why }

func (c Closed) applyTo(h *Handoff, e Event) {
	h.State, h.Ending = c.State, &Ending{Stamp: e.Stamp, Why: c.Why, Weak: c.Weak, Next: c.Next}
}

func (c Closed) applyToTask(t *Task, _ Event) {
	if c.ReturnedTo != "" {
		t.Owner = Owner{Name: c.ReturnedTo}
	}
}

// HowItEnded describes a closed handoff's Ending.
func (h Handoff) HowItEnded() string {
	return Closed{State: h.State, Weak: h.Ending.Weak, Next: h.Ending.Next, Why: h.Ending.Why}.Describe()
}

// Withdraw takes the handoff back.
func (c *Chain) Withdraw(h *Handoff, why string) error {
	return c.abandon(h, ActionWithdraw, Closed{State: StateWithdrawn, Why: why})
}

// Fail closes the handoff as failed, naming the section of its packet that was weak.
func (c *Chain) Fail(h *Handoff, weak Field, why string) error {
	return c.abandon(h, ActionFail, Closed{State: StateFailed, Weak: weak, Why: why})
}

// Supersede closes a handoff that nobody has accepted in favour of the next one, and leaves any other alone.
func (c *Chain) Supersede(h, next *Handoff) {
	if h.State.Open() && h.Acceptance == nil {
		c.Record(h, Closed{State: StateSuperseded, Next: next.ID})
	}
}

func (c *Chain) abandon(h *Handoff, action Action, closed Closed) error {
	if h.State == closed.State {
		return nil
	}
	if err := h.Allows(action, c.By); err != nil {
		return err
	}
	former := c.Task.Owner.Name
	heldElsewhere := slices.ContainsFunc(c.Handoffs, func(o *Handoff) bool {
		return o.ID > h.ID && o.State.Open() && o.HeldBy(former)
	})
	if h.HeldBy(former) && !heldElsewhere {
		closed.ReturnedTo = h.Giver()
	}
	c.Record(h, closed)
	c.dropOffersBy(h, former)
	return nil
}
