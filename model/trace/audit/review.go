package audit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"baton/model"
	"baton/model/secret"
	"baton/model/trace"
)

// Subject is what is reviewed: a handoff, a stored run, or one boundary of that run.
type Subject struct {
	Handoff model.ID
	Run     trace.ID
	// Boundary is a boundary's key, which outlasts a re-import.
	Boundary string
}

// MarkKind is the stable name of a sort of mark.
type MarkKind string

// The kinds of mark.
const (
	MarkConfirmed  MarkKind = "confirmed"    // Value is the Standing of the answers that were confirmed
	MarkCorrection MarkKind = "correction"   // Value is the question
	MarkNote       MarkKind = "note"         // Value numbers the note
	MarkMode       MarkKind = "failure_mode" // Value is the mode's id, and Text its name
	MarkWeak       MarkKind = "weak_section" // Value is the packet field
	MarkDecisive   MarkKind = "decisive"
)

// Mark is one thing that a reviewer has said of a subject.
type Mark struct {
	Kind    MarkKind `json:"kind"`
	Value   string   `json:"value,omitempty"`
	Verdict Verdict  `json:"verdict,omitempty"`
	Text    string   `json:"text,omitempty"`
	// Lapsed is set on a confirmation whose answers changed when the log was imported again.
	Lapsed bool `json:"lapsed,omitempty"`
	model.Stamp
}

func (m Mark) String() string {
	switch m.Kind {
	case MarkConfirmed:
		return "Confirmed"
	case MarkCorrection:
		return strings.TrimSuffix(fmt.Sprintf("Corrected %s to %s: %s", m.Value, m.Verdict, m.Text), ": ")
	case MarkNote:
		return "Note " + m.Value + ": " + m.Text
	case MarkMode:
		return m.Value + " " + m.Text
	case MarkWeak:
		return "Weak section: " + model.Field(m.Value).Label()
	}
	return "Decisive"
}

// Review is the marks on one subject, oldest first.
type Review []Mark

// Of keeps the marks of one kind.
func (r Review) Of(kind MarkKind) Review {
	return where(r, func(m Mark) bool { return m.Kind == kind })
}

// Has reports whether there is a mark of that kind.
func (r Review) Has(kind MarkKind) bool { return len(r.Of(kind)) > 0 }

// Find gives the mark of that kind and value.
func (r Review) Find(kind MarkKind, value string) (Mark, bool) {
	if i := slices.IndexFunc(r, func(m Mark) bool { return m.Kind == kind && m.Value == value }); i >= 0 {
		return r[i], true
	}
	return Mark{}, false
}

// Correction is a reviewer's own answer to a question. With no verdict it withdraws an earlier one.
type Correction struct {
	Question Question
	Verdict  Verdict
	Why      string
}

// Edit is a change to a review. What is left zero stays as it is.
type Edit struct {
	Subject
	// Confirm is the Standing of the answers that the reviewer saw and agrees with.
	Confirm   string
	Unconfirm bool
	Correct   []Correction
	Note      string
	// DropNote is the number of a note to remove.
	DropNote   int
	Tag, Untag []Mode
	// Weak set to no field clears it.
	Weak     *model.Field
	Decisive *bool
}

// longestNote is the longest note or reason, in bytes.
const longestNote = 64 << 10

// Apply gives the review after an edit, and says what that changed.
func (r Review) Apply(edit Edit, stamp model.Stamp) (Review, []string, error) {
	if len(edit.Note) > longestNote || slices.ContainsFunc(edit.Correct, func(c Correction) bool { return len(c.Why) > longestNote }) {
		return nil, nil, model.Errorf(model.CodeInvalid, "a note may hold at most %d KB; shorten it", longestNote>>10)
	}
	m := marker{Review: slices.Clone(r), stamp: stamp}
	if edit.DropNote != 0 && !m.drop(MarkNote, strconv.Itoa(edit.DropNote)) {
		return nil, nil, model.Errorf(model.CodeNotFound, "there is no note %d; `baton trace review` with no flags lists the notes", edit.DropNote)
	}
	m.note(edit.Note)
	for _, c := range edit.Correct {
		m.set(c.Verdict != "", string(c.Question), Mark{Kind: MarkCorrection, Value: string(c.Question), Verdict: c.Verdict, Text: written(c.Why)})
	}
	for _, mode := range edit.Untag {
		m.drop(MarkMode, mode.ID)
	}
	for _, mode := range edit.Tag {
		m.set(true, mode.ID, Mark{Kind: MarkMode, Value: mode.ID, Text: mode.Name})
	}
	if edit.Weak != nil {
		m.set(*edit.Weak != "", anyValue, Mark{Kind: MarkWeak, Value: string(*edit.Weak)})
	}
	if edit.Decisive != nil {
		m.set(*edit.Decisive, anyValue, Mark{Kind: MarkDecisive})
	}
	if edit.Confirm != "" || edit.Unconfirm {
		m.set(!edit.Unconfirm, anyValue, Mark{Kind: MarkConfirmed, Value: edit.Confirm})
	}
	return m.Review, m.changes, nil
}

func written(text string) string { return secret.Mask(strings.TrimSpace(text)) }

type marker struct {
	Review
	stamp   model.Stamp
	changes []string
}

const anyValue = ""

// set puts a mark in the place of any that it replaces or, if not wanted, removes those.
// Repeating a mark keeps its first author and time.
func (m *marker) set(wanted bool, replaces string, mark Mark) {
	if !wanted {
		m.drop(mark.Kind, replaces)
		return
	}
	if same, ok := m.Find(mark.Kind, mark.Value); ok && !same.Lapsed && same.Verdict == mark.Verdict && same.Text == mark.Text {
		return
	}
	told := len(m.changes) // what is replaced goes unsaid
	m.drop(mark.Kind, replaces)
	mark.Stamp = m.stamp
	m.Review, m.changes = append(m.Review, mark), append(m.changes[:told], mark.String())
}

func (m *marker) drop(kind MarkKind, value string) bool {
	before := len(m.Review)
	m.Review = slices.DeleteFunc(m.Review, func(mark Mark) bool {
		dropped := mark.Kind == kind && (value == anyValue || mark.Value == value)
		if dropped {
			m.changes = append(m.changes, "Removed "+quote(mark.String()))
		}
		return dropped
	})
	return len(m.Review) < before
}

func (m *marker) note(text string) {
	notes, number := m.Of(MarkNote), 0
	if text = written(text); text == "" || slices.ContainsFunc(notes, func(n Mark) bool { return n.Text == text && n.By.Name == m.stamp.By.Name }) {
		return
	}
	if len(notes) > 0 {
		number, _ = strconv.Atoi(notes[len(notes)-1].Value) // written just below
	}
	value := strconv.Itoa(number + 1)
	m.set(true, value, Mark{Kind: MarkNote, Value: value, Text: text})
}
