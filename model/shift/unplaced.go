package shift

import (
	"slices"
	"time"

	"baton/model"
	"baton/model/plain"
)

// Unplaced is an open conflict that no item can carry, since its context has no handoff.
type Unplaced struct {
	model.Conflict
	SnoozedUntil time.Time `json:"snoozed_until,omitzero"`
}

// unplaced picks the conflicts that the reader has snoozed, or those that they have not.
func (r Report) unplaced(snoozed bool) []Unplaced {
	return slices.DeleteFunc(slices.Clone(r.Unplaced), func(c Unplaced) bool { return c.SnoozedUntil.IsZero() == snoozed })
}

func (r Report) unplacedLines(snoozed bool) []Line {
	var lines []Line
	for _, c := range r.unplaced(snoozed) {
		status := "in " + c.Context
		if snoozed {
			status = WakesIn(c.SnoozedUntil, r.Now)
		}
		lines = append(lines, Line{Name: c.ID.String(), Status: status, Text: c.Label(), Since: c.At, Facts: sides(c.Conflict), Conflict: &c.Conflict})
	}
	return lines
}

// WakesIn is the status of something that is snoozed. It rounds up, so that a fresh snooze of an hour says 1h.
func WakesIn(until, now time.Time) string {
	return "wakes in " + plain.Age(until.Sub(now)+time.Minute-1)
}
