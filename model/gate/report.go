package gate

import (
	"fmt"

	"baton/model"
	"baton/model/plain"
)

// Report is how a handoff's work stands against its contract.
type Report struct {
	// OK says that no gate has failed and that all which Baton can observe have passed.
	// A result may still have to be submitted, and criteria confirmed.
	OK           bool     `json:"ok"`
	Gates        Gates    `json:"gates"`
	OutsideScope []string `json:"outside_scope"`
	Files        []File   `json:"files"`
	// Upstream lists the files that only other people's commits changed.
	Upstream []string       `json:"upstream,omitempty"`
	Breaches []model.Breach `json:"breaches,omitempty"`
	// TickEach says that done does not confirm the manual gates in one step.
	TickEach bool `json:"tick_each,omitempty"`

	// scope is set if the checkout could be compared with the scope.
	scope            *model.ScopeChecked
	finished, purged bool
}

// Blocking lists the gates that keep done from succeeding.
func (r Report) Blocking() Gates {
	return r.Gates.Where(func(g Gate) bool { return !g.Open() && (!g.Manual || r.TickEach) })
}

// Unconfirmed lists the manual gates that nobody has ticked or overridden.
func (r Report) Unconfirmed() Gates {
	return r.Gates.Where(func(g Gate) bool { return g.Manual && !g.Open() })
}

// Review is what the gates say to finishing the handoff.
func (r Report) Review(id model.ID) model.GateReview {
	review := model.GateReview{Confirm: r.Unconfirmed().Ticking(false)}
	blocking := r.Blocking()
	for _, g := range blocking {
		review.Closed = append(review.Closed, g.Overriding(""))
	}
	if len(blocking) > 0 {
		review.Refusal = refusal(id, blocking)
	}
	return review
}

func refusal(id model.ID, blocking Gates) error {
	var ways []string
	if len(blocking.Commands()) > 0 {
		ways = append(ways, "run `baton check "+id.String()+" --run`")
	}
	if len(blocking.Ticking(false).Keys) > 0 {
		ways = append(ways, "confirm each with `baton tick`")
	}
	ways = append(ways, "send the work back, or have a supervisor override with a reason")
	return model.Errorf(model.CodeGates, "%s cannot be finished with %s closed: %s. To go on, %s",
		id, plain.Count(len(blocking), "gate"), blocking.Explain(), model.List(ways))
}

// Verdict sums the report up in a few words.
func (r Report) Verdict() string {
	waiting := r.Gates.Where(func(g Gate) bool { return !g.Open() && !g.Manual && g.Kind != Result })
	overridden := len(r.Gates.Where(func(g Gate) bool { return g.Override != nil }))
	switch failed, unconfirmed := len(r.Gates.Failed()), len(r.Unconfirmed()); {
	case r.purged:
		return "its packet was purged, so its gates are not known"
	case failed > 0:
		return plain.Count(failed, "gate") + " failed"
	case r.finished && overridden > 0:
		return "finished with " + plain.Count(overridden, "gate") + " overridden"
	case len(waiting) > 0:
		return "nothing failed, " + plain.Count(len(waiting), "gate") + " not run"
	case len(r.Blocking().Where(func(g Gate) bool { return g.Kind == Result })) > 0:
		return "nothing failed, no result yet"
	case unconfirmed > 0:
		return "nothing failed, " + plain.Count(unconfirmed, "point") + " to confirm"
	case overridden > 0:
		return fmt.Sprintf("every gate is open, %d by override", overridden)
	}
	return "every gate is open"
}

// ScopeFinding is the event that records what the scope gate saw, or nil if it saw no checkout.
func (r Report) ScopeFinding() *model.ScopeChecked { return r.scope }
