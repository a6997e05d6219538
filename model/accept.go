package model

import (
	"fmt"
	"reflect"
	"slices"

	"baton/model/plain"
)

// The types of the events that lead to acceptance.
const (
	EventReadBack        EventType = "read_back"
	EventReadBackRefused EventType = "readback_refused"
	EventApproved        EventType = "approved"
	EventAccepted        EventType = "accepted"
)

func init() {
	register[Answered](EventReadBack, EventReadBackRefused)
	register[Approved](EventApproved)
	register[Accepted](EventAccepted)
}

// Answered records a read-back and its verdicts.
type Answered struct {
	Revision int     `json:"revision"`
	Verdict  Verdict `json:"verdict"`
	// Points names the points that got Verdict, unless that is a match.
	Points   []Point   `json:"points,omitempty"`
	Baseline *Baseline `json:"baseline,omitempty"`
	Said     ReadBack  `json:"said" baton:"text"`
	Verdicts Verdicts  `json:"verdicts" baton:"text"`
}

// Type implements Change.
func (c Answered) Type() EventType {
	if c.Verdict == Mismatch {
		return EventReadBackRefused
	}
	return EventReadBack
}

// Describe implements Change.
func (c Answered) Describe() string {
	text, points := fmt.Sprintf("read back rev %d", c.Revision), plain.Words(List(c.Points))
	switch c.Verdict {
	case Mismatch:
		return text + " and was refused: " + points
	case Unsure:
		return text + ", unsure on " + points
	}
	return text + ", and it matched"
}

func (c Answered) applyTo(h *Handoff, e Event) {
	// A failed takeover says nothing about the read-back by which the work is held.
	if c.Verdict == Mismatch && h.State == StateAccepted {
		return
	}
	h.Answer = &Answer{Stamp: e.Stamp, Said: c.Said, Verdict: c.Verdict, Verdicts: c.Verdicts, Baseline: c.Baseline}
	h.Active = e.At
}

// Approved records a supervisor's approval of one revision.
type Approved struct {
	Revision int    `json:"revision"`
	Why      string `json:"why,omitempty" baton:"text"`
}

// Type implements Change.
func (Approved) Type() EventType { return EventApproved }

// Describe implements Change.
func (c Approved) Describe() string {
	return joined(fmt.Sprintf("approved rev %d", c.Revision), ": ", c.Why)
}

func (c Approved) searchText() string { return c.Why }

func (Approved) applyTo(h *Handoff, e Event) {
	h.Approval, h.Active = &e.Stamp, e.At
	if h.answerWaits() {
		h.Answer.Vouched = true
	}
}

// Accepted records that ownership moved to the receiver.
type Accepted struct {
	Revision int   `json:"revision"`
	Holder   Owner `json:"holder"`
	// Former is the owner until now.
	Former     Owner `json:"former"`
	ByOverride bool  `json:"by_override,omitempty"`
	// Reviewer stands in for a giver who is the holder too.
	Reviewer string `json:"reviewer,omitempty"`
	// Baseline is the supervisor's checkout, for a holder who never read the packet back.
	Baseline *Baseline `json:"baseline,omitempty"`
}

// Type implements Change.
func (Accepted) Type() EventType { return EventAccepted }

// Describe implements Change.
func (c Accepted) Describe() string {
	switch {
	case c.ByOverride:
		return fmt.Sprintf("moved ownership from %s to %s with no accepted read-back", c.Former.Name, c.Holder.Name)
	case c.Holder.Name != c.Former.Name:
		return fmt.Sprintf("moved ownership from %s to %s at rev %d", c.Former.Name, c.Holder.Name, c.Revision)
	case c.Holder.Run != c.Former.Run && c.Holder.Run != "":
		return fmt.Sprintf("took over as %s from %s at rev %d", c.Holder, c.Former, c.Revision)
	}
	return fmt.Sprintf("kept ownership with %s, now at rev %d", c.Holder.Name, c.Revision)
}

func (c Accepted) applyTo(h *Handoff, e Event) {
	acceptance := Acceptance{Holder: c.Holder, At: e.At, Revision: c.Revision, Baseline: c.Baseline, Reviewer: c.Reviewer}
	if h.HeldBy(c.Holder.Name) {
		acceptance.At, acceptance.Baseline = h.Acceptance.At, h.Acceptance.Baseline
	}
	if acceptance.Baseline == nil && h.Answer != nil && h.Answer.By.Name == c.Holder.Name {
		acceptance.Baseline = h.Answer.Baseline
	}
	if h.Answer != nil {
		h.Answer.Baseline = nil
	}
	if h.To != Anyone {
		h.To = c.Holder.Name
	}
	h.State, h.Acceptance, h.Repair = StateAccepted, &acceptance, nil
}

func (c Accepted) applyToTask(t *Task, e Event) {
	t.Owner, t.Contract = c.Holder, Revision{e.Handoff, c.Revision}
}

// HeldBy reports whether the named agent has accepted this handoff, at any revision.
func (h Handoff) HeldBy(name string) bool {
	return h.Acceptance != nil && h.Acceptance.Holder.Name == name
}

// ReadBack records a judged read-back, and moves ownership unless it has a
// mismatch or a gate is still closed. A mismatch is recorded, not returned.
func (c *Chain) ReadBack(h *Handoff, said ReadBack, verdicts Verdicts, baseline *Baseline) error {
	if err := h.Allows(ActionAccept, c.By); err != nil {
		return err
	}
	switch {
	case h.State == StateAccepted && h.Acceptance.Holder.Is(c.By):
		return nil
	case h.Acceptance != nil && !h.HeldBy(c.By.Name) && (h.State == StateAccepted || h.HeldBy(h.addressee())):
		return Errorf(CodeConflict, "%s has already accepted %s; take other work, or ask a supervisor to reassign it",
			h.Acceptance.Holder.Name, h.ID)
	case h.answerWaits() && h.Answer.By.Name != c.By.Name:
		return Errorf(CodeConflict, "%s has already read %s back and waits for a supervisor; take other work", h.Answer.By.Name, h.ID)
	case h.answerWaits() && h.Answer.By.Run == c.By.Run && reflect.DeepEqual(h.Answer.Verdicts, verdicts):
		return nil
	}
	for _, before := range c.passedOnBy(h) {
		if before.State == StateEscalated { // closing it would bury the question
			return Errorf(CodeTransition, "cannot accept %s while %s, which it follows, is escalated; a supervisor must resolve that first", h.ID, before.ID)
		}
	}
	answered := Answered{Revision: h.Revision, Verdict: verdicts.Overall(), Baseline: baseline, Said: said, Verdicts: verdicts}
	if answered.Verdict != Match {
		for _, v := range verdicts.With(answered.Verdict) {
			answered.Points = append(answered.Points, v.Point)
		}
	}
	if h.State == StateAccepted && h.Kind == Governed && answered.Verdict == Unsure {
		return Errorf(CodeReadBack, "cannot take over governed %s with an unsure read-back (%s); restate those points, or escalate",
			h.ID, List(answered.Points))
	}
	c.Record(h, answered)
	if answered.Verdict != Mismatch {
		c.acceptIfOpen(h)
	}
	return nil
}

// Approve opens a supervisor's gates on the revision that they saw.
func (c *Chain) Approve(h *Handoff, seen int, why, override string) error {
	if seen != h.Revision {
		return Errorf(CodeConflict, "%s is now at rev %d, not rev %d; read it again before you approve", h.ID, h.Revision, seen)
	}
	if h.Approval != nil && !h.AwaitsVouching() && c.By.Supervisor && h.State.Open() {
		return nil
	}
	if err := c.judge(h, ActionApprove, override); err != nil {
		return err
	}
	c.Record(h, Approved{Revision: h.Revision, Why: why})
	if h.answerWaits() {
		c.acceptIfOpen(h)
	}
	return nil
}

func (c *Chain) acceptIfOpen(h *Handoff) {
	if !h.AwaitsApproval() && !h.AwaitsVouching() {
		c.accept(h, Accepted{Holder: h.Answer.By.asOwner()})
	}
}

func (c *Chain) accept(h *Handoff, accepted Accepted) {
	onward, passedOn := h.Acceptance == nil, c.passedOnBy(h)
	accepted.Revision, accepted.Former = h.Revision, c.Task.Owner
	if accepted.Holder.Name == h.Giver() {
		accepted.Reviewer = c.answersTo(h.Giver())
	}
	c.Record(h, accepted)
	if !onward {
		c.dropOffersBy(h, accepted.Former.Name)
		return
	}
	for _, before := range passedOn {
		c.Record(before, Closed{State: StatePassedOn, Next: h.ID})
	}
}

// passedOnBy lists the held work that accepting h would close.
func (c *Chain) passedOnBy(h *Handoff) []*Handoff {
	return c.others(h, func(o *Handoff) bool {
		return h.Acceptance == nil && o.Acceptance != nil && o.Stage() != StateSubmitted
	})
}

// HandsToSelf reports whether a packet between these two would have an agent set its own terms for another's work.
func (c *Chain) HandsToSelf(from, to string) bool { return from == to && c.answersTo(from) != "" }

// answersTo names who is to review the work that an agent holds in this task. It is empty if nobody else is.
func (c *Chain) answersTo(agent string) string {
	for _, h := range slices.Backward(c.Handoffs) {
		if h.State.Open() && h.HeldBy(agent) && h.Reviewer() != agent {
			return h.Reviewer()
		}
	}
	return ""
}

// dropOffersBy withdraws the pending offers of an agent that has lost the task, which is no longer theirs to give.
func (c *Chain) dropOffersBy(h *Handoff, former string) {
	stale := slices.DeleteFunc(c.others(h, isPendingOffer), func(o *Handoff) bool {
		return o.Giver() != former || former == c.Task.Owner.Name
	})
	for _, offer := range stale {
		c.Record(offer, Closed{State: StateWithdrawn, Why: former + " no longer owns the task"})
	}
}
