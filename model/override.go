package model

import "cmp"

// EventOverridden is the type of Overridden.
const EventOverridden EventType = "overridden"

func init() { register[Overridden](EventOverridden) }

// Overridden records that a supervisor set aside the rule for an action.
type Overridden struct {
	Action Action `json:"action"`
	Why    string `json:"why" baton:"text"`
}

// Type implements Change.
func (Overridden) Type() EventType { return EventOverridden }

// Describe implements Change.
func (c Overridden) Describe() string {
	return joined("overrode the rules to "+c.Action.verb(), ": ", c.Why)
}

func (c Overridden) searchText() string { return c.Why }

func (c Overridden) applyTo(h *Handoff, e Event) {
	h.Overrides = append(h.Overrides, Override{Stamp: e.Stamp, Action: c.Action, Why: c.Why})
}

// NeedsOverride reports whether the action would have a supervisor judge work that they received themselves.
func (h Handoff) NeedsOverride(action Action, by Actor) bool {
	switch action {
	case ActionApprove, ActionResolve, ActionReassign:
		return h.Receiver() == by.Name
	case ActionDone:
		return h.Receiver() == by.Name && h.Reviewer() != by.Name
	}
	return false
}

// judge admits a supervisor's action, recording an override where one is needed.
func (c *Chain) judge(h *Handoff, action Action, override string) error {
	if err := h.Allows(action, c.By); err != nil || !h.NeedsOverride(action, c.By) {
		return err
	}
	if override == "" {
		return Errorf(CodeForbidden, "cannot %s: %s received %s; ask another supervisor, or override with a reason",
			action.verb(), c.By.Name, h.ID)
	}
	return c.override(h, action, override)
}

func (c *Chain) override(h *Handoff, action Action, why string) error {
	if !c.By.Supervisor {
		return Errorf(CodeForbidden, "cannot override on %s as %s: only a supervisor may", h.ID, c.By.Name)
	}
	if err := needReason(ActionOverride, why); err != nil {
		return err
	}
	c.Record(h, Overridden{Action: action, Why: why})
	return nil
}

// Assign is the override that moves ownership to a receiver with no accepted read-back.
// The baseline serves if they have not shown a checkout of their own.
func (c *Chain) Assign(h *Handoff, to, why string, baseline *Baseline) error {
	to = cmp.Or(CleanName(to), h.Receiver())
	if h.State == StateAccepted && h.HeldBy(to) && c.By.Supervisor {
		return nil
	}
	if err := cmp.Or(h.Allows(ActionOverride, c.By), CheckName("receiver", to)); err != nil {
		return err
	}
	if h.State == StateSubmitted {
		return Errorf(CodeTransition, "%s has been submitted; override its gates with: baton done %s --override --why", h.ID, h.ID)
	}
	if to == Anyone {
		return Errorf(CodeUsage, "%s is offered to anyone; name the new owner with --to", h.ID)
	}
	if err := c.override(h, ActionAccept, why); err != nil {
		return err
	}
	if h.HeldBy(to) || h.Answer != nil && h.Answer.By.Name == to {
		baseline = nil
	}
	c.accept(h, Accepted{Holder: Owner{Name: to}, ByOverride: true, Baseline: baseline})
	return nil
}
