package model

import (
	"cmp"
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
