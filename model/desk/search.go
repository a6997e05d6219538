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
		var handoffs []model.Handoff
		var matches []string
		for _, e := range events {
			// An entry made for a whole context is shown on that context's latest handoff.
			filter := Filter{Context: e.Context, Limit: 1}
			if e.Handoff != 0 {
				filter = Filter{IDs: []model.ID{e.Handoff}}
			}
			found, err := tx.Handoffs(filter)
			if err != nil {
				return nil, err
			}
			if len(found) > 0 && !slices.ContainsFunc(handoffs, func(h model.Handoff) bool { return h.ID == found[0].ID }) {
				handoffs, matches = append(handoffs, found[0]), append(matches, excerpt(e.SearchText(), words))
			}
		}
		raised, err := raisedConcerns(tx)
		rows := s.rows(handoffs, raised)
		for i := range rows {
			rows[i].Match = matches[i]
		}
		return rows, err
	})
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
