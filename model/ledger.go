package model

import (
	"strings"
	"time"

	"baton/model/plain"
)

// EntryKind sorts the entries of a ledger.
type EntryKind string

// The kinds of entry.
const (
	EntryDecision   EntryKind = "decision"
	EntryDeadEnd    EntryKind = "dead_end"
	EntryConstraint EntryKind = "constraint"
	EntryNotTried   EntryKind = "not_tried"
)

// EntryKinds lists every kind of entry.
func EntryKinds() []EntryKind {
	return []EntryKind{EntryDecision, EntryDeadEnd, EntryConstraint, EntryNotTried}
}

// Label is the kind in words.
func (k EntryKind) Label() string { return plain.Words(k) }

// NeedsReason reports whether an entry of the kind must say why.
func (k EntryKind) NeedsReason() bool { return k == EntryDecision || k == EntryDeadEnd }

// EntryStatus says whether an entry still holds.
type EntryStatus string

// The statuses of an entry.
const (
	EntryLive       EntryStatus = "live"
	EntrySuperseded EntryStatus = "superseded"
	EntryRetired    EntryStatus = "retired"
)

// Entry is one line of a context's ledger. It is never edited.
type Entry struct {
	ID      EntryID   `json:"id"`
	Context string    `json:"context"`
	Handoff ID        `json:"handoff,omitzero"`
	Kind    EntryKind `json:"kind"`
	// Choice is the entry's text: what was decided, dropped, required or left untried.
	Choice string    `json:"choice"`
	Reason string    `json:"reason"`
	Topic  string    `json:"topic,omitempty"`
	Author string    `json:"author"`
	At     time.Time `json:"at"`

	Status       EntryStatus `json:"status"`
	Pinned       bool        `json:"pinned"`
	SupersededBy EntryID     `json:"superseded_by,omitzero"`
	Purged       bool        `json:"purged,omitempty"`
}

func (e Entry) String() string {
	if e.Purged {
		return "(purged)"
	}
	return Decision{Choice: e.Choice, Reason: e.Reason, Topic: e.Topic}.String()
}

// Live reports whether the entry still holds and can be read.
func (e Entry) Live() bool { return e.Status == EntryLive && !e.Purged }

// Fingerprint is equal for two entries that say the same, whatever their reasons, spacing or letter case.
func (e Entry) Fingerprint() string {
	return TextKey(string(e.Kind), folded(e.Topic), folded(e.Choice))
}

// folded drops the spacing, letter case and full stop by which two copies of one text may differ.
func folded(text string) string {
	return strings.TrimRight(strings.Join(strings.Fields(strings.ToLower(text)), " "), ".")
}

// Entries lists what the packet adds to a ledger, without ids, authors or times.
func (p Packet) Entries() []Entry {
	var entries []Entry
	add := func(kind EntryKind, choice, reason, topic string) {
		if strings.TrimSpace(choice) != "" {
			entries = append(entries, Entry{Kind: kind, Choice: choice, Reason: reason, Topic: topic, Status: EntryLive})
		}
	}
	for _, d := range p.Decisions {
		add(EntryDecision, d.Choice, d.Reason, d.Topic)
	}
	for _, a := range p.DeadEnds {
		add(EntryDeadEnd, a.Text, a.Reason, "")
	}
	for _, constraint := range p.Constraints {
		add(EntryConstraint, constraint, "", "")
	}
	for _, a := range p.NotTried {
		add(EntryNotTried, a.Text, a.Reason, "")
	}
	return entries
}

// Apply changes the entry as one of its events says.
func (e *Entry) Apply(event Event) {
	switch c := event.Change.(type) {
	case Entered:
		*e = Entry{
			ID: c.Entry, Context: event.Context, Handoff: event.Handoff, Kind: c.Kind, Choice: c.Choice, Reason: c.Reason,
			Topic: c.Topic, Author: c.Author, At: event.At, Status: EntryLive, Purged: event.Purged,
		}
	case Marked:
		switch c.Mark {
		case MarkPinned, MarkUnpinned:
			e.Pinned = c.Mark == MarkPinned
		case MarkSuperseded:
			e.Status, e.SupersededBy = EntrySuperseded, c.By
		case MarkRetired:
			e.Status = EntryRetired
		}
	}
}

// Admits says whether the actor's mark would change the entry, or why it is refused.
func (e Entry) Admits(mark Mark, by Actor) (changes bool, err error) {
	switch {
	case mark == MarkPinned && e.Pinned, mark == MarkUnpinned && !e.Pinned, mark == MarkRetired && e.Status == EntryRetired:
		return false, nil
	case e.Status != EntryLive:
		return false, Errorf(CodeTransition, "%s is already %s; add a new entry with: baton decide", e.ID, e.Status)
	case mark != MarkPinned && by.Name != e.Author && !by.Supervisor:
		return false, Errorf(CodeForbidden, "%s is %s's entry: only its author or a supervisor may change it; escalate if you disagree",
			e.ID, e.Author)
	}
	return true, nil
}

// EventEntered is the type of Entered.
const EventEntered EventType = "entered"

// Mark is something done to an entry. Each is also the type of its Marked event.
type Mark EventType

// The marks.
const (
	MarkPinned     Mark = "entry_pinned"
	MarkUnpinned   Mark = "entry_unpinned"
	MarkSuperseded Mark = "entry_superseded"
	MarkRetired    Mark = "entry_retired"
)

// MarkTypes lists the types of Marked.
func MarkTypes() []EventType {
	return []EventType{EventType(MarkPinned), EventType(MarkUnpinned), EventType(MarkSuperseded), EventType(MarkRetired)}
}

func init() {
	register[Entered](EventEntered)
	register[Marked](MarkTypes()...)
}

// Entered records a new ledger entry.
type Entered struct {
	Entry EntryID   `json:"entry"`
	Kind  EntryKind `json:"kind"`
	// Author is who made the choice; the event's actor may only have imported it.
	Author string `json:"author"`
	Choice string `json:"choice" baton:"text"`
	Reason string `json:"reason,omitempty" baton:"text"`
	Topic  string `json:"topic,omitempty" baton:"text"`
}

// Type implements Change.
func (Entered) Type() EventType { return EventEntered }

// Describe implements Change.
func (c Entered) Describe() string {
	return joined("recorded "+c.Kind.Label()+" "+c.Entry.String(), ": ", c.searchText())
}

func (c Entered) searchText() string {
	return Decision{Choice: c.Choice, Reason: c.Reason, Topic: c.Topic}.String()
}

// Marked records that an entry was pinned, unpinned, superseded or retired.
type Marked struct {
	Entry EntryID `json:"entry"`
	Mark  Mark    `json:"mark"`
	// By is the entry that supersedes this one.
	By  EntryID `json:"by,omitzero"`
	Why string  `json:"why,omitempty" baton:"text"`
}

// Type implements Change.
func (c Marked) Type() EventType { return EventType(c.Mark) }

// Describe implements Change.
func (c Marked) Describe() string {
	text := strings.TrimPrefix(string(c.Mark), "entry_") + " " + c.Entry.String()
	return joined(joined(text, " with ", c.By.String()), ": ", c.Why)
}
