package desk

import (
	"cmp"
	"context"
	"slices"

	"baton/model"
	"baton/model/contract"
)

// Revise saves a new revision over base, the one that the caller started from.
// A handoff that had been offered is offered again, and its read-back and approval are void.
func (s Handover) Revise(ctx context.Context, id model.ID, base int, p model.Packet) (Receipt, error) {
	before, err := s.Show(ctx, id)
	if err != nil {
		return Receipt{}, err
	}
	p = before.Unpinned(p)
	seen, err := s.lookIf(ctx, before.State != model.StateDraft, p)
	if err != nil {
		return Receipt{Record: before}, err
	}
	return s.changeFrom(ctx, before, func(u *unit, chain *model.Chain, h *model.Handoff) error {
		return s.revise(u, chain, h, revision{base: base, packet: p, seen: seen})
	})
}

// revision is an edit on its way into the store.
type revision struct {
	base   int
	packet model.Packet
	seen   sighting
}

func (c *core) revise(u *unit, chain *model.Chain, h *model.Handoff, r revision) error {
	current, err := withPacket(u, *h)
	if err != nil {
		return err
	}
	p := r.packet.WithCleanNames()
	if (p.Kind == "" || p.KindGuessed) && !current.Packet.KindGuessed {
		p.Kind, p.KindGuessed = h.Kind, false // leaving the kind out must not escape its rules
	}
	p.Task, p.From, p.To = cmp.Or(p.Task, h.Task), keptIfOffered(h, p.From, h.From), keptIfOffered(h, p.To, h.To)
	if p.Task != h.Task && h.State == model.StateDraft {
		chain, p, err = move(u, chain, h, p)
	} else {
		p.Context = cmp.Or(p.Context, h.Context)
		p = contract.KeepInherited(p, current.Packet)
		p.GuessKind()
	}
	if err != nil {
		return err
	}
	if p.Digest() == current.Packet.Digest() && h.State.Open() {
		return nil
	}
	version, err := c.version(p)
	if err != nil {
		return err
	}
	if err := chain.Revise(h, r.base, version); err != nil || h.State == model.StateDraft {
		return err
	}
	return c.offer(u, chain, h, offering{packet: p, seen: r.seen, make: chain.Reoffer})
}

func keptIfOffered(h *model.Handoff, stated, settled string) string {
	if h.Offer == nil {
		return stated
	}
	return cmp.Or(stated, settled)
}

// move takes a draft out of its chain and readies its packet for another.
func move(u *unit, from *model.Chain, h *model.Handoff, p model.Packet) (*model.Chain, model.Packet, error) {
	from.Handoffs = slices.DeleteFunc(from.Handoffs, func(member *model.Handoff) bool { return member == h })
	if p.Context == h.Task {
		p.Context = "" // it was only the old task's default
	}
	to, err := u.chain(p.Task)
	if err != nil {
		return nil, p, err
	}
	p, err = place(u, to, p)
	return to, p, err
}
