package model

// EventToolBreached is the type of ToolBreached.
const EventToolBreached EventType = "tool_breached"

func init() { register[ToolBreached](EventToolBreached) }

// ToolBreached records a tool call that the packet does not allow.
type ToolBreached struct {
	Tool string `json:"tool"`
	// Field is the part of the packet that the call broke: authority, scope or out_of_scope.
	Field Field `json:"field,omitempty"`
	// Denied is set if the call was stopped and not only recorded.
	Denied bool `json:"denied,omitempty"`
	// What is the call's command, path or address.
	What string `json:"what,omitempty" baton:"text"`
}

// Type implements Change.
func (ToolBreached) Type() EventType { return EventToolBreached }

// Describe implements Change.
func (c ToolBreached) Describe() string {
	verb, broken := "used ", " beyond the packet's authority"
	if c.Denied {
		verb = "was stopped from using "
	}
	if c.breaksScope() {
		broken = " outside the packet's scope"
	}
	return joined(verb+c.Tool+broken, ": ", c.What)
}

func (c ToolBreached) breaksScope() bool { return c.Field == FieldScope || c.Field == FieldOutOfScope }

func (c ToolBreached) searchText() string { return c.What }

func (c ToolBreached) applyTo(h *Handoff, e Event) {
	if c.Denied {
		return
	}
	if h.Work.Breaches++; h.Work.Breaches == 1 {
		h.Work.BreachedSince = e.At
	}
	h.Work.BreachedLast = e.At
}

// Breach is a ToolBreached with who made the call, and when.
type Breach struct {
	Stamp
	ToolBreached
}
