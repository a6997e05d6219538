package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The standings that a write can have besides those a packet can grant.
const (
	// Ephemeral memory is seen only by its own handoff, and ends with it.
	Ephemeral Standing = "ephemeral"
	Rejected  Standing = "rejected"
)

// Memory is one fact in a context's shared memory.
type Memory struct {
	Key      string   `json:"key"`
	Value    string   `json:"value"`
	Source   string   `json:"source,omitempty"`
	Standing Standing `json:"standing"`
	Context  string   `json:"context"`
	Handoff  ID       `json:"handoff"`
	Written  Stamp    `json:"written"`
	// Ruled says who promoted or rejected it.
	Ruled *Stamp `json:"ruled,omitempty"`
}

func (m Memory) String() string {
	return tagged(string(m.Standing), m.Key+": "+m.Value+" ("+m.Origin()+")")
}

// Origin gives the memory's source, its author and whoever ruled on it.
func (m Memory) Origin() string {
	origin := fmt.Sprintf("source: %s; written by %s on %s", cmp.Or(m.Source, "none given"), m.Written.By, m.Handoff)
	switch {
	case m.Ruled == nil:
		return origin
	case m.Standing == Rejected:
		return origin + "; rejected by " + m.Ruled.By.String()
	}
	return origin + "; promoted by " + m.Ruled.By.String()
}

// The types of the events that concern memory.
const (
	EventMemoryWritten  EventType = "memory_written"
	EventMemoryPromoted EventType = "memory_promoted"
	EventMemoryRejected EventType = "memory_rejected"
	EventMemoryRefused  EventType = "memory_refused"
)

func init() {
	register[MemoryWritten](EventMemoryWritten)
	register[MemoryRuled](EventMemoryPromoted, EventMemoryRejected)
	register[MemoryRefused](EventMemoryRefused)
}

// MemoryWritten records a write.
type MemoryWritten struct {
	Key      string   `json:"key"`
	Standing Standing `json:"standing"`
	Cited    bool     `json:"cited,omitempty"`
	Value    string   `json:"value" baton:"text"`
	Source   string   `json:"source,omitempty" baton:"text"`
}

// Type implements Change.
func (MemoryWritten) Type() EventType { return EventMemoryWritten }

// Describe implements Change. It leaves out the value, which not every reader of a log may read.
func (c MemoryWritten) Describe() string {
	return fmt.Sprintf("wrote the %s memory %s", c.Standing, c.Key)
}

func (c MemoryWritten) applyTo(h *Handoff, e Event) {
	switch c.Standing {
	case Advisory:
		h.Work.unsettle(ReasonPromotion, c.Key, e.At)
	case Authoritative:
		h.Work.settle(ReasonPromotion, c.Key)
	}
}

// MemoryRuled records that a handoff's advisory write was promoted or rejected.
type MemoryRuled struct {
	Key    string `json:"key"`
	Reject bool   `json:"reject,omitempty"`
	Why    string `json:"why,omitempty" baton:"text"`
}

// Type implements Change.
func (c MemoryRuled) Type() EventType {
	if c.Reject {
		return EventMemoryRejected
	}
	return EventMemoryPromoted
}

// Describe implements Change.
func (c MemoryRuled) Describe() string {
	return joined(strings.TrimPrefix(string(c.Type()), "memory_")+" the memory "+c.Key, ": ", c.Why)
}

func (c MemoryRuled) standing() Standing {
	if c.Reject {
		return Rejected
	}
	return Authoritative
}

func (c MemoryRuled) applyTo(h *Handoff, _ Event) { h.Work.settle(ReasonPromotion, c.Key) }

// MemoryRule names the memory right that an attempt lacked.
type MemoryRule string

// The rules, by their keys in a packet.
const (
	RuleMayRead  MemoryRule = "may_read"
	RuleMayWrite MemoryRule = "may_write"
	RuleMustCite MemoryRule = "must_cite"
	RulePromoter MemoryRule = "promoter"
)

// MemoryRefused records an attempt that the packet's memory rights do not allow.
type MemoryRefused struct {
	Key  string     `json:"key,omitempty"`
	Rule MemoryRule `json:"rule"`
}

// Type implements Change.
func (MemoryRefused) Type() EventType { return EventMemoryRefused }

// Describe implements Change.
func (c MemoryRefused) Describe() string {
	attempt := map[MemoryRule]string{
		RuleMayRead: "a read", RuleMayWrite: "a write", RuleMustCite: "an uncited write", RulePromoter: "a promotion",
	}[c.Rule]
	return joined("was refused "+attempt+" of memory", " ", c.Key)
}

// Memories is a context's memory, oldest first.
type Memories []Memory

// MemoryEventTypes lists the events that ReadMemories needs.
func MemoryEventTypes() []EventType {
	return []EventType{EventMemoryWritten, EventMemoryPromoted, EventMemoryRejected}
}

// ReadMemories folds one context's events, oldest first. A key has at most one
// authoritative value, which only another authoritative one replaces. Beside it
// each handoff may have one advisory or rejected value, and one ephemeral.
func ReadMemories(events []Event) Memories {
	type slot struct {
		key      string
		standing Standing
		handoff  ID
	}
	held := map[slot]Memory{}
	put := func(m Memory) {
		at := slot{m.Key, m.Standing, m.Handoff}
		if m.Standing != Ephemeral {
			delete(held, slot{m.Key, Advisory, m.Handoff})
			delete(held, slot{m.Key, Rejected, m.Handoff})
		}
		if m.Standing == Authoritative {
			at.handoff = 0
		}
		held[at] = m
	}
	for _, e := range events {
		switch c := e.Change.(type) {
		case MemoryWritten:
			put(Memory{Key: c.Key, Value: c.Value, Source: c.Source, Standing: c.Standing, Context: e.Context, Handoff: e.Handoff, Written: e.Stamp})
		case MemoryRuled:
			if m, found := held[slot{c.Key, Advisory, e.Handoff}]; found {
				m.Standing, m.Ruled = c.standing(), &e.Stamp
				put(m)
			}
		}
	}
	return slices.SortedFunc(maps.Values(held), func(a, b Memory) int {
		return cmp.Or(a.Written.At.Compare(b.Written.At), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Handoff, b.Handoff), cmp.Compare(a.Standing, b.Standing))
	})
}

// Under keeps the memory with the key.
func (ms Memories) Under(key string) Memories {
	return without(ms, func(m Memory) bool { return m.Key != key })
}

// WrittenOn finds a handoff's latest ephemeral, or latest durable, write under a key.
func (ms Memories) WrittenOn(id ID, key string, ephemeral bool) (Memory, bool) {
	var latest Memory
	for _, m := range ms.Under(key) {
		// A write that is not authoritative is always the later, since the other would have replaced it.
		if m.Handoff == id && (m.Standing == Ephemeral) == ephemeral && (latest.Key == "" || m.Standing != Authoritative) {
			latest = m
		}
	}
	return latest, latest.Key != ""
}
