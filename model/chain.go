package model

import "slices"

// Task is a piece of work that passes through a chain of handoffs.
type Task struct {
	Name  string `json:"name"`
	Owner Owner  `json:"owner"`
	// Contract is the packet that later handoffs may not loosen without approval.
	Contract Revision `json:"contract,omitzero"`
}

// Apply changes the task as one of its events says.
func (t *Task) Apply(e Event) {
	t.Name = e.Task
	if change, ok := e.Change.(taskChange); ok {
		change.applyToTask(t, e)
	}
}

// Chain is a task and its handoffs, opened for one actor at one moment. Its
// methods are the transitions. Each checks first and then records events, so a
// refusal changes nothing; one that finds its work already done records none.
type Chain struct {
	Stamp
	Task Task
	// Handoffs holds, oldest first, at least the open handoffs and the latest one.
	Handoffs []*Handoff

	events []Event
}

// Record makes a change to one of the chain's handoffs.
func (c *Chain) Record(h *Handoff, change Change) {
	e := Event{Stamp: c.Stamp, Handoff: h.ID, Task: c.Task.Name, Context: h.Context, Change: change}
	h.Apply(e)
	c.Task.Apply(e)
	for _, member := range c.Handoffs {
		member.Owner = c.Task.Owner
	}
	c.events = append(c.events, e)
}

// TakeEvents hands over the events recorded since it was last called.
func (c *Chain) TakeEvents() []Event {
	events := c.events
	c.events = nil
	return events
}

// Find gives the chain's handoff with the id, or nil.
func (c *Chain) Find(id ID) *Handoff {
	for _, h := range c.Handoffs {
		if h.ID == id {
			return h
		}
	}
	return nil
}

// Latest gives the task's newest handoff, or nil for a new task.
func (c *Chain) Latest() *Handoff {
	if len(c.Handoffs) == 0 {
		return nil
	}
	return c.Handoffs[len(c.Handoffs)-1]
}

// others lists the open handoffs, other than h, that the test picks.
func (c *Chain) others(h *Handoff, pick func(*Handoff) bool) []*Handoff {
	return slices.DeleteFunc(slices.Clone(c.Handoffs), func(other *Handoff) bool {
		return other == h || !other.State.Open() || !pick(other)
	})
}

func isPendingOffer(h *Handoff) bool { return h.Offer != nil && h.Acceptance == nil }
