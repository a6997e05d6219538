package desk

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"baton/model"
	"baton/model/contract"
	"baton/model/lint"
	"baton/model/packetfile"
)

// Draft stores a packet as a new handoff: the next of its task, or the first of a new one.
func (s Handover) Draft(ctx context.Context, p model.Packet) (Receipt, error) {
	var receipt Receipt
	err := s.write(ctx, func(u *unit) (err error) {
		receipt, err = s.draftReceipt(u, p)
		return err
	})
	return receipt, err
}

// DraftOnce is Draft for a caller that may retry: if it has an open handoff
// that says just the same and that nobody has accepted, it gets that one.
func (s Handover) DraftOnce(ctx context.Context, p model.Packet) (Receipt, error) {
	var receipt Receipt
	err := s.write(ctx, func(u *unit) error {
		open, err := u.Handoffs(Filter{States: []model.State{model.StateDraft, model.StateOffered}, Agent: p.From, Task: p.Task})
		if err != nil {
			return err
		}
		for _, h := range slices.DeleteFunc(open, func(h model.Handoff) bool { return h.Acceptance != nil }) {
			record, err := withPacket(u, h)
			if err != nil {
				return err
			}
			if restates(p, record.Packet) {
				receipt = Receipt{Record: record, Repeated: true}
				return nil
			}
		}
		receipt, err = s.draftReceipt(u, p)
		return err
	})
	return receipt, err
}

func (c *core) draftReceipt(u *unit, p model.Packet) (Receipt, error) {
	_, h, err := c.draft(u, p, "")
	if err != nil {
		return Receipt{}, err
	}
	return u.receipt(h.ID)
}

// restates reports whether storing p would give the stored packet again.
func restates(p, stored model.Packet) bool {
	p.Task, p.Context = cmp.Or(p.Task, stored.Task), cmp.Or(p.Context, stored.Context)
	p = contract.KeepInherited(p, stored)
	p.GuessKind()
	return p.Digest() == stored.Digest()
}

// Like starts an unsaved packet from an earlier one. It keeps what the packet
// says but not its place in a chain, its deadline or its pinned versions.
func (s Handover) Like(ctx context.Context, id model.ID) (model.Packet, error) {
	record, err := s.Show(ctx, id)
	p := record.Packet
	for _, f := range []model.Field{model.FieldTask, model.FieldDeadline} {
		p.Take(f, model.Packet{})
	}
	if p.Context == record.Task {
		p.Context = ""
	}
	p.Inherited = nil
	return p, err
}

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
	return s.change(ctx, id, func(u *unit, chain *model.Chain, h *model.Handoff) error {
		return s.revise(u, chain, h, revision{base: base, packet: p, seen: seen})
	})
}

func (c *core) draft(u *unit, p model.Packet, source string) (*model.Chain, *model.Handoff, error) {
	if err := u.flush(); err != nil {
		return nil, nil, err
	}
	id, err := u.NextID()
	if err != nil {
		return nil, nil, err
	}
	if p.Task == "" {
		if p.Task, err = freeTaskName(u, id); err != nil {
			return nil, nil, err
		}
	}
	chain, err := u.chain(p.Task)
	if err != nil {
		return nil, nil, err
	}
	p.Inherited = nil
	if p, err = place(u, chain, p); err != nil {
		return nil, nil, err
	}
	version, err := c.version(p)
	if err != nil {
		return nil, nil, err
	}
	version.Source = source
	h, err := chain.Draft(id, version)
	return chain, h, err
}

// freeTaskName names a task after its first handoff, since titles repeat.
func freeTaskName(u *unit, id model.ID) (string, error) {
	for name := fmt.Sprintf("task-%d", id); ; name += "b" {
		taken, err := u.Handoffs(Filter{Task: name, Limit: 1})
		if err != nil || len(taken) == 0 {
			return name, err
		}
	}
}

// place readies a packet to join a chain: it takes the chain's context, and inherits what it does not restate.
func place(u *unit, chain *model.Chain, p model.Packet) (model.Packet, error) {
	latest := chain.Latest()
	if latest == nil {
		p.Context = cmp.Or(p.Context, p.Task)
		p.GuessKind()
		return p, nil
	}
	if p.Context = cmp.Or(p.Context, latest.Context); p.Context != latest.Context {
		u.notice(fmt.Sprintf("task %s was in context %s, whose ledger does not reach context %s", p.Task, latest.Context, p.Context))
	}
	// An agreed contract outranks a draft or a discarded offer that came after it.
	from := latest.Latest()
	if chain.Task.Contract.Handoff != 0 && latest.Acceptance == nil && latest.Source == "" {
		from = chain.Task.Contract
	}
	earlier, err := u.Packet(from)
	p = contract.Inherit(p, earlier, chain.HandsToSelf(cmp.Or(p.From, u.By.Name), p.To))
	p.GuessKind()
	return p, err
}

// version checks that a packet can be stored, and notes whether it could be offered.
func (c *core) version(p model.Packet) (model.Version, error) {
	if size := len(packetfile.Markdown(p)); size > 2*packetfile.MaxBytes {
		return model.Version{}, model.Errorf(model.CodeInvalid,
			"the packet is %d bytes long, too much to hand over; keep large text in a file and name it as an artifact", size)
	}
	return model.Version{Packet: p, LintErrors: len(c.lintErrors(p))}, nil
}

func (c *core) lintErrors(p model.Packet) lint.Findings {
	return lint.Errors(packetfile.Written(p), lint.Env{Now: c.Now(), Disable: c.config.Lint.Disable})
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
	p := r.packet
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
	if p.Task != chain.Task.Name {
		return model.Errorf(model.CodeTransition, "cannot move %s out of task %s once it has been offered; keep the task, or draft a new packet", h.ID, h.Task)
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
	p.Inherited = nil
	p, err = place(u, to, p)
	return to, p, err
}
