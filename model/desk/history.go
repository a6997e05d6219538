package desk

import (
	"cmp"
	"context"
	"slices"

	"baton/model"
)

// Events lists what happened, oldest first.
func (s Reports) Events(ctx context.Context, filter EventFilter) ([]model.Event, error) {
	return read(ctx, s.core, func(tx Tx) ([]model.Event, error) {
		if filter.Handoff != 0 {
			if _, err := tx.Handoff(filter.Handoff); err != nil {
				return nil, err
			}
		}
		return tx.Events(filter)
	})
}

// PacketAt gives one revision of a packet, exactly as it was saved.
func (s Reports) PacketAt(ctx context.Context, revision model.Revision) (model.Packet, error) {
	return read(ctx, s.core, func(tx Tx) (model.Packet, error) { return tx.Packet(revision) })
}

// Diff is how one saved packet differs from an earlier one.
type Diff struct {
	// From is zero if nothing came before.
	From   model.Revision `json:"from,omitzero"`
	To     model.Revision `json:"to"`
	Fields []FieldDiff    `json:"fields"`
}

// FieldDiff is one field that changed, a string for each item.
type FieldDiff struct {
	Field  model.Field `json:"field"`
	Before []string    `json:"before"`
	After  []string    `json:"after"`
}

// Diff compares two revisions of a handoff by field. A zero to is the latest;
// a zero from is the one before it or, for a first revision, the task's previous handoff.
func (s Reports) Diff(ctx context.Context, id model.ID, from, to int) (Diff, error) {
	return read(ctx, s.core, func(tx Tx) (Diff, error) {
		diff, err := bounds(tx, id, from, to)
		if err != nil {
			return diff, err
		}
		var before model.Packet
		if diff.From.Handoff != 0 {
			if before, err = asSettled(tx, diff.From, diff.To); err != nil {
				return diff, err
			}
		}
		after, err := asSettled(tx, diff.To, diff.From)
		for _, f := range model.Fields() {
			if before.Has(f) != after.Has(f) || !slices.Equal(before.Lines(f), after.Lines(f)) {
				diff.Fields = append(diff.Fields, FieldDiff{f, append([]string{}, before.Lines(f)...), append([]string{}, after.Lines(f)...)})
			}
		}
		return diff, err
	})
}

// asSettled gives a revision for comparing with another. A sender or receiver that an offer
// settled is saved with the next revision, and would pass for an edit if this one lacked it.
func asSettled(tx Tx, revision, other model.Revision) (model.Packet, error) {
	p, err := tx.Packet(revision)
	if err != nil {
		return p, err
	}
	last := revision.Number
	if other.Handoff == revision.Handoff {
		last = other.Number - 1
	}
	types := []model.EventType{model.EventDrafted, model.EventRevised, model.EventOffered, model.EventReassigned}
	events, err := tx.Events(EventFilter{Handoff: revision.Handoff, Types: types})
	var saved model.Saved
	for _, e := range events {
		switch change := e.Change.(type) {
		case model.Saved:
			saved = change
		case model.Offered:
			if change.Revision < revision.Number || change.Revision > last {
				continue
			}
			if change.From != saved.From {
				p.From = change.From
			}
			if change.To != saved.To {
				p.To = change.To
			}
			saved.From, saved.To = change.From, change.To
		}
	}
	return p, err
}

func bounds(tx Tx, id model.ID, from, to int) (Diff, error) {
	h, err := tx.Handoff(id)
	if err := cmp.Or(err, h.NeedText("compare its revisions")); err != nil {
		return Diff{}, err
	}
	diff := Diff{To: h.Latest(), Fields: []FieldDiff{}}
	if to != 0 {
		diff.To.Number = to
	}
	switch {
	case from != 0:
		diff.From = model.Revision{Handoff: id, Number: from}
	case diff.To.Number > 1:
		diff.From = model.Revision{Handoff: id, Number: diff.To.Number - 1}
	case h.Previous != 0:
		h, err = tx.Handoff(h.Previous)
		diff.From = h.Latest()
	}
	return diff, err
}
