package model

import (
	"fmt"
	"time"

	"baton/model/plain"
)

// ConflictID names a conflict, written C-3.
type ConflictID int64

// ParseConflictID reads a conflict's id.
func ParseConflictID(text string) (ConflictID, error) {
	return ParseNumbered[ConflictID]("conflict", "C-", text)
}

func (id ConflictID) String() string { return Numbered("C-", id) }

// MarshalText gives the written form.
func (id ConflictID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText reads the written form.
func (id *ConflictID) UnmarshalText(text []byte) error {
	return unmarshalNumbered(id, ParseConflictID, text)
}

// ConflictKind says how two statements are at odds.
type ConflictKind string

// The kinds of conflict.
const (
	ConflictTopic      ConflictKind = "topic"
	ConflictConstraint ConflictKind = "constraint"
	ConflictDeadEnd    ConflictKind = "dead_end"
	ConflictExclusion  ConflictKind = "exclusion"
)

// ConflictStatus says whether a conflict still needs a supervisor.
type ConflictStatus string

// The statuses of a conflict. It is settled once either side no longer holds.
const (
	ConflictOpen      ConflictStatus = "open"
	ConflictSettled   ConflictStatus = "settled"
	ConflictDismissed ConflictStatus = "dismissed"
)

// Conflict is a ledger entry and a later entry, goal or action that is at odds with it.
type Conflict struct {
	ID      ConflictID   `json:"id,omitzero"`
	Context string       `json:"context"`
	Kind    ConflictKind `json:"kind"`
	// Possible is set when only the wording suggests the conflict.
	Possible bool           `json:"possible"`
	Status   ConflictStatus `json:"status"`
	At       time.Time      `json:"at,omitzero"`
	// First is always an entry.
	First  Side `json:"first"`
	Second Side `json:"second"`
	// Fingerprint is equal for two conflicts between the same statements.
	Fingerprint string `json:"fingerprint,omitempty"`
}

// Side is one statement of a conflict: a ledger entry, or an item of a packet.
type Side struct {
	Entry    EntryID `json:"entry,omitzero"`
	Handoff  ID      `json:"handoff,omitzero"`
	Revision int     `json:"revision,omitempty"`
	Field    Field   `json:"field,omitempty"`
	Item     int     `json:"item,omitempty"`

	// These are never stored with the conflict, so that purging the entry or packet is enough.
	Text   string    `json:"text,omitempty"`
	Reason string    `json:"reason,omitempty"`
	Topic  string    `json:"topic,omitempty"`
	Author string    `json:"author,omitempty"`
	At     time.Time `json:"at,omitzero"`
}

// Side is the entry as one side of a conflict.
func (e Entry) Side() Side {
	return Side{Entry: e.ID, Handoff: e.Handoff, Text: e.Choice, Reason: e.Reason, Topic: e.Topic, Author: e.Author, At: e.At}
}

// Reference is the side without its words.
func (s Side) Reference() Side {
	return Side{Entry: s.Entry, Handoff: s.Handoff, Revision: s.Revision, Field: s.Field, Item: s.Item}
}

// Name is "L-7", or for an item of a packet "H-12 goal".
func (s Side) Name() string {
	if s.Entry != 0 {
		return s.Entry.String()
	}
	return joined(s.Handoff.String(), " ", string(s.Field))
}

// String gives the side on one line, with its author and reason.
func (s Side) String() string {
	const longest = 160
	return joined(s.Name(), " by ", s.Author) + ": " + because(plain.Quote(s.Text, longest), plain.Clip(s.Reason, longest))
}

// Label says in a few words what is at odds.
func (c Conflict) Label() string {
	label := map[ConflictKind]string{
		ConflictTopic:      "decisions differ on one topic",
		ConflictConstraint: "constraints differ",
		ConflictDeadEnd:    "walks back into a dead end",
		ConflictExclusion:  "asks for what was excluded",
	}[c.Kind]
	if c.Possible {
		return "possible conflict: " + label
	}
	return "conflict: " + label
}

func (c Conflict) String() string {
	return fmt.Sprintf("%s: %s, against %s", joined(c.ID.String(), " ", c.Label()), c.Second, c.First)
}

// Apply changes the conflict as one of its events says.
func (c *Conflict) Apply(e Event) {
	switch change := e.Change.(type) {
	case ConflictFound:
		*c = Conflict{
			ID: change.Conflict, Context: e.Context, Kind: change.Kind, Possible: change.Possible, Status: ConflictOpen, At: e.At,
			First: change.First, Second: change.Second, Fingerprint: change.Fingerprint,
		}
	case Dismissed:
		c.Status = ConflictDismissed
	}
}

// The types of a conflict's events.
const (
	EventConflictFound     EventType = "conflict_found"
	EventConflictDismissed EventType = "conflict_dismissed"
)

func init() {
	register[ConflictFound](EventConflictFound)
	register[Dismissed](EventConflictDismissed)
}

// ConflictFound records a conflict by reference to its sides.
type ConflictFound struct {
	Conflict    ConflictID   `json:"conflict"`
	Kind        ConflictKind `json:"kind"`
	Possible    bool         `json:"possible,omitempty"`
	First       Side         `json:"first"`
	Second      Side         `json:"second"`
	Fingerprint string       `json:"fingerprint"`
}

// Type implements Change.
func (ConflictFound) Type() EventType { return EventConflictFound }

// Describe implements Change.
func (c ConflictFound) Describe() string {
	label := Conflict{Kind: c.Kind, Possible: c.Possible}.Label()
	return fmt.Sprintf("raised %s, %s (%s against %s)", c.Conflict, label, c.Second.Name(), c.First.Name())
}

// Dismissed records a supervisor's word that both sides of a conflict may stand.
type Dismissed struct {
	Conflict ConflictID `json:"conflict"`
	Why      string     `json:"why,omitempty" baton:"text"`
}

// Type implements Change.
func (Dismissed) Type() EventType { return EventConflictDismissed }

// Describe implements Change.
func (c Dismissed) Describe() string {
	return joined("dismissed conflict "+c.Conflict.String(), ": ", c.Why)
}
