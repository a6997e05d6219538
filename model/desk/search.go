package desk

import (
	"context"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
)

// MostMatches is the most handoffs that one search can ask for.
const MostMatches = 1000

// Search finds handoffs, open or closed, by the words of their packets, ledger
// entries, reasons and results. The most recently written come first.
func (s Reports) Search(ctx context.Context, words string, limit int) ([]Row, error) {
	return read(ctx, s.core, func(tx Tx) ([]Row, error) {
		events, err := tx.Search(words, limit)
		if err != nil {
			return nil, err
		}
		handoffs, hits, err := handoffsOf(tx, events)
		if err != nil {
			return nil, err
		}
		rows, err := s.readRows(tx, handoffs...)
		for i := range rows {
			rows[i].Match = excerpt(hits[rows[i].ID].SearchText(), words)
		}
		return rows, err
	})
}

// handoffsOf gives the events' handoffs in the events' order, and the first event of each.
// An entry made for a whole context is shown on that context's latest handoff.
func handoffsOf(tx Tx, events []model.Event) ([]model.Handoff, map[model.ID]model.Event, error) {
	var ids []model.ID
	hits := map[model.ID]model.Event{}
	for _, e := range events {
		id := e.Handoff
		if id == 0 {
			latest, err := tx.Handoffs(Filter{Context: e.Context, Limit: 1})
			if err != nil {
				return nil, nil, err
			}
			if len(latest) == 0 {
				continue
			}
			id = latest[0].ID
		}
		if _, seen := hits[id]; !seen {
			ids, hits[id] = append(ids, id), e
		}
	}
	if len(ids) == 0 {
		return nil, nil, nil
	}
	handoffs, err := tx.Handoffs(Filter{IDs: ids})
	slices.SortFunc(handoffs, func(a, b model.Handoff) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return handoffs, hits, err
}

// excerpt gives the part of the text in which most of the words stand.
func excerpt(text, words string) string {
	const lead, length = 30, 120
	wanted := strings.Fields(strings.ToLower(strings.ReplaceAll(words, `"`, " ")))
	best, bestCount, start := "", 0, 0
	for line := range strings.Lines(text) {
		lower, count, first := strings.ToLower(line), 0, len(line)
		for _, word := range wanted {
			if at := strings.Index(lower, word); at >= 0 {
				count, first = count+1, min(first, len([]rune(lower[:at])))
			}
		}
		if count > bestCount {
			best, bestCount, start = line, count, first
		}
	}
	if runes := []rune(best); start > length-lead && start < len(runes) {
		best = "…" + string(runes[start-lead:])
	}
	return plain.Clip(best, length)
}
