package model

import "reflect"

// Submission is the latest result.
type Submission struct {
	Stamp
	Result Result `json:"result"`
	// Postcondition is how the postcondition's command bore out a claimed success.
	Postcondition CheckStatus `json:"postcondition,omitempty"`
}

// The types of the events that concern a result.
const (
	EventSubmitted            EventType = "submitted"
	EventResultRefused        EventType = "result_refused"
	EventPostconditionChecked EventType = "postcondition_checked"
)

func init() {
	register[Submitted](EventSubmitted)
	register[ResultRefused](EventResultRefused)
	register[PostconditionChecked](EventPostconditionChecked)
}

// Submitted records a result.
type Submitted struct {
	Status Outcome `json:"status"`
	Result Result  `json:"result" baton:"text"`
}

// Type implements Change.
func (Submitted) Type() EventType { return EventSubmitted }

// Describe implements Change.
func (c Submitted) Describe() string {
	return joined("submitted a result, claiming "+string(c.Status), ": ", c.Result.Summary)
}

func (c Submitted) searchText() string { return c.Result.Summary }

func (c Submitted) applyTo(h *Handoff, e Event) {
	c.Result.Status = c.Status
	h.State, h.Repair, h.Work.Submission = StateSubmitted, nil, &Submission{Stamp: e.Stamp, Result: c.Result}
}

// ResultRefused records a result that did not have the shape asked for.
type ResultRefused struct {
	// Ambiguous marks commentary where a structured result was required.
	Ambiguous bool   `json:"ambiguous,omitempty"`
	Why       string `json:"why" baton:"text"`
	Result    Result `json:"result" baton:"text"`
}

// Type implements Change.
func (ResultRefused) Type() EventType { return EventResultRefused }

// Describe implements Change.
func (c ResultRefused) Describe() string {
	if c.Ambiguous {
		return joined("had a result refused as an ambiguous completion", ": ", c.Result.Summary)
	}
	return joined("had a result refused", ": ", c.Why)
}

// PostconditionChecked records whether the postcondition held after a claim of success.
type PostconditionChecked struct {
	Status CheckStatus `json:"status"`
}

// Type implements Change.
func (PostconditionChecked) Type() EventType { return EventPostconditionChecked }

// Describe implements Change.
func (c PostconditionChecked) Describe() string {
	if c.Status == Passed {
		return "found that the postcondition bears out the claimed success"
	}
	return "found that the postcondition fails, though success was claimed"
}

func (c PostconditionChecked) applyTo(h *Handoff, _ Event) {
	h.Work.Submission.Postcondition = c.Status
}

// Submit hands the holder's result to the giver for review.
func (c *Chain) Submit(h *Handoff, result Result) error {
	if last := h.Work.Submission; h.State == StateSubmitted && last.By.Name == c.By.Name && reflect.DeepEqual(last.Result, result) {
		return nil
	}
	if err := h.Allows(ActionSubmit, c.By); err != nil {
		return err
	}
	c.Record(h, Submitted{Status: result.Status, Result: result})
	return nil
}

// PostconditionIsNews reports whether a claimed success has yet to be recorded against this verdict.
func (h Handoff) PostconditionIsNews(status CheckStatus) bool {
	s := h.Work.Submission
	return h.Stage() == StateSubmitted && s.Result.Status == Success && status != NotRun && s.Postcondition != status
}

// GateReview is what the gates say to finishing the work.
type GateReview struct {
	// Refusal is nil if no gate blocks. Otherwise Closed lets those that do through, for an override.
	Refusal error
	Closed  []GateOverridden
	// Confirm ticks what is left for the reviewer to confirm.
	Confirm Ticked
}

// Done closes submitted work whose gates are open, or by a supervisor's override.
func (c *Chain) Done(h *Handoff, gates GateReview, note, override string) error {
	if h.State == StateDone {
		return nil
	}
	if err := h.Allows(ActionDone, c.By); err != nil {
		return err
	}
	var err error
	if gates.Refusal != nil && override != "" {
		err = c.override(h, ActionDone, override)
	} else if err = gates.Refusal; err == nil {
		err = c.judge(h, ActionDone, override)
	}
	if err != nil {
		return err
	}
	for _, closed := range gates.Closed {
		closed.WithDone = true
		c.Record(h, closed)
	}
	if gates.Refusal == nil && len(gates.Confirm.Keys) > 0 {
		c.Record(h, gates.Confirm)
	}
	c.Record(h, Closed{State: StateDone, Why: note})
	return nil
}
