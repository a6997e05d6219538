package desk

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/text/unicode/norm"

	"baton/model"
	"baton/model/secret"
)

// EffectReceipt is how an effect stands after a call. A refused duplicate gives the first attempt.
type EffectReceipt struct {
	model.Effect
	Repeated bool `json:"repeated,omitempty"`
}

// Effects lists the effects of a handoff's whole task.
func (s Work) Effects(ctx context.Context, id model.ID) (model.Effects, error) {
	return read(ctx, s.core, func(tx Tx) (model.Effects, error) {
		h, err := tx.Handoff(id)
		if err != nil {
			return nil, err
		}
		return taskEffects(tx, h.Task)
	})
}

// EffectsInDoubt lists the effects of every task that await a supervisor.
func (s Work) EffectsInDoubt(ctx context.Context) (model.Effects, error) {
	return read(ctx, s.core, func(tx Tx) (model.Effects, error) {
		handoffs, err := tx.Handoffs(Filter{Unsettled: true})
		if err != nil {
			return nil, err
		}
		inDoubt, seen := model.Effects{}, map[string]bool{}
		for _, h := range handoffs {
			if seen[h.Task] {
				continue
			}
			effects, err := taskEffects(tx, h.Task)
			if err != nil {
				return nil, err
			}
			inDoubt, seen[h.Task] = append(inDoubt, effects.With(model.EffectInDoubt)...), true
		}
		return inDoubt, nil
	})
}

func taskEffects(tx Tx, task string) (model.Effects, error) {
	events, err := tx.Events(EventFilter{Task: task, Types: model.EffectEventTypes()})
	return model.ReadEffects(events), err
}

// BeginEffect claims a key for the whole task. Only if it succeeds may the caller act.
func (s Work) BeginEffect(ctx context.Context, id model.ID, key, what string) (EffectReceipt, error) {
	return s.changeEffect(ctx, id, key, what, func(u *unit, chain *model.Chain, h *model.Handoff, effects model.Effects, key string) error {
		return u.refuseOn(model.CodeConflict, chain.BeginEffect(h, effects, model.EffectBegun{Key: key, What: secret.Mask(what)}))
	})
}

// EndEffect records the word of whoever began an effect that it happened, or that it did not.
func (s Work) EndEffect(ctx context.Context, id model.ID, key string, happened bool, note string) (EffectReceipt, error) {
	return s.endEffect(ctx, id, model.EffectEnded{Key: key, Status: effectStatus(happened), Note: note})
}

// SettleEffect records a supervisor's finding on an effect. One that did not happen may begin again.
func (s Work) SettleEffect(ctx context.Context, id model.ID, key string, happened bool, why string) (EffectReceipt, error) {
	return s.endEffect(ctx, id, model.EffectEnded{Key: key, Status: effectStatus(happened), Note: why, Settled: true})
}

// RunEffect begins an effect, acts, and ends it. act gives the action's exit
// status, or an error if the action never started. Any status but 0 leaves the effect in doubt.
func (s Work) RunEffect(ctx context.Context, id model.ID, key, what string, act func() (exit int, err error)) (EffectReceipt, error) {
	if receipt, err := s.BeginEffect(ctx, id, key, what); err != nil {
		return receipt, err
	}
	exit, actErr := act()
	ended := model.EffectEnded{Key: key, Status: model.EffectDone, Exit: &exit}
	if actErr != nil {
		ended = model.EffectEnded{Key: key, Status: model.EffectNotDone, Note: actErr.Error()}
	} else if exit != 0 {
		ended.Status = model.EffectInDoubt
	}
	receipt, err := s.endEffect(context.WithoutCancel(ctx), id, ended)
	if err == nil && receipt.Status == model.EffectInDoubt {
		err = model.Errorf(model.CodeEffect, "the command exited %d and may have acted, so the effect %s is in doubt; a supervisor must run: baton effect settle", exit, receipt.Key)
	}
	return receipt, cmp.Or(actErr, err)
}

func effectStatus(happened bool) model.EffectStatus {
	if happened {
		return model.EffectDone
	}
	return model.EffectNotDone
}

func (c *core) endEffect(ctx context.Context, id model.ID, ended model.EffectEnded) (EffectReceipt, error) {
	return c.changeEffect(ctx, id, ended.Key, ended.Note, func(u *unit, _ *model.Chain, h *model.Handoff, effects model.Effects, key string) error {
		effect, found := effects.Find(key)
		if !found {
			return model.Errorf(model.CodeNotFound, "no effect %s was begun in task %s; `baton effect list %s` shows those that were", key, h.Task, id)
		}
		chain, beginner, err := u.open(effect.Handoff)
		if err != nil {
			return err
		}
		ended.Key, ended.Note = key, secret.Mask(ended.Note)
		return chain.EndEffect(beginner, effect, ended)
	})
}

type effectStep func(u *unit, chain *model.Chain, h *model.Handoff, effects model.Effects, key string) error

func (c *core) changeEffect(ctx context.Context, id model.ID, key, note string, step effectStep) (EffectReceipt, error) {
	key, err := cleanKey(key)
	if err = cmp.Or(err, checkNote("note", note)); err != nil {
		return EffectReceipt{}, err
	}
	var effect model.Effect
	receipt, err := c.change(ctx, id, func(u *unit, chain *model.Chain, h *model.Handoff) error {
		effects, err := taskEffects(u, h.Task)
		if err != nil {
			return err
		}
		if err := step(u, chain, h, effects, key); err != nil {
			return err
		}
		if err := u.flush(); err != nil {
			return err
		}
		effects, err = taskEffects(u, h.Task)
		effect, _ = effects.Find(key)
		return err
	})
	return EffectReceipt{Effect: effect, Repeated: receipt.Repeated}, err
}

// cleanKey gives two spellings of one effect's or memory's key the same form.
func cleanKey(key string) (string, error) {
	switch key = norm.NFC.String(strings.TrimSpace(key)); {
	case key == "":
		return "", model.Errorf(model.CodeUsage, "the key is empty; give a short name, such as refund-order-42")
	case len(secret.Find(key)) > 0:
		return "", model.Errorf(model.CodeInvalid, "the key holds a secret, and keys are kept for good; use a plain name")
	}
	return key, model.CheckName("key", key)
}
