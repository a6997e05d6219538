package desk

import (
	"context"

	"baton/model"
	"baton/model/readback"
)

// AcceptOptions qualifies a read-back.
type AcceptOptions struct {
	// NoCheckout is for a receiver that has no copy of the repository, such as an agent in a chat.
	NoCheckout bool
}

// Judgement is a receipt with the verdicts on the read-back that led to it.
type Judgement struct {
	Receipt
	Verdicts model.Verdicts
}

// Accept judges the actor's read-back. A mismatch is recorded and refused;
// otherwise ownership moves, at once or when the last gate opens.
func (s Handover) Accept(ctx context.Context, id model.ID, said model.ReadBack, o AcceptOptions) (Judgement, error) {
	before, err := s.Show(ctx, id)
	if err != nil {
		return Judgement{}, err
	}
	found, err := s.receiversCheckout(ctx, before.Handoff, o)
	if err != nil {
		return Judgement{Receipt: Receipt{Record: before}}, err
	}
	var verdicts model.Verdicts
	receipt, err := s.changeFrom(ctx, before, func(u *unit, chain *model.Chain, h *model.Handoff) error {
		current, err := withPacket(u, *h)
		if err != nil {
			return err
		}
		if h.Revision != before.Revision {
			found.hashes = nil // the read-back is refused for its revision, not for files looked up for another
		}
		judged := readback.Check(readback.Offer{Packet: current.Packet, Revision: h.Revision, Pins: h.Pins(), Checkout: found.hashes}, said)
		holds := h.State == model.StateAccepted && h.Acceptance.Holder.Is(u.By)
		if err := chain.ReadBack(h, said, judged, found.baseline); err != nil {
			return err
		}
		if verdicts = judged; holds {
			if judged.Overall() == model.Mismatch {
				u.notice("the work is yours already, so this read-back was not recorded, but it does not fit the packet: " + judged.Explain(model.Mismatch))
			}
			verdicts = heldBy(*h)
			return nil
		}
		if judged.Overall() == model.Mismatch {
			return u.refuse(model.Errorf(model.CodeReadBack, "read-back refused, and %s still owns the task: %s",
				h.Owner.Name, judged.Explain(model.Mismatch)))
		}
		u.notice(closedGates(*h)...)
		return nil
	})
	return Judgement{receipt, verdicts}, err
}

// heldBy gives the verdicts by which the work is already held; after an override there are none.
func heldBy(h model.Handoff) model.Verdicts {
	if h.Answer == nil {
		return nil
	}
	return h.Answer.Verdicts
}

func closedGates(h model.Handoff) []string {
	var gates []string
	if h.AwaitsApproval() {
		gates = append(gates, "do not start yet: it is yours once a supervisor approves it")
	}
	if h.AwaitsVouching() {
		gates = append(gates, "do not start yet: governed work with an unsure read-back waits for a supervisor, or for a clearer read-back")
	}
	return gates
}

// checkout is the receiver's tree at the moment of a read-back.
type checkout struct {
	hashes   map[string]string
	baseline *model.Baseline
}

func (c *core) receiversCheckout(ctx context.Context, h model.Handoff, o AcceptOptions) (checkout, error) {
	// One who already holds the work has been changing the files, and keeps the first baseline.
	if allowed := h.Allows(model.ActionAccept, c.actor) == nil; !allowed || o.NoCheckout || h.HeldBy(c.actor.Name) {
		return checkout{}, nil
	}
	found := checkout{hashes: map[string]string{}}
	for _, pin := range h.Pins() {
		if pin.Hash == "" {
			continue
		}
		hash, err := c.tree.Hash(ctx, pin.Name)
		if err != nil {
			return checkout{}, err
		}
		found.hashes[pin.Name] = hash
	}
	var err error
	found.baseline, err = c.baseline(ctx)
	return found, err
}

// Approve gives a supervisor's approval to the revision that they saw. A read-back that waited for it then moves ownership.
func (s Handover) Approve(ctx context.Context, seen model.Revision, r Ruling) (Receipt, error) {
	return s.change(ctx, seen.Handoff, because(r.Why, func(_ *unit, chain *model.Chain, h *model.Handoff, why string) error {
		r.Why = why
		return chain.Approve(h, seen.Number, why, r.overrideReason())
	}))
}

// Assign overrides the read-back and moves ownership to the receiver, or to another if one is named.
func (s Handover) Assign(ctx context.Context, id model.ID, to, why string) (Receipt, error) {
	baseline, err := s.baseline(ctx)
	if err != nil {
		return Receipt{}, err
	}
	return s.change(ctx, id, because(why, func(_ *unit, chain *model.Chain, h *model.Handoff, why string) error {
		return chain.Assign(h, to, why, baseline)
	}))
}
