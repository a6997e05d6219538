package packetfile

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"baton/model"
	"baton/model/plain"
)

// Format is a form in which a handoff can be exported.
type Format string

// The export formats.
const (
	FormatMarkdown   Format = "md"
	FormatJSON       Format = "json"
	FormatDecisions  Format = "decisions"
	FormatWorkPacket Format = "work-packet"
	FormatA2A        Format = "a2a"
)

// Formats lists every export format.
func Formats() []Format {
	return []Format{FormatMarkdown, FormatJSON, FormatDecisions, FormatWorkPacket, FormatA2A}
}

// WorkPacket gives the flat contract that a workflow runtime takes. Its eight
// keys are always there, with an empty list for no inputs or constraints and null
// for tools or a schema that were not stated. The packet's other fields follow.
func WorkPacket(p model.Packet) string {
	authority := copyOf(p.Authority)
	rest := p
	rest.Task, rest.Goal, rest.Inputs, rest.Constraints = "", "", nil, nil
	rest.Authority, rest.ExpectedOutputSchema, rest.Postcondition = nil, nil, ""
	return indented(struct {
		TaskID               string          `json:"task_id"`
		Goal                 string          `json:"goal"`
		Inputs               []model.Input   `json:"inputs"`
		Constraints          []string        `json:"constraints"`
		AllowedTools         []string        `json:"allowed_tools"`
		ExpectedOutputSchema json.RawMessage `json:"expected_output_schema"`
		ApprovalRequired     bool            `json:"approval_required"`
		Postcondition        string          `json:"postcondition"`
		DataBoundaries       []string        `json:"data_boundaries,omitzero"`
		ApprovalFor          []string        `json:"approval_for,omitempty"`
		model.Packet
	}{
		p.Task, p.Goal, append([]model.Input{}, p.Inputs...), extend(nil, p.Constraints), authority.AllowedTools, p.ExpectedOutputSchema,
		authority.ApprovalRequired, p.Postcondition, authority.DataBoundaries, authority.ApprovalFor, rest,
	})
}

// A2A gives the handoff as a task of the A2A protocol, version 1.0. Its one
// message holds the packet twice: as Markdown for any agent, and as data.
func A2A(h model.Handoff, p model.Packet) string {
	type part struct {
		Text      string                  `json:"text,omitempty"`
		Data      map[string]model.Packet `json:"data,omitempty"`
		MediaType string                  `json:"mediaType"`
	}
	type message struct {
		MessageID string `json:"messageId"`
		TaskID    string `json:"taskId"`
		ContextID string `json:"contextId"`
		Role      string `json:"role"`
		Parts     []part `json:"parts"`
	}
	type status struct {
		State     string    `json:"state"`
		Timestamp time.Time `json:"timestamp"`
	}
	type metadata struct {
		Handoff  model.ID    `json:"handoff"`
		State    model.State `json:"state"`
		Owner    string      `json:"owner"`
		Revision int         `json:"revision"`
		Digest   string      `json:"digest"`
	}
	return indented(struct {
		ID        string    `json:"id"`
		ContextID string    `json:"contextId"`
		Status    status    `json:"status"`
		History   []message `json:"history"`
		Metadata  metadata  `json:"metadata"`
	}{
		h.Task, h.Context, status{"TASK_STATE_" + a2aState(h), h.Since.UTC()},
		[]message{{fmt.Sprintf("%s-rev-%d", h.ID, h.Revision), h.Task, h.Context, "ROLE_USER", []part{
			{Text: Markdown(p), MediaType: "text/markdown"},
			{Data: map[string]model.Packet{"packet": p}, MediaType: "application/json"},
		}}},
		metadata{h.ID, h.State, h.Owner.Name, h.Revision, h.Digest},
	})
}

func a2aState(h model.Handoff) string {
	switch h.State {
	case model.StateRepair, model.StateEscalated:
		return "INPUT_REQUIRED"
	case model.StateAccepted, model.StateSubmitted:
		return "WORKING"
	case model.StateDone, model.StatePassedOn:
		return "COMPLETED"
	case model.StateFailed:
		return "FAILED"
	case model.StateWithdrawn, model.StateSuperseded:
		return "CANCELED"
	}
	if h.AwaitsApproval() {
		return "AUTH_REQUIRED"
	}
	return "SUBMITTED"
}

// decisionLists are the lists of a decisions file, by the kind of entry that each holds.
var decisionLists = []struct {
	key  string
	kind model.EntryKind
}{
	{"decisions", model.EntryDecision}, {"constraints_applied", model.EntryConstraint},
	{"what_was_not_tried", model.EntryNotTried}, {"dead_ends", model.EntryDeadEnd},
}

// Decisions gives a decisions.json with the live entries of the context's
// ledger and of the packet. All that an existing file holds is kept.
func Decisions(h model.Handoff, p model.Packet, ledger []model.Entry, existing []byte) (string, error) {
	file, known, err := decisionsFile(existing)
	if err != nil {
		return "", err
	}
	*file.slot("task") = value{key: "task", shape: str, text: h.Task}
	*file.slot("completed_at") = value{key: "completed_at", shape: str, text: h.Since.UTC().Format(time.RFC3339)}
	entries := currentEntries(ledger, p)
	for _, list := range decisionLists {
		slot := file.slot(list.key)
		if slot.shape != array && slot.shape != null {
			return "", invalid("line %d: %s is not a list, so nothing can be added to it; mend the file, or write to another", slot.line, list.key)
		}
		slot.shape, slot.raw = array, ""
		for _, e := range entries {
			// A reason joined to its entry may not split again where it was joined, so the text counts too.
			if raw := entryJSON(e); e.Kind == list.kind && !known[e.Fingerprint()] && !known[list.key+string(raw)] {
				known[e.Fingerprint()] = true
				slot.members = append(slot.members, &value{raw: string(raw)})
			}
		}
	}
	return indented(json.RawMessage(file.json())), nil
}

// currentEntries leaves out what the ledger has retired or superseded, even if the packet still says it.
func currentEntries(ledger []model.Entry, p model.Packet) []model.Entry {
	inLedger := map[string]bool{}
	for _, e := range ledger {
		inLedger[e.Fingerprint()] = true
	}
	live := slices.DeleteFunc(slices.Clone(ledger), func(e model.Entry) bool { return !e.Live() })
	return append(live, slices.DeleteFunc(p.Entries(), func(e model.Entry) bool { return inLedger[e.Fingerprint()] })...)
}

func entryJSON(e model.Entry) []byte {
	if e.Kind != model.EntryDecision {
		return encode(plain.Join(" — ", e.Choice, e.Reason), "")
	}
	return encode(struct {
		Choice string `json:"choice"`
		Reason string `json:"reason"`
		Topic  string `json:"topic,omitempty"`
	}{e.Choice, e.Reason, e.Topic}, "")
}

// decisionsFile parses an existing file, and gives the fingerprints of its entries.
func decisionsFile(existing []byte) (*value, map[string]bool, error) {
	known := map[string]bool{}
	text, err := Text(existing)
	if err != nil || strings.TrimSpace(text) == "" {
		return &value{shape: object}, known, err
	}
	file, err := parseJSON(text)
	if err != nil {
		return nil, nil, invalid("the file that is there is broken JSON at %v; mend it, or write to another", err)
	}
	if file.shape != object {
		return nil, nil, invalid("the file that is there is not a decisions file; write to another")
	}
	r := &reader{}
	r.object(file)
	for _, e := range r.Packet.Entries() {
		known[e.Fingerprint()] = true
	}
	for _, list := range decisionLists {
		for _, m := range file.get(list.key).members {
			known[list.key+string(encode(m.text, ""))] = true
		}
	}
	file.raw = ""
	return file, known, nil
}

// slot gives an object's member, adding it if need be.
func (v *value) slot(key string) *value {
	if !v.has(key) {
		v.members, v.index = append(v.members, &value{key: key}), nil
	}
	return v.get(key)
}
