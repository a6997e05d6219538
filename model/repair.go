package model

import "slices"

// The types of RepairAsked.
const (
	EventRepairAsked EventType = "repair_asked"
	EventSentBack    EventType = "sent_back"
)

func init() { register[RepairAsked](EventRepairAsked, EventSentBack) }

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
