package model

import (
	"cmp"
	"reflect"
)

// Work is what has happened since a handoff was accepted.
type Work struct {
	Submission *Submission `json:"submission,omitempty"`
}

// Submission is the latest result.
type Submission struct {
	Stamp
	Result Result `json:"result"`
}

// EventSubmitted is the type of Submitted.
const EventSubmitted EventType = "submitted"

func init() { register[Submitted](EventSubmitted) }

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

// Done closes submitted work. closedGates is the refusal of gates that have
// not passed, if any; a supervisor's override sets it aside.
func (c *Chain) Done(h *Handoff, closedGates error, override string) error {
	if h.State == StateDone {
		return nil
	}
	if err := h.Allows(ActionDone, c.By); err != nil {
		return err
	}
	var err error
	if closedGates != nil && override != "" {
		err = c.override(h, ActionDone, override)
	} else if err = closedGates; err == nil {
		err = c.judge(h, ActionDone, override)
	}
	if err == nil {
		c.Record(h, Closed{State: StateDone})
	}
	return err
}

func (h Handoff) workConcerns() []Concern {
	if h.State != StateSubmitted {
		return nil
	}
	s := h.Work.Submission
	return []Concern{{ReasonResult, "result to review", cmp.Or(s.Result.Summary, string(s.Result.Status)), s.At}}
}
