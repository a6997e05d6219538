package packetfile

import (
	"encoding/json"
	"fmt"
	"time"

	"baton/model"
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
