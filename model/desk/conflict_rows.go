package desk

import (
	"slices"
	"strings"

	"baton/model"
)

// rowConflicts holds the open conflicts by the handoff that they are shown on, which is zero if there is none.
type rowConflicts map[model.ID][]model.Conflict

func (r rowConflicts) concerns(id model.ID) []model.Concern {
	var concerns []model.Concern
	for _, c := range r[id] {
		label, _, _ := strings.Cut(c.Label(), ":")
		concerns = append(concerns, model.Concern{Reason: model.ReasonConflict, Label: label, Detail: c.String(), Since: c.At})
	}
	return concerns
}

func conflictsByRow(tx Tx) (rowConflicts, error) {
	open, err := readConflicts(tx, ConflictFilter{OpenOnly: true})
	if err != nil {
		return nil, err
	}
	byRow, inContext := rowConflicts{}, map[string][]model.Handoff{}
	for _, c := range open {
		if _, known := inContext[c.Context]; !known {
			if inContext[c.Context], err = openOrLatest(tx, c.Context); err != nil {
				return nil, err
			}
		}
		id := shownOn(c, inContext[c.Context])
		byRow[id] = append(byRow[id], c)
	}
	return byRow, nil
}

func openOrLatest(tx Tx, context string) ([]model.Handoff, error) {
	open, err := tx.Handoffs(Filter{Context: context, States: model.OpenStates()})
	if err != nil || len(open) > 0 {
		return open, err
	}
	return tx.Handoffs(Filter{Context: context, Limit: 1})
}

// shownOn picks the handoff whose row carries a conflict: one of its own, or else the newest.
func shownOn(c model.Conflict, candidates []model.Handoff) model.ID {
	for _, id := range []model.ID{c.Second.Handoff, c.First.Handoff} {
		if slices.ContainsFunc(candidates, func(h model.Handoff) bool { return h.ID == id }) {
			return id
		}
	}
	if len(candidates) == 0 {
		return 0
	}
	return candidates[0].ID
}
