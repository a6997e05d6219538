package desk

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"baton/model"
	"baton/model/gate"
	"baton/model/secret"
)

// ReadResult reads what a receiver sent, in the light of the output that the handoff asks for.
func (s Work) ReadResult(ctx context.Context, id model.ID, text string) (model.Result, error) {
	p, err := read(ctx, s.core, func(tx Tx) (model.Packet, error) {
		h, err := tx.Handoff(id)
		if err != nil {
			return model.Packet{}, err
		}
		return tx.Packet(h.Binding())
	})
	if err != nil {
		return model.Result{}, err
	}
	return gate.ReadResult(text, p.ExpectedOutputSchema)
}

// Submit hands in the holder's result, and reports the gates. A gate that has failed does not stop it.
func (s Work) Submit(ctx context.Context, id model.ID, result model.Result) (Checked, error) {
	return s.withGates(ctx, id, func(u *unit, chain *model.Chain, h *model.Handoff, _ gate.Report) error {
		p, err := u.Packet(h.Binding())
		if err != nil {
			return err
		}
		fitted, refused, err := gate.Fit(p.ExpectedOutputSchema, result)
		if err != nil {
			return err
		}
		if refused == nil {
			return chain.Submit(h, masked(fitted))
		}
		if err := h.Allows(model.ActionSubmit, u.By); err != nil {
			return err
		}
		refused.Result, refused.Why = masked(refused.Result), secret.Mask(refused.Why)
		chain.Record(h, *refused)
		return u.refuse(model.Errorf(model.CodeResult, "%s; send the output as JSON that fits it, or report a failure", refused.Why))
	})
}

func masked(r model.Result) model.Result {
	r.Summary = secret.Mask(r.Summary)
	if r.Output != nil {
		// Encoding gives the form in which it comes back from the store, so that a repeat is seen as one.
		r.Output, _ = json.Marshal(json.RawMessage(secret.Mask(string(r.Output))))
	}
	for i, check := range r.Checks {
		r.Checks[i].Text, r.Checks[i].Command = secret.Mask(check.Text), secret.Mask(check.Command)
	}
	return r
}

// Done finishes submitted work if every gate is open, or by a supervisor's override.
// Unless the packet is governed, it confirms the gates that have no command.
func (s Work) Done(ctx context.Context, id model.ID, r Ruling) (Checked, error) {
	return s.ruleOnGates(ctx, id, r.Why, func(u *unit, chain *model.Chain, h *model.Handoff, report gate.Report) error {
		for _, concern := range h.UnsettledConcerns() {
			u.notice(fmt.Sprintf("it still has %s: %s", concern.Label, concern.Detail))
		}
		r.Why = u.mask(r.Why)
		if h.State == model.StateDone {
			if err := noticeUnrecorded(u, id, r.Why); err != nil {
				return err
			}
		}
		return u.refuseOn(model.CodeGates, chain.Done(h, report.Review(id), r.Why, r.overrideReason()))
	})
}

// SendBack returns submitted work to its holder. The reason is why, if given, and the failed gates.
func (s Work) SendBack(ctx context.Context, id model.ID, why string) (Checked, error) {
	reason := secret.Mask(strings.TrimSpace(why))
	return s.ruleOnGates(ctx, id, why, func(_ *unit, chain *model.Chain, h *model.Handoff, report gate.Report) error {
		switch failed := report.Gates.Failed(); {
		case h.State == model.StateAccepted && h.Repair != nil && h.Repair.By.Name == chain.By.Name && strings.HasPrefix(h.Repair.Why, reason):
			return nil
		case h.State != model.StateSubmitted:
			return model.Errorf(model.CodeTransition, "cannot send %s back: it is %s, and only submitted work can be", id, h.State.Phrase())
		case len(failed) > 0:
			return chain.AskRepair(h, model.RepairRequest{Why: strings.TrimSpace(reason + "\nFailed gates: " + failed.Explain())})
		case reason == "":
			return model.Errorf(model.CodeUsage, "no gate of %s has failed, so say why it goes back", id)
		}
		return chain.AskRepair(h, model.RepairRequest{Why: reason})
	})
}

// Tick confirms a gate that has no command or, with undo, takes that back.
func (s Work) Tick(ctx context.Context, id model.ID, gateID string, undo bool) (Checked, error) {
	return s.withGates(ctx, id, func(_ *unit, chain *model.Chain, h *model.Handoff, report gate.Report) error {
		g, err := report.Gates.Find(gateID)
		if err != nil {
			return err
		}
		if !g.Manual {
			return model.Errorf(model.CodeTransition, "the gate %s opens on what Baton observes, not on a tick; a supervisor can override it with a reason", g.ID)
		}
		return chain.Tick(h, gate.Gates{g}.Ticking(undo))
	})
}

// OverrideGate lets one gate through as it now stands. The override lapses when what the gate shows changes.
func (s Work) OverrideGate(ctx context.Context, id model.ID, gateID, why string) (Checked, error) {
	return s.ruleOnGates(ctx, id, why, func(_ *unit, chain *model.Chain, h *model.Handoff, report gate.Report) error {
		g, err := report.Gates.Find(gateID)
		if err != nil || g.Open() {
			return err
		}
		return chain.OverrideGate(h, g.Overriding(secret.Mask(why)))
	})
}

// ruleOnGates is withGates for a step that records a reason.
func (c *core) ruleOnGates(ctx context.Context, id model.ID, why string, step gateStep) (Checked, error) {
	if err := checkNote("reason", why); err != nil {
		return Checked{}, err
	}
	return c.withGates(ctx, id, step)
}
