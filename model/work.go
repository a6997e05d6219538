package model

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"baton/model/plain"
)

// Work is as much of what happened since acceptance as the inbox needs. The rest is in a WorkLog.
type Work struct {
	Submission *Submission `json:"submission,omitempty"`
	// Scope is what the latest look at the checkout found.
	Scope *ScopeFinding `json:"scope,omitempty"`
	// Failing holds the keys of the commands, of revision FailingIn, whose latest run failed.
	Failing     []string  `json:"failing,omitempty"`
	FailingIn   int       `json:"failing_in,omitempty"`
	FailedSince time.Time `json:"failed_since,omitzero"`
	// Breaches counts the tool calls that broke the packet and were let through.
	Breaches      int         `json:"breaches,omitempty"`
	BreachedSince time.Time   `json:"breached_since,omitzero"`
	BreachedLast  time.Time   `json:"breached_last,omitzero"`
	Unsettled     []Unsettled `json:"unsettled,omitempty"`
}

// Unsettled is an effect in doubt or a memory that awaits promotion. Both outlive their handoff.
type Unsettled struct {
	Reason Reason    `json:"reason"`
	Key    string    `json:"key"`
	Since  time.Time `json:"since"`
}

func (w *Work) unsettle(reason Reason, key string, at time.Time) {
	w.settle(reason, key)
	w.Unsettled = append(w.Unsettled, Unsettled{Reason: reason, Key: key, Since: at})
}

func (w *Work) settle(reason Reason, key string) {
	w.Unsettled = without(w.Unsettled, func(u Unsettled) bool { return u.Reason == reason && u.Key == key })
}

// without leaves items as they are, and gives nil rather than an empty list, as decoding does.
func without[T any](items []T, drop func(T) bool) []T {
	return append([]T(nil), slices.DeleteFunc(slices.Clone(items), drop)...)
}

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

// Baseline is the checkout as the holder found it, or nil if there is no holder or they have none.
func (h Handoff) Baseline() *Baseline {
	if h.Acceptance == nil {
		return nil
	}
	return h.Acceptance.Baseline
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

// allowsWork says why the actor cannot record work on the handoff, or is nil if they can.
// Until a receiver accepts, the work is still the owner's.
func (h Handoff) allowsWork(what string, by Actor) error {
	worker := h.Owner
	if h.Acceptance != nil {
		worker = h.Acceptance.Holder
	}
	switch {
	case !h.State.Open():
		return Errorf(CodeTransition, "cannot %s: %s is %s; %s", what, h.ID, h.State.Phrase(), h.wayOut())
	case !worker.Is(by) && !by.Supervisor:
		return Errorf(CodeForbidden, "cannot %s on %s as %s: the work is with %s; accept it first", what, h.ID, Owner{by.Name, by.Run}, worker)
	}
	return nil
}

func (h Handoff) workConcerns() []Concern {
	var concerns []Concern
	w := h.Work
	if s := w.Scope; s != nil && s.Outside > 0 && !s.Overridden {
		concerns = append(concerns, Concern{ReasonScopeBreach, plain.Count(s.Outside, "file") + " outside scope", s.Sample, s.At})
	}
	if w.Breaches > 0 {
		concerns = append(concerns, Concern{ReasonToolBreach, plain.Count(w.Breaches, "tool breach"), "tool calls went beyond the packet's authority", w.BreachedSince})
	}
	if h.State != StateSubmitted {
		return concerns
	}
	// A check that fails while the holder is still at work is theirs to mend.
	s := w.Submission
	if len(w.Failing) > 0 && w.FailingIn == h.Binding().Number {
		concerns = append(concerns, Concern{ReasonGateFailed, plain.Count(len(w.Failing), "check") + " failed", s.By.Name + " claims " + string(s.Result.Status), w.FailedSince})
	}
	label := map[Outcome]string{Success: "result to review", Partial: "partial result", Failure: "failure reported"}[s.Result.Status]
	return append(concerns, Concern{ReasonResult, label, cmp.Or(s.Result.Summary, string(s.Result.Status)), s.At})
}

// UnsettledConcerns lists the handoff's effects in doubt and its memory that awaits promotion, even once it is closed.
func (h Handoff) UnsettledConcerns() []Concern {
	var concerns []Concern
	for _, sort := range []struct {
		reason      Reason
		noun, state string
	}{{ReasonEffectInDoubt, "effect", " in doubt"}, {ReasonPromotion, "memory", " to promote"}} {
		waiting := without(h.Work.Unsettled, func(u Unsettled) bool { return u.Reason != sort.reason })
		if len(waiting) == 0 {
			continue
		}
		keys := make([]string, len(waiting))
		for i, u := range waiting {
			keys[i] = u.Key
		}
		concerns = append(concerns, Concern{sort.reason, plain.Count(len(keys), sort.noun) + sort.state, Sample(keys), waiting[0].Since})
	}
	return concerns
}

// Sample lists the first few names, and counts the rest.
func Sample(names []string) string { return SampleOf(names, 5) }

// SampleOf is Sample with so many shown.
func SampleOf(names []string, shown int) string {
	if len(names) <= shown {
		return List(names)
	}
	return List(names[:shown]) + " and " + plain.Count(len(names)-shown, "other")
}
