package desk

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"baton/model"
	"baton/model/recovery"
	"baton/model/secret"
)

// Progress records how far a step has come. With no status the step is done.
func (s Work) Progress(ctx context.Context, id model.ID, step model.Step) (Receipt, error) {
	step.Text = secret.Mask(strings.TrimSpace(step.Text))
	var err error
	step.Status, err = model.OneOf("status", string(cmp.Or(step.Status, model.StepDone)), model.StepStatuses())
	if err = cmp.Or(err, checkNote("step", step.Text)); err != nil {
		return Receipt{}, err
	}
	if step.Text == "" {
		return Receipt{}, model.Errorf(model.CodeUsage, "the step is empty; say what was done")
	}
	return s.change(ctx, id, func(u *unit, chain *model.Chain, h *model.Handoff) error {
		soFar, err := readSteps(u, *h)
		if err != nil {
			return err
		}
		return chain.Progress(h, soFar, step)
	})
}

// Steps lists the packet's steps together with those reported in its task. All are claims.
func (s Work) Steps(ctx context.Context, id model.ID) (model.Steps, error) {
	return read(ctx, s.core, func(tx Tx) (model.Steps, error) {
		h, err := tx.Handoff(id)
		if err != nil {
			return nil, err
		}
		return readSteps(tx, h)
	})
}

func readSteps(tx Tx, h model.Handoff) (model.Steps, error) {
	p, err := tx.Packet(h.Binding())
	if err != nil {
		return nil, err
	}
	events, err := tx.Events(EventFilter{Task: h.Task, Types: []model.EventType{model.EventProgressed}})
	return model.ReadSteps(h, p, events), err
}

// Resume gathers what a fresh agent needs to take up a task, given by its name or by one of its handoffs. It changes nothing.
func (s Work) Resume(ctx context.Context, task string) (recovery.State, error) {
	h, err := read(ctx, s.core, func(tx Tx) (model.Handoff, error) { return inFlight(tx, task) })
	if err != nil {
		return recovery.State{}, err
	}
	seen, err := s.observe(ctx, h.ID)
	if err != nil {
		return recovery.State{}, err
	}
	state, err := read(ctx, s.core, func(tx Tx) (recovery.State, error) { return gatherTrail(tx, seen) })
	if err != nil {
		return state, err
	}
	if state.Repository, state.Unreachable, err = s.movement(ctx, h); err != nil {
		// What the store knows is worth having without the repository.
		state.Repository, state.Unreachable = nil, err.Error()
	}
	return state, ctx.Err()
}

func inFlight(tx Tx, task string) (model.Handoff, error) {
	if task == "" {
		return model.Handoff{}, model.Errorf(model.CodeUsage, "name the task to resume")
	}
	handoffs, err := tx.Handoffs(Filter{Task: task})
	if err != nil {
		return model.Handoff{}, err
	}
	if len(handoffs) > 0 {
		return recovery.InFlight(handoffs), nil
	}
	id, err := model.ParseID(task)
	if err != nil {
		return model.Handoff{}, model.Errorf(model.CodeNotFound, "there is no task %q; `baton list --all` shows those that exist", task)
	}
	h, err := tx.Handoff(id)
	if err != nil {
		return h, err
	}
	return inFlight(tx, h.Task)
}

func gatherTrail(tx Tx, seen observation) (recovery.State, error) {
	h := seen.of
	p, err := tx.Packet(h.Binding())
	if err != nil {
		return recovery.State{}, err
	}
	report, judgeErr := seen.judge(tx, h)
	steps, stepsErr := readSteps(tx, h)
	ledger, ledgerErr := tx.Entries(EntryFilter{Context: h.Context, LiveOnly: true})
	effects, effectsErr := taskEffects(tx, h.Task)
	memory, memoryErr := readableMemory(tx, h, p)
	trail := recovery.Trail{Steps: steps, Gates: report.Gates, Ledger: ledger, Effects: effects, Memory: memory}
	return recovery.New(h, h.Addressed(p), trail), cmp.Or(judgeErr, stepsErr, ledgerErr, effectsErr, memoryErr)
}

// movement reads the worktree where the work was accepted or, if that is out of reach, says so and reads the actor's.
func (c *core) movement(ctx context.Context, h model.Handoff) (moved *model.Movement, unreachable string, err error) {
	if h.Offer == nil {
		return nil, "", nil
	}
	b, since := h.Baseline(), h.Offer.Commit
	if b != nil {
		since = b.Commit
	}
	if moved, err = c.tree.Movement(ctx, b, since); model.CodeOf(err) == model.CodeNotFound {
		unreachable = err.Error()
		moved, err = c.tree.Movement(ctx, nil, since)
	}
	return moved, unreachable, err
}

// Continue drafts the packet that hands a resumed task to a fresh agent, unless that draft is already there.
func (s Work) Continue(ctx context.Context, state recovery.State, to string) (Receipt, error) {
	if state.State == model.StateDone {
		return Receipt{}, model.Errorf(model.CodeTransition, "task %s is done, so there is nothing to continue; start anew with: baton new --like %s", state.Task, state.Handoff)
	}
	p := state.Continuation(s.actor.Name, to)
	return commit(ctx, s.core, func(u *unit) (Receipt, error) {
		drafts, err := u.Handoffs(Filter{Task: state.Task, States: []model.State{model.StateDraft}})
		if err != nil {
			return Receipt{}, err
		}
		for _, h := range drafts {
			if receipt, err := u.receipt(h.ID); err != nil || saysTheSame(p, receipt.Packet) {
				return receipt, err
			}
		}
		return s.draftReceipt(u, p)
	})
}

// saysTheSame allows for the fields that the stored packet inherited.
func saysTheSame(p, stored model.Packet) bool {
	return !slices.ContainsFunc(model.Fields(), func(f model.Field) bool {
		return p.Has(f) && !slices.Equal(p.Lines(f), stored.Lines(f))
	})
}
