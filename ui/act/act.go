// Package act holds the actions on a handoff, which work from any pane. Each
// asks for what it needs and calls the desk; the rules are the desk's.
package act

import (
	"context"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/ui/keys"
	"baton/ui/pane"
)

// Actions acts at one desk.
type Actions struct{ desk *desk.Desk }

// New makes the actions.
func New(d *desk.Desk) Actions { return Actions{d} }

// Can says why the action is not possible on the handoff now, or is nil.
func (a Actions) Can(action keys.Action, row desk.Row) error {
	me := a.desk.Actor()
	switch action {
	case keys.CopyBrief, keys.CopyChat:
		return nil
	case keys.Accept:
		if row.State == model.StateAccepted {
			return fmt.Errorf("cannot accept: %s already holds %s", row.Receiver(), row.ID)
		}
		// Anybody may pass on the receiver's read-back.
		return row.Allows(model.ActionAccept, me.Relaying(row.To))
	case keys.Paste:
		if row.State != model.StateOffered && row.State != model.StateAccepted {
			return fmt.Errorf("cannot take a reply: %s is %s, and only offered or accepted work awaits one", row.ID, row.State.Phrase())
		}
		return nil
	case keys.Approve:
		if row.State == model.StateOffered && !row.AwaitsApproval() && !row.AwaitsVouching() {
			return fmt.Errorf("cannot approve: nothing on %s awaits approval; it waits for %s to read it back", row.ID, row.To)
		}
	}
	// The remaining keys are named after the model's actions.
	return row.Allows(model.Action(action), me)
}

// Suits reports whether a possible action is a likely next step, and so belongs in the footer.
func (a Actions) Suits(action keys.Action, row desk.Row) bool {
	switch action {
	case keys.Offer:
		return row.State != model.StateOffered
	case keys.CopyBrief:
		return !row.IsShift() && (row.State == model.StateOffered || row.State == model.StateAccepted)
	case keys.Accept, keys.Paste, keys.Escalate:
		return !row.IsShift() // a shift is taken with one key, in its own view
	}
	return true
}

// Do starts a possible action.
func (a Actions) Do(action keys.Action, row desk.Row) tea.Cmd {
	h := row.Handoff
	switch action {
	case keys.Offer:
		return a.offer(h)
	case keys.Reassign:
		return a.reassign(h)
	case keys.Accept:
		return a.accept(h)
	case keys.Paste:
		return a.Paste(row, "")
	case keys.Approve:
		return a.approve(h)
	case keys.Repair:
		return a.repair(h)
	case keys.Escalate:
		return a.escalate(h)
	case keys.Resolve:
		return a.resolve(h)
	case keys.Override:
		return a.override(h)
	case keys.Done:
		return a.finish(h)
	case keys.Withdraw:
		return a.withdraw(h)
	case keys.Fail:
		return a.fail(h)
	}
	return a.copyBrief(h, action == keys.CopyChat)
}

// commit makes a change and says how the handoff then stands.
func commit(did string, change func(context.Context) (desk.Receipt, error)) tea.Cmd {
	return pane.Run(change, func(receipt desk.Receipt) tea.Cmd { return report(did, receipt) })
}

func report(did string, receipt desk.Receipt) tea.Cmd {
	text := fmt.Sprintf("%s %s; %s owns the task", did, receipt.ID, receipt.Owner.Name)
	if next := receipt.WaitingOn(); next != "" && next != receipt.Owner.Name {
		text += ", and it waits on " + next
	}
	if receipt.Repeated {
		text = fmt.Sprintf("Nothing to do: %s is already %s", receipt.ID, receipt.Status())
	}
	say := pane.Notify(text)
	if len(receipt.Notices) > 0 {
		say = pane.Warn(text + ". Note: " + strings.Join(receipt.Notices, "; "))
	}
	return tea.Batch(say, func() tea.Msg { return pane.Acted{Handoff: receipt.ID} })
}

// withPacket is pane.Fetch for the revision that the user has in view.
func (a Actions) withPacket(h model.Handoff, then func(model.Packet) tea.Cmd) tea.Cmd {
	return pane.Fetch(func(ctx context.Context) (model.Packet, error) { return a.desk.PacketAt(ctx, h.Latest()) }, then)
}
