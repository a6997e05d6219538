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
			if before, err = tx.Packet(diff.From); err != nil {
				return diff, err
			}
		}
		after, err := tx.Packet(diff.To)
		for _, f := range model.Fields() {
			if before.Has(f) != after.Has(f) || !slices.Equal(before.Lines(f), after.Lines(f)) {
				diff.Fields = append(diff.Fields, FieldDiff{f, append([]string{}, before.Lines(f)...), append([]string{}, after.Lines(f)...)})
			}
		}
		return diff, err
	})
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
