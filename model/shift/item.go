package shift

import (
	"cmp"
	"slices"
	"time"

	"baton/model"
)

// WaitsOnYou is the reason of a handoff on which nothing is amiss, but whose next move is the reader's.
const WaitsOnYou model.Reason = "waits_on_you"

// Item is one handoff in a report.
type Item struct {
	ID        model.ID    `json:"id"`
	Title     string      `json:"title"`
	State     model.State `json:"state"`
	Owner     string      `json:"owner"`
	WaitingOn string      `json:"waiting_on"`
	// Reason is that of the most urgent concern. Why words it or, without one, how the handoff stands.
	Reason       model.Reason    `json:"reason,omitempty"`
	Why          string          `json:"why"`
	Since        time.Time       `json:"since"`
	Concerns     []model.Concern `json:"concerns,omitempty"`
	Facts        []Fact          `json:"facts,omitempty"`
	SnoozedUntil time.Time       `json:"snoozed_until,omitzero"`

	Handoff  model.Handoff `json:"-"`
	Evidence Evidence      `json:"-"`
}

// Has reports whether the item has a concern of any of these sorts.
func (item Item) Has(reasons ...model.Reason) bool {
	return slices.ContainsFunc(item.Concerns, func(c model.Concern) bool { return slices.Contains(reasons, c.Reason) })
}

// Reasons words every concern, or else how the handoff stands.
func (item Item) Reasons() string {
	var labels []string
	for _, c := range item.Concerns {
		if !slices.Contains(labels, c.Label) {
			labels = append(labels, c.Label)
		}
	}
	return cmp.Or(model.List(labels), item.Why)
}
