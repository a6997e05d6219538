package desk

import (
	"cmp"
	"context"
	"time"

	"baton/model"
	"baton/model/secret"
	"baton/model/shift"
)

// Note leaves a note on a handoff, for whoever looks at it next.
func (s Handover) Note(ctx context.Context, id model.ID, text string) (Receipt, error) {
	return s.change(ctx, id, func(_ *unit, chain *model.Chain, h *model.Handoff) error {
		if err := checkNote("note", text); err != nil {
			return err
		}
		return chain.Note(h, secret.Mask(text))
	})
}

// Snooze takes a handoff out of what needs the actor, until the time is up or something new happens to it.
func (s Handover) Snooze(ctx context.Context, id model.ID, span time.Duration) (Receipt, error) {
	return s.changeRow(ctx, id, func(chain *model.Chain, h *model.Handoff, row Row) error {
		switch {
		case span <= 0:
			return errNoSpan()
		case !row.Group.asks() && row.Group != Snoozed:
			return model.Errorf(model.CodeTransition, "cannot snooze %s: it is %s, and needs nothing from you", id, h.Status())
		}
		chain.Record(h, model.Snoozed{Until: chain.At.Add(span), Seen: h.Sighting(row.Concerns)})
		return nil
	})
}

func errNoSpan() error {
	return model.Errorf(model.CodeUsage, "a snooze must last longer than zero, such as 2h")
}

// Wake ends the actor's snooze early.
func (s Handover) Wake(ctx context.Context, id model.ID) (Receipt, error) {
	return s.changeRow(ctx, id, func(chain *model.Chain, h *model.Handoff, row Row) error {
		if row.Group == Snoozed {
			chain.Record(h, model.Snoozed{})
		}
		return nil
	})
}

// changeRow is change for a step that depends on how the actor's inbox shows the handoff.
func (c *core) changeRow(ctx context.Context, id model.ID, step func(*model.Chain, *model.Handoff, Row) error) (Receipt, error) {
	return c.change(ctx, id, func(u *unit, chain *model.Chain, h *model.Handoff) error {
		rows, err := c.readRows(u, *h)
		if err != nil {
			return err
		}
		return step(chain, h, rows[0])
	})
}

// SnoozeConflict takes a conflict that no handoff carries out of the actor's queue, until the time is up.
func (s Handover) SnoozeConflict(ctx context.Context, id model.ConflictID, span time.Duration) (shift.Unplaced, error) {
	if span <= 0 {
		return shift.Unplaced{}, errNoSpan()
	}
	return s.snoozeConflict(ctx, id, s.Now().Add(span))
}

// WakeConflict ends the actor's snooze of a conflict early.
func (s Handover) WakeConflict(ctx context.Context, id model.ConflictID) (shift.Unplaced, error) {
	return s.snoozeConflict(ctx, id, time.Time{})
}

func (c *core) snoozeConflict(ctx context.Context, id model.ConflictID, until time.Time) (shift.Unplaced, error) {
	// Reading first keeps a wrong id from creating a store.
	unplaced, err := read(ctx, c, func(tx Tx) (shift.Unplaced, error) { return c.readUnplaced(tx, id) })
	if err != nil || unplaced.SnoozedUntil.Equal(until) {
		return unplaced, err
	}
	unplaced.SnoozedUntil = until
	return unplaced, c.write(ctx, func(u *unit) error {
		_, err := u.record(0, unplaced.Context, model.Snoozed{Conflict: id, Until: until})
		return err
	})
}

func (c *core) readUnplaced(tx Tx, id model.ConflictID) (shift.Unplaced, error) {
	conflict, err := readConflict(tx, id)
	if err != nil {
		return shift.Unplaced{}, err
	}
	candidates, err := openOrLatest(tx, conflict.Context)
	if err = cmp.Or(err, stillOpen(conflict)); err != nil {
		return shift.Unplaced{}, err
	}
	if carrier := shownOn(conflict, candidates); carrier != 0 {
		return shift.Unplaced{}, model.Errorf(model.CodeTransition, "%s is shown on %s; snooze or wake that handoff", id, carrier)
	}
	return c.withSnooze(tx, conflict)
}

func (c *core) withSnooze(tx Tx, conflict model.Conflict) (shift.Unplaced, error) {
	events, err := tx.Events(EventFilter{Context: conflict.Context, Types: []model.EventType{model.EventSnoozed, model.EventWoken}})
	return shift.Unplaced{Conflict: conflict, SnoozedUntil: model.ConflictSnoozedUntil(events, conflict.ID, c.actor.Name, c.Now())}, err
}
