package mcpserver

import (
	"fmt"

	"baton/cmd/internal/shape"
	"baton/model"
	"baton/model/desk"
	"baton/model/gate"
	"baton/model/lint"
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
		answer.Next = next(r.Handoff, d.Actor().Name)
	}
	return answer, refusal
}

// next words the caller's next step in the tools' own terms.
func next(h model.Handoff, me string) string {
	const wait = `; to wait for that, call inbox with this id and wait_seconds.`
	mine := h.WaitingOn() == me || h.WaitingOn() == model.Anyone && h.Giver() != me
	switch {
	case !h.State.Open():
		return "It is closed; nothing more is needed."
	case h.State == model.StateEscalated:
		return "Stop this work until a supervisor answers" + wait
	case h.WaitingOn() == model.Supervisors:
		return "Do not start: a supervisor must approve first" + wait
	case !mine:
		return "It waits on " + h.WaitingOn() + wait
	}
	switch h.State {
	case model.StateDraft:
		return "Call offer with this id and a receiver in to."
	case model.StateOffered:
		return "Call brief with this id, then accept, or repair if the packet is unclear."
	case model.StateRepair:
		return "Mend what repair.why names: call offer with this id and, in packet, the fields that change."
	case model.StateSubmitted:
		return "Review the result: call check with run_commands, then check with finish, or repair to send it back."
	}
	if h.Repair != nil {
		return "The work was sent back: do what repair.why says, then submit again."
	}
	return "The work is yours. Keep to the packet, record decisions and progress, then check and submit."
}

func afterRefusal(code model.Code) string {
	switch code {
	case model.CodeNotFound:
		return "Call inbox to see the ids that exist, then call again with one."
	case model.CodeForbidden:
		return `If "as" is your right name, this is not yours to do: call escalate to ask a supervisor.`
	case model.CodeFault:
		return "Nothing was changed. Try once more; if it fails again, tell the user."
	case model.CodeGates:
		return "Open the gates that the message names, call repair to send the work back, or escalate."
	case model.CodeResult:
		return "Call submit again with status and, as JSON in output, a value that fits the brief's output schema."
	}
	return "Change what the message names and call again, or call escalate."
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

// Target is part of the arguments of every tool that acts on one handoff.
type Target struct {
	ID model.ID `json:"id" jsonschema:"The handoff, such as H-12."`
}
