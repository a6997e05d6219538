// Package shift is what a supervisor reads at a shift change, and the packet with which they hand over.
package shift

import (
	"cmp"
	"fmt"
	"time"

	"baton/model"
	"baton/model/plain"
)

// Basis says how the start of a report was chosen.
type Basis string

// The bases.
const (
	LastShift Basis = "last_shift"
	// FirstTime is for a person who has never ended a shift.
	FirstTime Basis = "first_time"
	Asked     Basis = "asked"
)

// FirstStart is where the report starts for a person who has never ended a
// shift: a day ago, on the hour so that looking twice shows the same.
func FirstStart(now time.Time) time.Time { return now.Add(-24 * time.Hour).Truncate(time.Hour) }

// Report is a shift change. What is open is in it however old; what is over, only since Since.
type Report struct {
	For    string    `json:"for"`
	Since  time.Time `json:"since"`
	Basis  Basis     `json:"since_basis"`
	OnDuty string    `json:"on_duty,omitempty"`
	// Handover is the shift that waits to be taken, and Held the one that the reader took.
	Handover *Handover `json:"handover,omitempty"`
	Held     *Handover `json:"held,omitempty"`

	// NeedsYou comes most urgent first.
	NeedsYou []Item     `json:"needs_you"`
	Snoozed  []Item     `json:"snoozed"`
	InFlight []Item     `json:"in_flight"`
	Unplaced []Unplaced `json:"unplaced_conflicts,omitempty"`
	// These hold the newest; Totals counts them all.
	Files     []File        `json:"files"`
	Decisions []model.Entry `json:"decisions"`
	Finished  []Item        `json:"finished"`
	Totals    Totals        `json:"totals"`

	Now time.Time `json:"-"`
	// LastActed is when the reader last did anything on the screen.
	LastActed time.Time `json:"-"`
}

// Totals counts what happened in the report's period.
type Totals struct {
	Files       int                 `json:"files"`
	Decisions   int                 `json:"decisions"`
	Finished    map[model.State]int `json:"finished"`
	Delegations Delegations         `json:"delegations"`
}

// FinishedStates lists the endings that a report tells of, the one to look into first.
func FinishedStates() []model.State {
	return []model.State{model.StateFailed, model.StateDone, model.StatePassedOn, model.StateWithdrawn}
}

// Ended counts the handoffs that finished, and words how.
func (t Totals) Ended() (total int, how string) {
	var parts []string
	for _, state := range FinishedStates() {
		if n := t.Finished[state]; n > 0 {
			total, parts = total+n, append(parts, fmt.Sprintf("%d %s", n, state.Phrase()))
		}
	}
	return total, model.List(parts)
}

// Delegations counts the work that hooks saw given to subagents. It waits on nobody, so it is never queued.
type Delegations struct {
	Total      int `json:"total"`
	Errored    int `json:"errored"`
	Unfinished int `json:"unfinished"`
}

func (d Delegations) String() string {
	return fmt.Sprintf("%s seen by hooks: %d returned, %d errored, %d unfinished",
		plain.Count(d.Total, "delegation"), d.Total-d.Errored-d.Unfinished, d.Errored, d.Unfinished)
}

// File is a handoff file that changed.
type File struct {
	Path     string `json:"path"`
	Versions int    `json:"versions"`
	// The rest is of the newest version.
	Handoff    model.ID  `json:"handoff"`
	Title      string    `json:"title"`
	NextAction string    `json:"next_action,omitempty"`
	At         time.Time `json:"at"`
	By         string    `json:"imported_by"`
}

// Period says what time the report covers.
func (r Report) Period(zone *time.Location) string {
	start := r.Since.In(zone).Format("Mon 2 Jan 15:04")
	switch {
	case r.Basis == LastShift:
		return "since your last shift ended, " + start
	case r.Since.Year() != r.Now.Year():
		start = r.Since.In(zone).Format("2 Jan 2006 15:04")
	}
	return "since " + start
}

// Undecided counts what needs a decision.
func (r Report) Undecided() int { return len(r.NeedsYou) + len(r.unplaced(false)) }

// Verdict says how much needs a decision.
func (r Report) Verdict() string {
	switch n := r.Undecided(); n {
	case 0:
		return "Nothing needs a decision"
	case 1:
		return "1 needs a decision"
	default:
		return fmt.Sprintf("%d need a decision", n)
	}
}

// Tally counts the queue by reason, most urgent first.
func (r Report) Tally() string {
	counts := map[model.Reason]int{model.ReasonConflict: len(r.unplaced(false))}
	for _, item := range r.NeedsYou {
		counts[item.Reason]++
	}
	var parts []string
	for _, reason := range append(model.Reasons(), WaitsOnYou) {
		if n := counts[reason]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, cmp.Or(tallyWords[reason], plain.Words(reason))))
		}
	}
	return model.List(parts)
}

// Rest counts what asks nothing of the reader.
func (r Report) Rest() string {
	var parts []string
	add := func(n int, text string) {
		if n > 0 {
			parts = append(parts, text)
		}
	}
	snoozed := len(r.Snoozed) + len(r.unplaced(true))
	add(snoozed, fmt.Sprintf("%d snoozed", snoozed))
	add(len(r.InFlight), fmt.Sprintf("%d in flight", len(r.InFlight)))
	add(r.Totals.Files, plain.Count(r.Totals.Files, "file")+" changed")
	add(r.Totals.Decisions, plain.Count(r.Totals.Decisions, "decision"))
	add(r.Totals.Ended())
	return model.List(parts)
}

var tallyWords = map[model.Reason]string{
	model.ReasonApproval: "to approve", model.ReasonReadBackRefused: "refused", model.ReasonReadBackUnsure: "unsure",
	model.ReasonScopeBreach: "outside scope", model.ReasonToolBreach: "beyond authority", model.ReasonGateFailed: "failing checks",
	model.ReasonEffectInDoubt: "in doubt", model.ReasonConflict: "in conflict", model.ReasonResult: "to review",
	model.ReasonPromotion: "to promote", WaitsOnYou: "waiting on you",
}
