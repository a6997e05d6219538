package desk

import (
	"context"

	"baton/model"
	"baton/model/gate"
	"baton/model/secret"
)

// Checked is how a handoff and its gates stand after a call. A refused call gives one too.
type Checked struct {
	Receipt
	gate.Report
}

// Check judges the gates. It runs no command of the packet's, and writes only
// when the set of files outside scope, or the postcondition's verdict, is news.
func (s Work) Check(ctx context.Context, id model.ID) (Checked, error) {
	seen, err := s.observe(ctx, id)
	if err != nil {
		return Checked{}, err
	}
	checked, err := read(ctx, s.core, func(tx Tx) (checked Checked, err error) {
		if checked.Record, err = readRecord(tx, id); err == nil {
			checked.Report, err = seen.judge(tx, checked.Handoff)
		}
		return checked, err
	})
	if err != nil || s.actor.Name == "" || !isScopeNews(checked.Handoff, checked.Report) && !checked.PostconditionIsNews(postcondition(checked.Report)) {
		return checked, err
	}
	return s.changeGates(ctx, seen, func(*unit, *model.Chain, *model.Handoff, gate.Report) error { return nil })
}

// FileDiff gives the unified diff of one of a report's files, with secrets masked.
func (s Work) FileDiff(ctx context.Context, id model.ID, change model.FileChange) (string, error) {
	record, err := s.Show(ctx, id)
	if err != nil {
		return "", err
	}
	b := record.Baseline()
	if b == nil || b.OutsideGit {
		return "", model.Errorf(model.CodeNotFound, "%s was not accepted in a git checkout, so it has no diff", id)
	}
	diff, err := s.tree.Diff(ctx, *b, change)
	return secret.Mask(diff), err
}

// observation is what was seen in a handoff's checkout, outside any transaction.
type observation struct {
	of model.Handoff
	gate.Checkout
}

func (c *core) observe(ctx context.Context, id model.ID) (observation, error) {
	var seen observation
	var hasRuns bool
	err := c.store.Read(ctx, func(tx Tx) (err error) {
		if seen.of, err = tx.Handoff(id); err != nil {
			return err
		}
		runs, err := tx.Events(EventFilter{Handoff: id, Types: []model.EventType{model.EventCommandRan}, Last: 1})
		hasRuns = len(runs) > 0
		return err
	})
	if err != nil || seen.of.State == model.StateDone {
		return seen, err
	}
	if seen.Checkout, err = c.readCheckout(ctx, seen.of, hasRuns); err != nil {
		// Work whose checkout cannot be read can still be submitted, sent back or overridden.
		seen.Unreachable = err.Error()
	}
	return seen, ctx.Err()
}

func (c *core) readCheckout(ctx context.Context, h model.Handoff, withState bool) (gate.Checkout, error) {
	var checkout gate.Checkout
	b := h.Baseline()
	if withState {
		state, err := c.tree.State(ctx, b)
		if err != nil {
			return checkout, err
		}
		checkout.State = &state
	}
	// What changes after a handoff has closed is not its receiver's doing.
	if b == nil || b.OutsideGit || !h.State.Open() {
		return checkout, nil
	}
	changes, err := c.tree.Changes(ctx, *b)
	if err == nil {
		checkout.Changes = &changes
	}
	return checkout, err
}

// judge joins the observation with what the store says of the handoff now.
func (seen observation) judge(tx Tx, h model.Handoff) (gate.Report, error) {
	if h.Receiver() != seen.of.Receiver() || (h.Baseline() == nil) != (seen.of.Baseline() == nil) {
		seen.Checkout = gate.Checkout{Unreachable: "the work changed hands just now; check again"}
	}
	e := gate.Evidence{Handoff: h, Checkout: seen.Checkout}
	var err error
	if e.Packet, err = tx.Packet(h.Binding()); err != nil {
		return gate.Report{}, err
	}
	events, err := tx.Events(EventFilter{Handoff: h.ID, Types: model.WorkEventTypes()})
	if err != nil {
		return gate.Report{}, err
	}
	e.Log = model.ReadWorkLog(events)
	if e.Trusts, err = readTrusts(tx); err != nil {
		return gate.Report{}, err
	}
	report := gate.Judge(e)
	if len(report.OutsideScope) == 0 || e.Changes == nil {
		return report, nil
	}
	e.Neighbours, err = neighbours(tx, h)
	return gate.Judge(e), err
}

// gateStep is a use case that depends on how the gates stand.
type gateStep func(u *unit, chain *model.Chain, h *model.Handoff, report gate.Report) error

// withGates looks at the checkout, and then runs the step as one transaction.
func (c *core) withGates(ctx context.Context, id model.ID, step gateStep) (Checked, error) {
	seen, err := c.observe(ctx, id)
	if err != nil {
		return Checked{}, err
	}
	return c.changeGates(ctx, seen, step)
}

func (c *core) changeGates(ctx context.Context, seen observation, step gateStep) (Checked, error) {
	var report gate.Report
	receipt, err := c.change(ctx, seen.of.ID, func(u *unit, chain *model.Chain, h *model.Handoff) error {
		judge := func() (err error) {
			if report, err = seen.judge(u, *h); err == nil {
				noteFindings(chain, h, report)
			}
			return err
		}
		if err := judge(); err != nil {
			return err
		}
		if err := step(u, chain, h, report); err != nil {
			return err
		}
		if err := u.flush(); err != nil {
			return err
		}
		return judge()
	})
	return Checked{receipt, report}, err
}

// noteFindings records what the inbox and later reviews should know of a report.
func noteFindings(chain *model.Chain, h *model.Handoff, report gate.Report) {
	if isScopeNews(*h, report) {
		chain.Record(h, *report.ScopeFinding())
	}
	if status := postcondition(report); h.PostconditionIsNews(status) {
		chain.Record(h, model.PostconditionChecked{Status: status})
	}
}

// isScopeNews reports whether the record should learn what the scope gate saw. While
// the work goes on that is only a breach or its end; of a result, also the count of files.
func isScopeNews(h model.Handoff, report gate.Report) bool {
	found, last := report.ScopeFinding(), h.Work.Scope
	switch {
	case found == nil || !h.State.Open():
		return false
	case last == nil:
		return found.Outside > 0 || h.State == model.StateSubmitted
	}
	return found.Key != last.Key || h.State == model.StateSubmitted && found.Changed != last.Changed
}

// postcondition is how the postcondition's command stands for the tree as it is.
func postcondition(report gate.Report) model.CheckStatus {
	for _, g := range report.Gates {
		if g.Kind == gate.Postcondition && g.Run != nil && !g.Stale {
			return g.Status
		}
	}
	return model.NotRun
}
