package model

import (
	"fmt"
	"slices"
	"strings"
)

// Action is something that can be done to a handoff.
type Action string

// The actions.
const (
	ActionEdit     Action = "edit"
	ActionOffer    Action = "offer"
	ActionAccept   Action = "accept"
	ActionApprove  Action = "approve"
	ActionRepair   Action = "repair"
	ActionEscalate Action = "escalate"
	ActionResolve  Action = "resolve"
	ActionReassign Action = "reassign"
	ActionOverride Action = "override"
	ActionWithdraw Action = "withdraw"
	ActionSubmit   Action = "submit"
	ActionDone     Action = "done"
	ActionFail     Action = "fail"
)

// Allows says why the actor cannot take the action now, or is nil if they can.
func (h Handoff) Allows(action Action, by Actor) error {
	if !slices.Contains(action.states(), h.State) {
		return Errorf(CodeTransition, "cannot %s: %s is %s; %s", action.verb(), h.ID, h.State.Phrase(), h.wayOut())
	}
	if allowed, who := h.entitled(action, by); !allowed {
		return Errorf(CodeForbidden, "cannot %s %s as %s: only %s may", action.verb(), h.ID, by.asOwner(), who)
	}
	return nil
}

func (a Action) verb() string {
	if a == ActionDone {
		return "finish"
	}
	return string(a)
}

func (a Action) states() []State {
	switch a {
	case ActionOffer:
		return []State{StateDraft, StateRepair, StateOffered}
	case ActionAccept:
		return []State{StateOffered, StateAccepted}
	case ActionApprove:
		return []State{StateOffered}
	case ActionRepair:
		return []State{StateOffered, StateSubmitted}
	case ActionEscalate:
		return []State{StateOffered, StateRepair, StateAccepted, StateSubmitted}
	case ActionResolve:
		return []State{StateEscalated}
	case ActionReassign:
		return []State{StateOffered, StateRepair, StateAccepted, StateSubmitted, StateEscalated}
	case ActionOverride:
		return []State{StateOffered, StateRepair, StateSubmitted}
	case ActionSubmit:
		return []State{StateAccepted}
	case ActionDone:
		return []State{StateSubmitted}
	}
	return OpenStates()
}

// entitled says whether the actor may take the action, and who may.
func (h Handoff) entitled(action Action, by Actor) (bool, string) {
	giver := by.Name == h.Giver()
	orSupervisor := func(allowed bool, who string) (bool, string) {
		return allowed || by.Supervisor, who + " or a supervisor"
	}
	switch action {
	case ActionEdit:
		return orSupervisor(giver || h.State == StateDraft, "its giver, "+h.Giver()+",")
	case ActionOffer:
		return orSupervisor(by.Name == h.Owner.Name || giver && h.Acceptance != nil, "the task's owner, "+h.Owner.Name+",")
	case ActionAccept:
		return by.Name == h.To || h.To == Anyone, "its receiver, " + h.To + ","
	case ActionRepair, ActionDone:
		if h.State == StateOffered {
			return orSupervisor(h.addressee() == by.Name || h.addressee() == Anyone, "its receiver, "+h.addressee()+",")
		}
		tookOver := by.Name == h.Owner.Name && by.Name != h.Receiver()
		return orSupervisor(by.Name == h.Reviewer() || tookOver, h.reviewerPhrase())
	case ActionWithdraw:
		return orSupervisor(giver || h.State == StateDraft && by.Name == h.Created.By.Name, "its giver, "+h.Giver()+",")
	case ActionSubmit:
		return h.Acceptance.Holder.Is(by), "its holder, " + h.Acceptance.Holder.String() + ","
	case ActionFail:
		return orSupervisor(giver || h.Acceptance != nil && h.Acceptance.Holder.Is(by), "its giver, its holder")
	case ActionEscalate:
		return true, ""
	}
	return by.Supervisor, "a supervisor"
}

func (h Handoff) reviewerPhrase() string {
	if h.Reviewer() != h.Giver() {
		return h.Reviewer() + ", who gave " + h.Giver() + " the task,"
	}
	return "its giver, " + h.Giver() + ","
}

// wayOut says what can happen next in the present state.
func (h Handoff) wayOut() string {
	switch h.State {
	case StateDraft:
		return "offer it first"
	case StateOffered:
		if h.answerWaits() {
			return "it waits for a supervisor to approve it"
		}
		return fmt.Sprintf("it waits for %s to accept rev %d", h.addressee(), h.Revision)
	case StateRepair:
		return h.Giver() + " must edit it or offer it again"
	case StateAccepted:
		return h.WaitingOn() + " holds it, and can submit a result or escalate"
	case StateSubmitted:
		return "finish it with done, or send it back with repair"
	case StateEscalated:
		return "a supervisor must resolve it first"
	}
	if h.Ending != nil && h.Ending.Next != 0 {
		return "go on with " + h.Ending.Next.String()
	}
	return "start a new one with: baton new --like " + h.ID.String()
}

func needReason(action Action, why string) error {
	if strings.TrimSpace(why) == "" {
		return Errorf(CodeUsage, "cannot %s without a reason; say why", action.verb())
	}
	return nil
}
