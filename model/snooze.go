package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Remark is a note that somebody left on a handoff.
type Remark struct {
	Stamp
	Text string `json:"text"`
}

// Snooze is one person's wish not to be asked about a handoff for a while.
type Snooze struct {
	Person string `json:"person"`
	Snoozed
}

// The types of the events that a supervisor leaves on a handoff without deciding anything.
const (
	EventNoted   EventType = "noted"
	EventSnoozed EventType = "snoozed"
	EventWoken   EventType = "woken"
)

func init() {
	register[Noted](EventNoted)
	register[Snoozed](EventSnoozed, EventWoken)
}

// Noted records a note.
type Noted struct {
	Text string `json:"text" baton:"text"`
}

// Type implements Change.
func (Noted) Type() EventType { return EventNoted }

// Describe implements Change.
func (c Noted) Describe() string { return joined("left a note", ": ", c.Text) }

func (c Noted) searchText() string { return c.Text }

func (c Noted) applyTo(h *Handoff, e Event) { h.Note = &Remark{e.Stamp, c.Text} }

// Snoozed records the actor's snooze or, with no Until, its end.
type Snoozed struct {
	Until time.Time `json:"until,omitzero"`
	// Seen identifies how the handoff stood, so that anything new wakes it.
	Seen []string `json:"seen,omitempty"`
	// Conflict is set if what is put off is a conflict that no handoff carries.
	Conflict ConflictID `json:"conflict,omitzero"`
}

// Type implements Change.
func (c Snoozed) Type() EventType {
	if c.Until.IsZero() {
		return EventWoken
	}
	return EventSnoozed
}

// Describe implements Change.
func (c Snoozed) Describe() string {
	what := cmp.Or(c.Conflict.String(), "it")
	if c.Until.IsZero() {
		return "woke " + what + " from its snooze"
	}
	return "snoozed " + what + " until " + c.Until.Format("2006-01-02 15:04 MST")
}

func (c Snoozed) applyTo(h *Handoff, e Event) {
	h.Snoozes = without(h.Snoozes, func(s Snooze) bool { return s.Person == e.By.Name })
	if !c.Until.IsZero() {
		h.Snoozes = append(h.Snoozes, Snooze{e.By.Name, c})
	}
}

// Sighting identifies the handoff's state, its revision and each of its concerns.
func (h Handoff) Sighting(concerns []Concern) []string {
	millis := func(t time.Time) string { return strconv.FormatInt(t.UnixMilli(), 10) }
	seen := []string{TextKey(string(h.State), millis(h.Since), strconv.Itoa(h.Revision), h.WaitingOn())}
	for _, c := range concerns {
		seen = append(seen, TextKey(string(c.Reason), c.Label, millis(c.Since)))
	}
	return seen
}

// SnoozedUntil is when the person's snooze ends. It is zero if they have none,
// if its time is up, or if the handoff has something that they have not seen.
func (h Handoff) SnoozedUntil(person string, now time.Time, concerns []Concern) time.Time {
	for _, s := range h.Snoozes {
		unseen := func(key string) bool { return !slices.Contains(s.Seen, key) }
		if s.Person == person && now.Before(s.Until) && !slices.ContainsFunc(h.Sighting(concerns), unseen) {
			return s.Until
		}
	}
	return time.Time{}
}

// ConflictSnoozedUntil is when the person's snooze of a conflict ends, given its
// context's Snoozed events, oldest first. It is zero if they have none or its time is up.
func ConflictSnoozedUntil(events []Event, id ConflictID, person string, now time.Time) time.Time {
	var until time.Time
	for _, e := range events {
		if c, ok := e.Change.(Snoozed); ok && c.Conflict == id && e.By.Name == person {
			until = c.Until
		}
	}
	if now.Before(until) {
		return until
	}
	return time.Time{}
}

// Note leaves a note on the handoff, open or closed.
func (c *Chain) Note(h *Handoff, text string) error {
	if text = strings.TrimSpace(text); text == "" {
		return Errorf(CodeUsage, "the note is empty; say what the next person should know")
	}
	if h.Note == nil || h.Note.By.Name != c.By.Name || h.Note.Text != text {
		c.Record(h, Noted{Text: text})
	}
	return nil
}
