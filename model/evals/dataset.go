package evals

import (
	"strconv"
	"time"

	"baton/model"
)

// Decision is a ledger entry with how its handoff came out. It is flat, so
// that both forms of the data set have the same columns, and nil is unknown.
type Decision struct {
	ID           model.EntryID     `json:"id"`
	At           time.Time         `json:"at"`
	Context      string            `json:"context"`
	Kind         model.EntryKind   `json:"kind"`
	Topic        string            `json:"topic"`
	Choice       string            `json:"choice"`
	Reason       string            `json:"reason"`
	Author       string            `json:"author"`
	Status       model.EntryStatus `json:"status"`
	Pinned       bool              `json:"pinned"`
	SupersededBy model.EntryID     `json:"superseded_by"`
	Purged       bool              `json:"purged"`

	Handoff     model.ID      `json:"handoff"`
	Task        string        `json:"task"`
	From        string        `json:"from"`
	To          string        `json:"to"`
	Outcome     model.State   `json:"outcome"`
	Claimed     model.Outcome `json:"claimed"`
	WeakSection model.Field   `json:"weak_section"`
	FirstPass   *bool         `json:"first_pass"`
	Repairs     *int          `json:"repairs"`
	Escalations *int          `json:"escalations"`
	Overrides   *int          `json:"overrides"`
}

// DecisionOf joins an entry to its handoff, which is zero if it has none.
func DecisionOf(e model.Entry, h model.Handoff) Decision {
	d := Decision{
		ID: e.ID, At: e.At, Context: e.Context, Kind: e.Kind, Topic: e.Topic, Choice: e.Choice, Reason: e.Reason,
		Author: e.Author, Status: e.Status, Pinned: e.Pinned, SupersededBy: e.SupersededBy, Purged: e.Purged,
	}
	if h.ID == 0 {
		return d
	}
	d.Handoff, d.Task, d.From, d.To, d.Outcome, d.WeakSection = h.ID, h.Task, h.Giver(), h.Receiver(), h.State, h.Tally.FailedOn
	d.Repairs, d.Escalations, d.Overrides = new(h.Tally.Repairs), new(h.Tally.Escalations), new(h.Tally.Overrides)
	if s := h.Work.Submission; s != nil {
		d.Claimed = s.Result.Status
	}
	if passed := firstPass(h.State, h.Tally); passed.Known() {
		d.FirstPass = new(passed.Numerator > 0)
	}
	return d
}

// DecisionColumns names the cells of a Decision.
func DecisionColumns() []string {
	return []string{
		"id", "at", "context", "kind", "topic", "choice", "reason", "author", "status", "pinned", "superseded_by", "purged",
		"handoff", "task", "from", "to", "outcome", "claimed", "weak_section", "first_pass", "repairs", "escalations", "overrides",
	}
}

// Cells is the decision as text.
func (d Decision) Cells() []string {
	return []string{
		d.ID.String(), d.At.Format(time.RFC3339Nano), d.Context, string(d.Kind), d.Topic, d.Choice, d.Reason, d.Author, string(d.Status),
		strconv.FormatBool(d.Pinned), d.SupersededBy.String(), strconv.FormatBool(d.Purged),
		d.Handoff.String(), d.Task, d.From, d.To, string(d.Outcome), string(d.Claimed), string(d.WeakSection),
		ifKnown(d.FirstPass, strconv.FormatBool), ifKnown(d.Repairs, strconv.Itoa), ifKnown(d.Escalations, strconv.Itoa), ifKnown(d.Overrides, strconv.Itoa),
	}
}

func ifKnown[T any](value *T, format func(T) string) string {
	if value == nil {
		return ""
	}
	return format(*value)
}
