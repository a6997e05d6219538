package desk

import (
	"cmp"
	"context"
	"fmt"

	"baton/model"
	"baton/model/plain"
)

// Repair asks the giver to mend an offer, or sends submitted work back to its holder.
func (s Handover) Repair(ctx context.Context, id model.ID, request model.RepairRequest) (Receipt, error) {
	return s.change(ctx, id, because(request.Why, func(_ *unit, chain *model.Chain, h *model.Handoff, why string) error {
		return chain.AskRepair(h, model.RepairRequest{Why: why, Fields: request.Fields})
	}))
}

// Escalate stops the handoff until a supervisor answers. An empty addressee means any of them.
func (s Handover) Escalate(ctx context.Context, id model.ID, to, why string) (Receipt, error) {
	return s.change(ctx, id, because(why, func(u *unit, chain *model.Chain, h *model.Handoff, why string) error {
		if err := chain.Escalate(h, to, why); err != nil {
			return err
		}
		return redirect(u, id)
	}))
}

// Ruling is a supervisor's word on a handoff.
type Ruling struct {
	Why string
	// Override sets aside the rule that would refuse the ruling; Why is then required.
	Override bool
}

// overrideReason is empty for a ruling that is no override. One with no reason stays blank, to be refused as such.
func (r Ruling) overrideReason() string {
	if !r.Override {
		return ""
	}
	return cmp.Or(r.Why, " ")
}

// Resolve answers an escalation. The answer joins the ledger, so that it reaches every later receiver.
func (s Handover) Resolve(ctx context.Context, id model.ID, r Ruling) (Receipt, error) {
	const longestQuestion = 300
	return s.change(ctx, id, because(r.Why, func(u *unit, chain *model.Chain, h *model.Handoff, why string) error {
		r.Why = why
		asked := h.State == model.StateEscalated
		if err := chain.Resolve(h, r.Why, r.overrideReason()); err != nil || !asked {
			return err
		}
		_, err := enter(u, model.Entry{
			Context: h.Context, Handoff: id, Kind: model.EntryDecision, Author: u.By.Name, Choice: r.Why,
			Reason: h.Escalation.By.Name + " escalated: " + plain.Clip(h.Escalation.Why, longestQuestion),
		})
		return err
	}))
}

// Withdraw takes a handoff back. If it had been accepted, ownership returns to its giver.
func (s Handover) Withdraw(ctx context.Context, id model.ID, why string) (Receipt, error) {
	return s.change(ctx, id, because(why, func(_ *unit, chain *model.Chain, h *model.Handoff, why string) error {
		return chain.Withdraw(h, why)
	}))
}

// Fail closes a handoff as failed. weak is the section of its packet that let it down, if one did.
func (s Handover) Fail(ctx context.Context, id model.ID, weak model.Field, why string) (Receipt, error) {
	return s.change(ctx, id, because(why, func(u *unit, chain *model.Chain, h *model.Handoff, why string) error {
		if h.State == model.StateFailed && weak != "" && weak != h.Ending.Weak {
			u.notice(fmt.Sprintf("this weak section was not recorded; name it with `baton trace review %s --weak %s`", id, weak))
		}
		return chain.Fail(h, weak, why)
	}))
}
