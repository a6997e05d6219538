package model

// ShiftTask is the task whose handoffs pass the duty from one supervisor to the next.
const ShiftTask = "baton:shift"

// IsShift reports whether the handoff passes on the duty, and not a piece of work.
func (h Handoff) IsShift() bool { return h.Task == ShiftTask }

// Duty is who answers for the agents now, and who has been asked to next.
type Duty struct {
	// Name is empty until a shift has been handed over.
	Name string
	// Held is the shift handoff that was last taken, and Pending one that has not been yet.
	Held, Pending *Handoff
}

// ReadDuty works the duty out from the handoffs of the ShiftTask, newest first.
// It needs only those that are open, and the latest.
func ReadDuty(handoffs []Handoff) Duty {
	var duty Duty
	for _, h := range handoffs {
		duty.Name = h.Owner.Name
		switch {
		case !h.State.Open():
		case h.Acceptance == nil && duty.Pending == nil:
			duty.Pending = &h
		case h.Acceptance != nil && duty.Held == nil:
			duty.Held = &h
		}
	}
	if duty.Pending != nil && duty.Pending.Offer != nil {
		duty.Name = duty.Pending.Giver()
	}
	return duty
}

// AwaitsTaking reports whether the handoff is a shift that the named person is asked to take.
func (h Handoff) AwaitsTaking(name string) bool {
	return h.IsShift() && h.State == StateOffered && (h.To == name || h.To == Anyone && h.Giver() != name)
}

// The types of the events of a shift change.
const (
	EventShiftEnded EventType = "shift_ended"
	EventRedirected EventType = "escalation_redirected"
)

func init() {
	register[ShiftEnded](EventShiftEnded)
	register[Redirected](EventRedirected)
}

// ShiftEnded marks where a person's next report starts.
type ShiftEnded struct {
	Person string `json:"person"`
}

// Type implements Change.
func (ShiftEnded) Type() EventType { return EventShiftEnded }

// Describe implements Change.
func (c ShiftEnded) Describe() string { return "ended the shift of " + c.Person }

// Redirected records that an escalation followed the duty.
type Redirected struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Type implements Change.
func (Redirected) Type() EventType { return EventRedirected }

// Describe implements Change.
func (c Redirected) Describe() string {
	return "passed the escalation from " + c.From + " to " + c.To + ", who is on duty"
}

func (c Redirected) applyTo(h *Handoff, _ Event) { h.Escalation.To = c.To }
