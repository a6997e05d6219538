package desk

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"baton/model"
	"baton/model/contract"
	"baton/model/lint"
	"baton/model/packetfile"
)

// Draft stores a packet as a new handoff: the next of its task, or the first of a new one.
func (s Handover) Draft(ctx context.Context, p model.Packet) (Receipt, error) {
	return commit(ctx, s.core, func(u *unit) (Receipt, error) { return s.draftReceipt(u, p) })
}

// DraftOnce is Draft for a caller that may retry: if it has an open handoff
// that says just the same and that nobody has accepted, it gets that one.
func (s Handover) DraftOnce(ctx context.Context, p model.Packet) (Receipt, error) {
	p = p.WithCleanNames()
	return commit(ctx, s.core, func(u *unit) (Receipt, error) {
		open, err := u.Handoffs(Filter{States: []model.State{model.StateDraft, model.StateOffered}, Agent: p.From, Task: p.Task})
		if err != nil {
			return Receipt{}, err
		}
		for _, h := range slices.DeleteFunc(open, func(h model.Handoff) bool { return h.Acceptance != nil }) {
			if record, err := withPacket(u, h); err != nil || restates(p, record.Packet) {
				return Receipt{Record: record, Repeated: true}, err
			}
		}
		return s.draftReceipt(u, p)
	})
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
	if err := cmp.Or(err, record.NeedText("start from it")); err != nil {
		return model.Packet{}, err
	}
	p := record.Packet
	p.Task, p.Deadline, p.Inherited = "", time.Time{}, nil
	if p.Context == record.Task {
		p.Context = ""
	}
	return p, nil
}

func (c *core) draft(u *unit, p model.Packet, source string) (*model.Chain, *model.Handoff, error) {
	if err := u.flush(); err != nil {
		return nil, nil, err
	}
	id, err := u.NextID()
	if err != nil {
		return nil, nil, err
	}
	if p = p.WithCleanNames(); p.Task == "" {
		if p.Task, err = freeTaskName(u, id); err != nil {
			return nil, nil, err
		}
	}
	chain, err := u.chain(p.Task)
	if err != nil {
		return nil, nil, err
	}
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
	p.Inherited = nil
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
	written := packetfile.Written(p)
	if size := len(written.Source); size > 2*packetfile.MaxBytes {
		return model.Version{}, model.Errorf(model.CodeInvalid,
			"the packet is %d bytes long, too much to hand over; keep large text in a file and name it as an artifact", size)
	}
	return model.Version{Packet: p, LintErrors: len(c.lintErrors(written))}, nil
}

func (c *core) lintErrors(written packetfile.Document) lint.Findings {
	return lint.Errors(written, c.lintEnv(nil))
}
