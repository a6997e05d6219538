package desk

import (
	"context"
	"errors"
	"slices"

	"baton/model"
	"baton/model/trace"
	"baton/model/trace/audit"
)

type reviewTx interface {
	// Reviews gives the reviews of a run and its boundaries or, under the empty key, of a handoff.
	Reviews(run trace.ID, handoff model.ID) (audit.Reviews, error)
	PutReview(audit.Subject, audit.Review) error
	// ConfirmedBoundaries counts by run the confirmations that have not lapsed.
	ConfirmedBoundaries() (map[trace.ID]int, error)
}

// AuditHandoff answers the seven questions from the store's record of a handoff, under its review.
func (s Review) AuditHandoff(ctx context.Context, id model.ID) (*audit.Handoff, error) {
	return read(ctx, s.core, func(tx Tx) (*audit.Handoff, error) {
		record, err := auditRecord(tx, id)
		if err != nil {
			return nil, err
		}
		reviews, err := tx.Reviews(0, id)
		audited := audit.OfHandoff(record, s.config)
		audited.Sheet = audited.With(reviews[""])
		return audited, err
	})
}

func auditRecord(tx Tx, id model.ID) (r audit.Record, err error) {
	if r.Handoff, err = tx.Handoff(id); err != nil {
		return r, err
	}
	if r.Packet, err = tx.Packet(r.Binding()); err != nil {
		return r, err
	}
	if r.Previous != 0 {
		previous, err := readRecord(tx, r.Previous)
		if err != nil {
			return r, err
		}
		r.Before = previous.Packet
	}
	r.Events, err = tx.Events(EventFilter{Handoff: id})
	return r, err
}

// Audit answers the seven questions for each boundary of a stored run, under its reviews.
func (s Review) Audit(ctx context.Context, id trace.ID) (*audit.Audit, error) {
	run, err := s.Trace(ctx, id)
	if err != nil {
		return nil, err
	}
	audited, err := s.AuditRun(ctx, run)
	if err != nil {
		return nil, err
	}
	audited.ID = id
	reviews, err := s.Reviews(ctx, id)
	return audited.With(reviews), err
}

// AuditRun audits a run that need not be stored. It reads the store only if the run mentions a handoff.
func (s Review) AuditRun(ctx context.Context, run *trace.Run) (*audit.Audit, error) {
	env := audit.Env{Config: s.config, Handoffs: map[model.ID]audit.Record{}}
	for _, id := range audit.Mentions(run) {
		record, err := read(ctx, s.core, func(tx Tx) (audit.Record, error) { return auditRecord(tx, id) })
		if err == nil {
			env.Handoffs[id] = record
		} else if model.CodeOf(err) != model.CodeNotFound {
			return nil, err
		}
	}
	return audit.Of(run, env), nil
}

// Reviews gives a run's reviews without the cost of auditing it again.
func (s Review) Reviews(ctx context.Context, id trace.ID) (audit.Reviews, error) {
	return read(ctx, s.core, func(tx Tx) (audit.Reviews, error) { return tx.Reviews(id, 0) })
}

// ConfirmedBoundaries says how far the review of each stored run has come.
func (s Review) ConfirmedBoundaries(ctx context.Context) (map[trace.ID]int, error) {
	return read(ctx, s.core, Tx.ConfirmedBoundaries)
}

// noteLapses flags the confirmations that a changed run has overtaken, so that
// ConfirmedBoundaries need not audit every run.
func (s Review) noteLapses(ctx context.Context, id trace.ID, run *trace.Run) error {
	if reviews, err := s.Reviews(ctx, id); err != nil || len(reviews) == 0 {
		return err
	}
	audited, err := s.AuditRun(ctx, run)
	if err != nil {
		return err
	}
	return s.write(ctx, func(u *unit) error {
		reviews, err := u.Reviews(id, 0)
		for key, review := range audited.Lapses(reviews) {
			err = errors.Join(err, u.PutReview(audit.Subject{Run: id, Boundary: key}, review))
		}
		return err
	})
}

// EditReviews changes reviews, all or none, and says what changed.
func (s Review) EditReviews(ctx context.Context, edits ...audit.Edit) (changes []string, err error) {
	err = s.write(ctx, func(u *unit) error {
		loaded := map[audit.Subject]audit.Reviews{}
		for _, edit := range edits {
			owner := audit.Subject{Run: edit.Run, Handoff: edit.Handoff}
			if loaded[owner] == nil {
				reviews, err := reviewsOf(u, owner)
				if err != nil {
					return err
				}
				loaded[owner] = reviews
			}
			made, err := editReview(u, loaded[owner], edit)
			if err != nil {
				return err
			}
			changes = append(changes, made...)
		}
		return nil
	})
	return changes, err
}

// reviewsOf fails for a handoff or a run that is not stored.
func reviewsOf(tx Tx, owner audit.Subject) (reviews audit.Reviews, err error) {
	if owner.Handoff != 0 {
		_, err = tx.Handoff(owner.Handoff)
	} else {
		_, err = tx.Trace(owner.Run)
	}
	if err != nil {
		return nil, err
	}
	return tx.Reviews(owner.Run, owner.Handoff)
}

func editReview(u *unit, reviews audit.Reviews, edit audit.Edit) ([]string, error) {
	review, changes, err := reviews[edit.Boundary].Apply(edit, u.Stamp)
	if err != nil || len(changes) == 0 {
		return nil, err
	}
	reviews[edit.Boundary] = review
	if err := u.PutReview(edit.Subject, review); err != nil {
		return nil, err
	}
	if edit.Handoff != 0 {
		_, err = u.record(edit.Handoff, "", model.Reviewed{Changes: changes})
		return changes, err
	}
	// A run has one decisive boundary.
	for key, other := range reviews {
		if key != edit.Boundary && review.Has(audit.MarkDecisive) && other.Has(audit.MarkDecisive) {
			reviews[key] = slices.DeleteFunc(other, func(m audit.Mark) bool { return m.Kind == audit.MarkDecisive })
			if err := u.PutReview(audit.Subject{Run: edit.Run, Boundary: key}, reviews[key]); err != nil {
				return nil, err
			}
		}
	}
	return changes, nil
}
