package desk

import (
	"context"
	"slices"
	"time"

	"baton/model"
	"baton/model/evals"
)

type statsTx interface {
	// History reads from since up to until. A zero time is no limit.
	History(since, until time.Time) (evals.History, error)
}

// Stats measures the handoffs in a scope. Days and weeks are those of the local time zone.
func (s Reports) Stats(ctx context.Context, scope evals.Scope) (evals.Report, error) {
	if !scope.Until.IsZero() && !scope.Since.Before(scope.Until) {
		return evals.Report{}, model.Errorf(model.CodeUsage, "the period ends before it starts; give a --since earlier than --until")
	}
	history, err := read(ctx, s.core, func(tx Tx) (evals.History, error) { return tx.History(scope.Since, scope.Until) })
	return evals.Measure(history, scope, s.Now().Local()), err
}

// Titles gives the title of each handoff.
func (s Reports) Titles(ctx context.Context, ids []model.ID) (map[model.ID]string, error) {
	return read(ctx, s.core, func(tx Tx) (map[model.ID]string, error) {
		titles := map[model.ID]string{}
		return titles, eachHandoff(tx, ids, func(h model.Handoff) { titles[h.ID] = h.Title })
	})
}

// DataSet lists ledger entries, oldest first, each with how its handoff came out.
func (s Reports) DataSet(ctx context.Context, filter EntryFilter) ([]evals.Decision, error) {
	return read(ctx, s.core, func(tx Tx) ([]evals.Decision, error) {
		entries, err := tx.Entries(filter)
		if err != nil {
			return nil, err
		}
		decisions, ids, places := make([]evals.Decision, len(entries)), make([]model.ID, len(entries)), map[model.ID][]int{}
		for i, e := range entries {
			decisions[i], ids[i], places[e.Handoff] = evals.DecisionOf(e, model.Handoff{}), e.Handoff, append(places[e.Handoff], i)
		}
		return decisions, eachHandoff(tx, ids, func(h model.Handoff) {
			for _, i := range places[h.ID] {
				decisions[i] = evals.DecisionOf(entries[i], h)
			}
		})
	})
}

// eachHandoff visits each of the handoffs once, in batches that a statement has parameters for.
func eachHandoff(tx Tx, ids []model.ID, visit func(model.Handoff)) error {
	const batchSize = 500
	for batch := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(ids))), batchSize) {
		handoffs, err := tx.Handoffs(Filter{IDs: batch})
		if err != nil {
			return err
		}
		for _, h := range handoffs {
			visit(h)
		}
	}
	return nil
}
