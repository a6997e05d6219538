package model

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// ReadableBy keeps what the handoff's receiver may see: their own writes, and durable memory in scope.
func (ms Memories) ReadableBy(h Handoff, rights *MemoryRights) Memories {
	return without(ms, func(m Memory) bool {
		own := m.Handoff == h.ID
		if purged := m.Value == ""; purged || m.Standing == Rejected {
			return true
		}
		if m.Standing == Ephemeral {
			return !own || !h.State.Open()
		}
		return !own && !rights.allowsReading(m.Key)
	})
}

// Awaiting keeps the advisory memory that the actor wrote or may promote.
func (ms Memories) Awaiting(rights *MemoryRights, by Actor) Memories {
	return without(ms, func(m Memory) bool {
		return m.Standing != Advisory || m.Written.By.Name != by.Name && !rights.isPromoter(by)
	})
}

// ShowsMemoryTo reports whether a history may show the reader the value and source that the event
// wrote. Others read memory through a packet's rights, and a history is no way round those.
func (e Event) ShowsMemoryTo(reader Actor) bool { return reader.Supervisor || reader.Name == e.By.Name }

func (r *MemoryRights) allowsReading(key string) bool {
	if r == nil || r.MayRead == nil {
		return true
	}
	// Keys are not paths, so a star also crosses a slash.
	flat := strings.NewReplacer("/", "\x00").Replace
	return slices.ContainsFunc(r.MayRead, func(glob string) bool {
		matches, _ := path.Match(flat(glob), flat(key))
		return matches || glob == key || strings.HasPrefix(key, strings.TrimSuffix(glob, "/")+"/")
	})
}

func (r *MemoryRights) isPromoter(by Actor) bool {
	return by.Supervisor || r != nil && r.Promoter == by.Name
}

// Read gives what the actor may read through a handoff: all of it, or that under one key.
func (ms Memories) Read(h Handoff, rights *MemoryRights, by Actor, key string) (Memories, error) {
	if party := []string{h.Giver(), h.Receiver(), h.Owner.Name}; !slices.Contains(party, by.Name) && h.Receiver() != Anyone && !rights.isPromoter(by) {
		return nil, Errorf(CodeForbidden, "cannot read memory through %s as %s: it is between %s and %s; use a handoff of your own", h.ID, by.Name, h.Giver(), h.Receiver())
	}
	readable := ms.ReadableBy(h, rights)
	if key == "" {
		return readable, nil
	}
	switch readable = readable.Under(key); {
	case len(readable) > 0:
		return readable, nil
	case !rights.allowsReading(key):
		return nil, Errorf(CodeForbidden, "%s may not read the memory %s (may_read: %s); ask %s to widen it", h.ID, key, cmp.Or(List(rights.MayRead), "none"), h.Giver())
	}
	return nil, Errorf(CodeNotFound, "context %s has no memory %s; `baton memory read %s` lists what there is", h.Context, key, h.ID)
}

// WriteMemory records a write with the standing that the rights give it, unless it is to be
// ephemeral. A refusal with CodeForbidden is recorded too.
func (c *Chain) WriteMemory(h *Handoff, rights *MemoryRights, soFar Memories, write MemoryWritten) error {
	refuse := func(rule MemoryRule, refusal error) error {
		if CodeOf(refusal) == CodeForbidden {
			c.Record(h, MemoryRefused{Key: write.Key, Rule: rule})
		}
		return refusal
	}
	if err := h.allowsWork("write memory", c.By); err != nil {
		return refuse(RuleMayWrite, err)
	}
	write.Cited = write.Source != ""
	switch {
	case write.Standing == Ephemeral:
	case rights == nil || !rights.MayWrite:
		return refuse(RuleMayWrite, Errorf(CodeForbidden, "%s does not allow durable memory (may_write); write it as ephemeral, or ask %s to allow it", h.ID, h.Giver()))
	case rights.MustCite && !write.Cited:
		return refuse(RuleMustCite, Errorf(CodeForbidden, "%s requires a citation for durable memory (must_cite); give its source", h.ID))
	default:
		write.Standing = cmp.Or(rights.Standing, Advisory)
	}
	if last, _ := soFar.WrittenOn(h.ID, write.Key, write.Standing == Ephemeral); last.Value != write.Value || last.Source != write.Source {
		c.Record(h, write)
	}
	return nil
}

// RuleOnMemory promotes or rejects one of the handoff's advisory writes. A refusal with CodeForbidden is recorded too.
func (c *Chain) RuleOnMemory(h *Handoff, rights *MemoryRights, m Memory, ruling MemoryRuled) error {
	switch {
	case !rights.isPromoter(c.By):
		c.Record(h, MemoryRefused{Key: m.Key, Rule: RulePromoter})
		who := "a supervisor"
		if rights != nil {
			who = joined(rights.Promoter, " or ", who)
		}
		return Errorf(CodeForbidden, "cannot promote or reject the memory %s as %s: only %s may", m.Key, c.By.Name, who)
	case m.Standing == ruling.standing():
		return nil
	case m.Standing != Advisory:
		return Errorf(CodeTransition, "the memory %s is %s, and only advisory memory is promoted or rejected; write it anew", m.Key, m.Standing)
	}
	c.Record(h, ruling)
	return nil
}
