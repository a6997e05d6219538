package desk

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"baton/model"
)

func (c *core) checkActor() error {
	if c.actor.Name == "" {
		return model.Errorf(model.CodeUsage, "Baton does not know who is acting; name yourself with --as NAME or BATON_ACTOR")
	}
	if model.CleanName(c.actor.Name) == model.Anyone {
		return model.Errorf(model.CodeUsage, "%q addresses an offer and cannot own a task; act under a name of your own", model.Anyone)
	}
	return cmp.Or(model.CheckName("actor", c.actor.Name), model.CheckName("run id", c.actor.Run))
}

// write runs one use case as one transaction.
func (c *core) write(ctx context.Context, useCase func(*unit) error) error {
	if err := c.checkActor(); err != nil {
		return err
	}
	var u *unit
	err := c.store.Write(ctx, func(tx Tx) error {
		u = &unit{Tx: tx, Stamp: model.Stamp{By: c.actor, At: c.Now()}}
		if err := useCase(u); err != nil {
			return err
		}
		if err := u.flush(); err != nil {
			return err
		}
		return followDuty(u)
	})
	if err != nil {
		return err
	}
	if c.committed != nil && len(u.events) > 0 {
		c.committed(u.events)
	}
	return u.refusal
}

// commit is write for a use case with a result. A failure gives none, since nothing
// of it was stored; a refusal that is kept on record comes with its result.
func commit[T any](ctx context.Context, c *core, useCase func(*unit) (T, error)) (T, error) {
	var result, none T
	var refusal error
	err := c.write(ctx, func(u *unit) (err error) {
		result, err = useCase(u)
		refusal, u.refusal = u.refusal, nil
		return err
	})
	if err != nil {
		return none, err
	}
	return result, refusal
}

// transition is a use case on one handoff.
type transition func(u *unit, chain *model.Chain, h *model.Handoff) error

// because makes a transition of a step that takes a reason, which it gets with any secret masked.
func because(why string, step func(u *unit, chain *model.Chain, h *model.Handoff, why string) error) transition {
	return func(u *unit, chain *model.Chain, h *model.Handoff) error {
		if err := checkNote("reason", why); err != nil {
			return err
		}
		why := u.mask(why)
		if err := step(u, chain, h, why); err != nil {
			return err
		}
		return noticeUnrecorded(u, h.ID, why)
	}
}

// noticeUnrecorded tells the caller if a call with nothing left to do came with a new reason.
func noticeUnrecorded(u *unit, id model.ID, why string) error {
	why = strings.TrimSpace(why)
	if err := u.flush(); err != nil || len(u.events) > 0 || why == "" {
		return err
	}
	events, err := u.Events(EventFilter{Handoff: id})
	gaveIt := func(e model.Event) bool { return strings.HasSuffix(strings.TrimSpace(e.Change.Describe()), ": "+why) }
	if err == nil && !slices.ContainsFunc(events, gaveIt) {
		u.notice(fmt.Sprintf("this reason was not recorded; to keep it, use `baton shift note %s`", id))
	}
	return err
}

// change runs a transition as one transaction.
func (c *core) change(ctx context.Context, id model.ID, step transition) (Receipt, error) {
	// Reading first keeps a wrong id from creating a store, and gives a refusal its receipt.
	before, err := c.Show(ctx, id)
	if err != nil {
		return Receipt{}, err
	}
	return c.changeFrom(ctx, before, step)
}

// changeFrom is change for a caller that has read the handoff already. The step still gets it afresh.
func (c *core) changeFrom(ctx context.Context, before Record, step transition) (Receipt, error) {
	receipt, err := commit(ctx, c, func(u *unit) (Receipt, error) {
		chain, h, err := u.open(before.ID)
		if err != nil {
			return Receipt{}, err
		}
		if err := step(u, chain, h); err != nil {
			return Receipt{}, err
		}
		return u.receipt(before.ID)
	})
	if receipt.ID == 0 {
		receipt.Record = before
	}
	return receipt, err
}

// read runs a query as one transaction.
func read[T any](ctx context.Context, c *core, query func(Tx) (T, error)) (T, error) {
	var result T
	err := c.store.Read(ctx, func(tx Tx) (err error) {
		result, err = query(tx)
		return err
	})
	return result, err
}
