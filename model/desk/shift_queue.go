package desk

import (
	"context"
	"time"

	"baton/model"
	"baton/model/secret"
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
			return model.Errorf(model.CodeUsage, "a snooze must last longer than zero, such as 2h")
		case !row.Group.asks() && row.Group != Snoozed:
			return model.Errorf(model.CodeTransition, "cannot snooze %s: it is %s, and needs nothing from you", id, h.Status())
		}
		chain.Record(h, model.Snoozed{Until: chain.At.Add(span), Seen: h.Sighting(row.Concerns)})
		return nil
	})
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
