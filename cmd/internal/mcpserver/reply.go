package mcpserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/gate"
	"baton/model/lint"
	"baton/model/plain"
)

// reply is every tool's answer. It leaves out the packet, which the caller wrote or reads as a brief.
type reply struct {
	standing
	Repeated bool     `json:"repeated,omitempty"`
	Notices  []string `json:"notices,omitempty"`

	ReadBack     model.Verdicts    `json:"readback,omitempty"`
	Repair       *model.Repair     `json:"repair,omitempty"`
	Escalation   *model.Escalation `json:"escalation,omitempty"`
	Result       *model.Result     `json:"result,omitempty"`
	Findings     lint.Findings     `json:"findings,omitempty"`
	OK           *bool             `json:"ok,omitempty"`
	Gates        gate.Gates        `json:"gates,omitempty"`
	OutsideScope []string          `json:"outside_scope,omitempty"`
	Entry        *model.Entry      `json:"entry,omitempty"`
	Effects      model.Effects     `json:"effects,omitzero"`
	Memory       model.Memories    `json:"memory,omitzero"`
	Handoffs     []listed          `json:"handoffs,omitzero"`
	Brief        string            `json:"brief,omitempty"`
	LeftOut      []string          `json:"left_out,omitempty"`

	Error *shape.Error `json:"error,omitempty"`
	Next  string       `json:"next,omitempty"`
}

type standing struct {
	ID        model.ID    `json:"id,omitzero"`
	State     model.State `json:"state,omitempty"`
	Owner     string      `json:"owner,omitempty"`
	WaitingOn string      `json:"waiting_on,omitempty"`
	Revision  int         `json:"revision,omitempty"`
	Digest    string      `json:"digest,omitempty"`
	Task      string      `json:"task,omitempty"`
}

func standingOf(h model.Handoff) standing {
	return standing{ID: h.ID, State: h.State, Owner: h.Owner.Name, WaitingOn: h.WaitingOn(), Revision: h.Revision, Task: h.Task}
}

// replyTo says how the handoff stands after a call, and what that asks of the caller.
func replyTo(d *desk.Desk, r desk.Receipt, refusal error) (reply, error) {
	if r.ID == 0 {
		return reply{}, refusal
	}
	answer := reply{standing: standingOf(r.Handoff), Repeated: r.Repeated && refusal == nil, Notices: r.Notices, Repair: r.Repair, Escalation: r.Escalation}
	answer.Digest = r.Digest
	if code := model.CodeOf(refusal); code == "" || code == model.CodeTransition {
		answer.Next = next(r.Handoff, d.Actor())
	}
	return answer, refusal
}

// firstOf keeps a list short enough for a model's context, and says how much is missing.
func firstOf[S ~[]T, T any](r *reply, items S, what, how string) S {
	const most = 40
	if len(items) <= most {
		return items
	}
	r.LeftOut = append(r.LeftOut, fmt.Sprintf("%d more %s; %s", len(items)-most, what, how))
	return items[:most]
}

// result carries the same JSON as text and as structured content, since clients show a model only one of them.
func result(r reply, refusal error) (*mcp.CallToolResult, error) {
	if r.Error = shape.ErrorOf(refusal); refusal != nil {
		r.Error.Message = plain.Line(r.Error.Message)
		r.Next = cmp.Or(r.Next, afterRefusal(*r.Error))
	}
	line, err := shape.EncodeLine(r)
	if err != nil {
		return nil, err
	}
	text := strings.TrimSpace(string(line))
	return &mcp.CallToolResult{IsError: refusal != nil, StructuredContent: json.RawMessage(text), Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil
}
