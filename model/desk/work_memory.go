package desk

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"baton/model"
	"baton/model/secret"
)

// MemoryWrite is a fact to remember.
type MemoryWrite struct {
	Key, Value string
	// Source is the citation: a file, an address, a command.
	Source string
	// Ephemeral keeps it for this handoff only, which needs no right.
	Ephemeral bool
}

// MemoryRuling promotes an advisory memory or, with Reject, drops it.
type MemoryRuling struct {
	Key    string
	Reject bool
	Why    string
	// Seen, if set, is the value that the actor read. The ruling is refused if it has been rewritten since.
	Seen string
}

// MemoryReceipt is how a memory stands after a call.
type MemoryReceipt struct {
	model.Memory
	Repeated bool `json:"repeated,omitempty"`
}

// WriteMemory adds to the context's memory, as far as the handoff's packet allows.
func (s Work) WriteMemory(ctx context.Context, id model.ID, w MemoryWrite) (MemoryReceipt, error) {
	key, err := cleanKey(w.Key)
	if err = cmp.Or(err, checkNote("value", w.Value), checkNote("source", w.Source)); err != nil {
		return MemoryReceipt{}, err
	}
	write := model.MemoryWritten{Key: key, Value: secret.Mask(strings.TrimSpace(w.Value)), Source: secret.Mask(strings.TrimSpace(w.Source))}
	if write.Value == "" {
		return MemoryReceipt{}, model.Errorf(model.CodeUsage, "the memory %s has no value; say what to remember", key)
	}
	if w.Ephemeral {
		write.Standing = model.Ephemeral
	}
	return s.changeMemory(ctx, id, key, w.Ephemeral, func(chain *model.Chain, h *model.Handoff, rights *model.MemoryRights, all model.Memories) error {
		return chain.WriteMemory(h, rights, all, write)
	})
}

// RuleOnMemory promotes or rejects what was written under a key on the handoff.
func (s Work) RuleOnMemory(ctx context.Context, id model.ID, r MemoryRuling) (MemoryReceipt, error) {
	key, err := cleanKey(r.Key)
	if err = cmp.Or(err, checkNote("reason", r.Why)); err != nil {
		return MemoryReceipt{}, err
	}
	return s.changeMemory(ctx, id, key, false, func(chain *model.Chain, h *model.Handoff, rights *model.MemoryRights, all model.Memories) error {
		m, found := all.WrittenOn(id, key, false)
		switch {
		case !found:
			return model.Errorf(model.CodeNotFound, "%s has no durable memory %s; `baton memory pending` lists what awaits promotion", id, key)
		case r.Seen != "" && r.Seen != m.Value:
			return model.Errorf(model.CodeConflict, "the memory %s was rewritten just now; read it again", key)
		}
		return chain.RuleOnMemory(h, rights, m, model.MemoryRuled{Key: key, Reject: r.Reject, Why: secret.Mask(r.Why)})
	})
}

type memoryStep func(chain *model.Chain, h *model.Handoff, rights *model.MemoryRights, all model.Memories) error

func (c *core) changeMemory(ctx context.Context, id model.ID, key string, ephemeral bool, step memoryStep) (MemoryReceipt, error) {
	var memory model.Memory
	receipt, err := c.change(ctx, id, func(u *unit, chain *model.Chain, h *model.Handoff) error {
		all, rights, err := memoryAndRights(u, *h)
		if err != nil {
			return err
		}
		if err := step(chain, h, rights, all); err != nil {
			return u.refuseOn(model.CodeForbidden, err)
		}
		if err := u.flush(); err != nil {
			return err
		}
		all, err = contextMemory(u, h.Context)
		memory, _ = all.WrittenOn(id, key, ephemeral)
		return err
	})
	return MemoryReceipt{Memory: memory, Repeated: receipt.Repeated}, err
}

// ReadMemory gives the memory that the handoff may read: all of it or, given a key, that under the key.
func (s Work) ReadMemory(ctx context.Context, id model.ID, key string) (model.Memories, error) {
	err := s.checkActor()
	if key != "" && err == nil {
		key, err = cleanKey(key)
	}
	if err != nil {
		return nil, err
	}
	memories, err := read(ctx, s.core, func(tx Tx) (model.Memories, error) {
		h, err := tx.Handoff(id)
		if err != nil {
			return nil, err
		}
		all, rights, err := memoryAndRights(tx, h)
		if err != nil {
			return nil, err
		}
		return all.Read(h, rights, s.actor, key)
	})
	if refusal := err; model.CodeOf(refusal) == model.CodeForbidden {
		return nil, s.write(ctx, func(u *unit) error {
			_, err := u.record(id, "", model.MemoryRefused{Key: key, Rule: model.RuleMayRead})
			return cmp.Or(err, u.refuse(refusal))
		})
	}
	return append(model.Memories{}, memories...), err
}

// AwaitingPromotion lists the advisory memory that the actor wrote or may promote,
// of one handoff or, if id is zero, of all.
func (s Work) AwaitingPromotion(ctx context.Context, id model.ID) (model.Memories, error) {
	return read(ctx, s.core, func(tx Tx) (model.Memories, error) {
		filter := Filter{Unsettled: true}
		if id != 0 {
			filter.IDs = []model.ID{id}
		}
		handoffs, err := tx.Handoffs(filter)
		if err != nil {
			return nil, err
		}
		waiting := model.Memories{}
		for _, h := range slices.Backward(handoffs) {
			events, err := tx.Events(EventFilter{Handoff: h.ID, Types: model.MemoryEventTypes()})
			if err != nil {
				return nil, err
			}
			p, err := tx.Packet(h.Binding())
			if err != nil {
				return nil, err
			}
			waiting = append(waiting, model.ReadMemories(events).Awaiting(p.Memory, s.actor)...)
		}
		return waiting, nil
	})
}

// readableMemory is the memory that a brief for the handoff, with this packet, may hold.
func readableMemory(tx Tx, h model.Handoff, p model.Packet) (model.Memories, error) {
	all, err := contextMemory(tx, h.Context)
	return all.ReadableBy(h, p.Memory), err
}

func memoryAndRights(tx Tx, h model.Handoff) (model.Memories, *model.MemoryRights, error) {
	p, err := tx.Packet(h.Binding())
	if err != nil {
		return nil, nil, err
	}
	all, err := contextMemory(tx, h.Context)
	return all, p.Memory, err
}

func contextMemory(tx Tx, context string) (model.Memories, error) {
	events, err := tx.Events(EventFilter{Context: context, Types: model.MemoryEventTypes()})
	return model.ReadMemories(events), err
}
