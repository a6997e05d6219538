package mcpserver

import (
	"strings"

	"baton/cmd/internal/shape"
	"baton/model"
)

// isFor reports whether the next move is the caller's.
func isFor(h model.Handoff, me model.Actor) bool {
	return h.WaitingOn() == me.Name || h.WaitingOn() == model.Anyone && h.Giver() != me.Name
}

// next words the caller's next step in the tools' own terms.
func next(h model.Handoff, me model.Actor) string {
	const wait = `; to wait for that, call inbox with this id and wait_seconds.`
	switch {
	case !h.State.Open():
		return "It is closed; nothing more is needed."
	case h.State == model.StateEscalated:
		return "Stop this work until a supervisor answers" + wait
	case h.WaitingOn() == model.Supervisors:
		return "Do not start: a supervisor must approve first" + wait
	case h.State == model.StateDraft && h.Allows(model.ActionOffer, me) != nil:
		return "It is a draft that only " + h.Owner.Name + " or a supervisor can offer; tell the user" + wait
	case h.State == model.StateDraft:
		return "Call offer with this id and a receiver in to."
	case !isFor(h, me):
		return "It waits on " + h.WaitingOn() + wait
	}
	switch h.State {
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

func afterRefusal(refusal shape.Error) string {
	switch refusal.Code {
	case model.CodeNotFound:
		return "Call again with one that exists: inbox lists handoffs and their tasks, effect with list its keys, and memory with read its keys."
	case model.CodeForbidden:
		return `If "as" is your right name, this is not yours to do: call escalate to ask a supervisor.`
	case model.CodeFault:
		return "Nothing was changed. Try once more; if it fails again, tell the user."
	case model.CodeGates:
		return "Open the gates that the message names, call repair to send the work back, or escalate."
	case model.CodeResult:
		return "Call submit again with a status and, if the brief has an output schema, a JSON value that fits it in output."
	}
	if strings.Contains(refusal.Message, " --") { // the desk words its messages for the command line
		return "Where the message names a --flag, call again with the argument of that name, or call escalate."
	}
	return "Change what the message names and call again, or call escalate."
}
