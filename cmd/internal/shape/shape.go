// Package shape holds the JSON that the doors share. Its keys are promised to
// scripts and agents: add to them, but never rename or remove one.
package shape

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"
	"unicode/utf16"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

// Error is why a call was refused or failed.
type Error struct {
	Code    model.Code `json:"code"`
	Message string     `json:"message"`
}

// ErrorOf is nil for a nil error.
func ErrorOf(err error) *Error {
	if err == nil {
		return nil
	}
	return &Error{Code: model.CodeOf(err), Message: err.Error()}
}

// Handoff is how one handoff stands.
type Handoff struct {
	ID        model.ID    `json:"id"`
	State     model.State `json:"state"`
	Owner     string      `json:"owner"`
	OwnerRun  string      `json:"owner_run,omitempty"`
	WaitingOn string      `json:"waiting_on"`
	Revision  int         `json:"revision"`
	Digest    string      `json:"digest"`
	// Packet has its artifacts at their pinned versions.
	Packet model.Packet `json:"packet"`

	Previous         model.ID          `json:"previous,omitzero"`
	Source           string            `json:"source,omitempty"`
	Since            time.Time         `json:"since"`
	Commit           string            `json:"commit,omitempty"`
	AcceptedRevision int               `json:"accepted_revision,omitempty"`
	AwaitsApproval   bool              `json:"awaits_approval,omitempty"`
	ReadBack         model.Verdicts    `json:"readback,omitempty"`
	Repair           *model.Repair     `json:"repair,omitempty"`
	Escalation       *model.Escalation `json:"escalation,omitempty"`
	Overrides        []model.Override  `json:"overrides,omitempty"`
	Ending           *model.Ending     `json:"ending,omitempty"`
	Purged           bool              `json:"purged,omitempty"`

	Group    desk.Group      `json:"group,omitempty"`
	Concerns []model.Concern `json:"concerns,omitempty"`
	Match    string          `json:"match,omitempty"`

	Repeated bool     `json:"repeated,omitempty"`
	Notices  []string `json:"notices,omitempty"`
	Error    *Error   `json:"error,omitempty"`
}

// Of gives a record's shape.
func Of(r desk.Record) Handoff {
	h := Handoff{
		ID: r.ID, State: r.State, Owner: r.Owner.Name, OwnerRun: r.Owner.Run, WaitingOn: r.WaitingOn(),
		Revision: r.Revision, Digest: r.Digest, Packet: r.Pinned(r.Packet),
		Previous: r.Previous, Source: r.Source, Since: r.Since, AwaitsApproval: r.AwaitsApproval(),
		Repair: r.Repair, Escalation: r.Escalation, Overrides: r.Overrides, Ending: r.Ending, Purged: r.Purged,
	}
	if r.Offer != nil {
		h.Commit = r.Offer.Commit
	}
	if r.Answer != nil {
		h.ReadBack = r.Answer.Verdicts
	}
	if r.Acceptance != nil {
		h.AcceptedRevision = r.Acceptance.Revision
	}
	return h
}

// OfReceipt gives the shape of a call's outcome; refusal may be nil.
func OfReceipt(r desk.Receipt, refusal error) Handoff {
	h := Of(r.Record)
	h.Repeated, h.Notices, h.Error = r.Repeated && refusal == nil, r.Notices, ErrorOf(refusal)
	return h
}

// Event is one line of the record.
type Event struct {
	Seq       int64           `json:"seq"`
	At        time.Time       `json:"at"`
	Type      model.EventType `json:"type"`
	Actor     string          `json:"actor"`
	Run       string          `json:"run,omitempty"`
	Door      model.Door      `json:"door"`
	RelayedBy string          `json:"relayed_by,omitempty"`
	Handoff   model.ID        `json:"handoff,omitzero"`
	Task      string          `json:"task,omitempty"`
	Context   string          `json:"context,omitempty"`
	Summary   string          `json:"summary"`
	Detail    model.Change    `json:"detail"`
	Purged    bool            `json:"purged,omitempty"`
}

// OfEvent gives an event's shape.
func OfEvent(e model.Event) Event {
	return Event{
		Seq: e.Seq, At: e.At, Type: e.Change.Type(), Actor: e.By.Name, Run: e.By.Run, Door: e.By.Door, RelayedBy: e.By.RelayedBy,
		Handoff: e.Handoff, Task: e.Task, Context: e.Context, Summary: e.Change.Describe(), Detail: e.Change, Purged: e.Purged,
	}
}

// Encode gives indented JSON that is safe on a terminal: encoding/json leaves
// C1 and bidirectional controls as they are, so they are escaped here.
func Encode[T any](value T) ([]byte, error) { return encode(value, "  ") }

// EncodeLine is Encode on one line.
func EncodeLine[T any](value T) ([]byte, error) { return encode(value, "") }

func encode[T any](value T, indent string) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil || !bytes.ContainsFunc(encoded.Bytes(), plain.Unsafe) {
		return encoded.Bytes(), err
	}
	var safe bytes.Buffer
	for _, r := range encoded.String() {
		if !plain.Unsafe(r) {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.Encode([]rune{r}) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	return safe.Bytes(), nil
}
