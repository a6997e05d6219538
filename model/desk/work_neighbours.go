package desk

import (
	"fmt"
	"slices"

	"baton/model"
	"baton/model/gate"
	"baton/model/scope"
)

// neighbourLimit bounds how many other handoffs' packets one call reads for their scopes.
const neighbourLimit = 500

// underWay lists the states of a handoff that has been offered and is still open.
func underWay() []model.State {
	return slices.DeleteFunc(model.OpenStates(), func(s model.State) bool { return !s.UnderWay() })
}

// noticeOverlaps warns of open handoffs whose scope overlaps that of one just offered.
func noticeOverlaps(u *unit, h model.Handoff, p model.Packet) error {
	ours := scope.Allowed(p.Scope)
	if !ours.HasPaths() {
		return nil
	}
	others, err := u.Handoffs(Filter{States: underWay(), Limit: neighbourLimit})
	if err != nil {
		return err
	}
	const named = 5
	var warnings []string
	for _, other := range others {
		if other.Task == h.Task {
			continue
		}
		theirs, err := u.Packet(other.Latest())
		if err != nil {
			return err
		}
		if shared := scope.Overlap(ours, scope.Allowed(theirs.Scope)); len(shared) > 0 {
			warnings = append(warnings, fmt.Sprintf("its scope overlaps that of %s (%s) at %s", other.ID, other.Status(), model.Sample(shared)))
		}
		if len(warnings) > named {
			warnings[named] = "its scope overlaps more open handoffs than these"
			break
		}
	}
	u.notice(warnings...)
	return nil
}

// neighbours lists the handoffs under way, and those finished in the same worktree since h was accepted.
func neighbours(tx Tx, h model.Handoff) ([]gate.Neighbour, error) {
	open, err := tx.Handoffs(Filter{States: underWay(), Limit: neighbourLimit})
	if err != nil {
		return nil, err
	}
	finished, err := tx.Handoffs(Filter{States: []model.State{model.StateDone, model.StatePassedOn}, ChangedSince: h.Acceptance.At, Limit: neighbourLimit})
	if err != nil {
		return nil, err
	}
	var found []gate.Neighbour
	ours := h.Baseline()
	for _, other := range slices.Concat(open, finished) {
		theirs := other.Baseline()
		shares := theirs != nil && theirs.Worktree == ours.Worktree && theirs.Host == ours.Host
		// Scope that the holder granted themselves excuses nothing.
		shares = shares && (other.Giver() != h.Receiver() || other.Receiver() != h.Receiver() || h.Reviewer() == h.Receiver())
		if other.Task == h.Task && other.ID <= h.ID || !other.State.Open() && !shares {
			continue
		}
		p, err := tx.Packet(other.Binding())
		if err != nil {
			return nil, err
		}
		found = append(found, gate.Neighbour{ID: other.ID, Bounds: gate.BoundsOf(p, ours.Worktree), SharesWorktree: shares})
	}
	return found, nil
}
