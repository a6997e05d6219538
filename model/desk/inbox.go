package desk

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"baton/model"
	"baton/model/shift"
)

// Group is a part of the inbox, by who must act.
type Group string

// The groups.
const (
	NeedsYou        Group = "needs_you"
	NeedsSupervisor Group = "needs_supervisor"
	WaitingOnAgents Group = "waiting_on_agents"
	Snoozed         Group = "snoozed"
	OnDuty          Group = "on_duty"
	Drafts          Group = "drafts"
	Closed          Group = "closed"
)

// Groups lists the groups in the order shown.
func Groups() []Group {
	return []Group{NeedsYou, NeedsSupervisor, WaitingOnAgents, Snoozed, OnDuty, Drafts, Closed}
}

// asks reports whether the group's rows wait for a decision.
func (g Group) asks() bool { return g == NeedsYou || g == NeedsSupervisor }

// Label is the group's heading.
func (g Group) Label() string {
	return map[Group]string{
		NeedsYou: "Needs you", NeedsSupervisor: "Needs a supervisor", WaitingOnAgents: "Waiting on agents",
		Snoozed: "Snoozed", OnDuty: "Shift", Drafts: "Drafts", Closed: "Closed",
	}[g]
}

// Row is a handoff as a list shows it: where it belongs, why, and since when.
type Row struct {
	model.Handoff
	Group Group
	Why   string
	// Waited is when the wait that Why names began.
	Waited time.Time
	// Concerns come most urgent first.
	Concerns []model.Concern
	// SnoozedUntil is set while the actor has put the row off.
	SnoozedUntil time.Time
	// Match is the text around the words searched for.
	Match string
}

// Inbox is everything that is open.
type Inbox struct {
	// Rows holds every open handoff, and any closed one that still has a concern, by group and urgency.
	Rows      []Row
	conflicts rowConflicts
}

// Unplaced lists the open conflicts that no row can carry, since their context has no handoff.
func (i Inbox) Unplaced() []model.Conflict { return i.conflicts[0] }

// Inbox gives what is open, as the actor sees it.
func (s Reports) Inbox(ctx context.Context) (Inbox, error) { return read(ctx, s.core, s.inbox) }

// List gives the handoffs that the filter picks, newest first.
func (s Reports) List(ctx context.Context, filter Filter) ([]Row, error) {
	return read(ctx, s.core, func(tx Tx) ([]Row, error) {
		handoffs, err := tx.Handoffs(filter)
		if err != nil {
			return nil, err
		}
		return s.readRows(tx, handoffs...)
	})
}

// Records adds their packets to rows.
func (s Reports) Records(ctx context.Context, rows []Row) ([]Record, error) {
	return read(ctx, s.core, func(tx Tx) ([]Record, error) {
		records := make([]Record, len(rows))
		for i, row := range rows {
			var err error
			if records[i], err = withPacket(tx, row.Handoff); err != nil {
				return nil, err
			}
		}
		return records, nil
	})
}

func (c *core) inbox(tx Tx) (Inbox, error) {
	open, err := tx.Handoffs(Filter{States: model.OpenStates()})
	if err != nil {
		return Inbox{}, err
	}
	conflicts, err := conflictsByRow(tx)
	if err != nil {
		return Inbox{}, err
	}
	closed, err := closedWithConcerns(tx, open, conflicts)
	rows := c.rows(append(open, closed...), conflicts)
	slices.SortFunc(rows, compareRows)
	return Inbox{rows, conflicts}, err
}

// closedWithConcerns gives the closed handoffs that carry a conflict, an effect in doubt or memory that awaits promotion.
func closedWithConcerns(tx Tx, open []model.Handoff, conflicts rowConflicts) ([]model.Handoff, error) {
	unsettled, err := tx.Handoffs(Filter{Unsettled: true, States: model.ClosedStates()})
	carriers := maps.Clone(conflicts)
	delete(carriers, 0)
	for _, listed := range [][]model.Handoff{open, unsettled} {
		for i := range listed {
			delete(carriers, listed[i].ID)
		}
	}
	if err != nil || len(carriers) == 0 {
		return unsettled, err
	}
	others, err := tx.Handoffs(Filter{IDs: slices.Collect(maps.Keys(carriers))})
	return append(unsettled, others...), err
}

// readRows shows handoffs as the inbox would.
func (c *core) readRows(tx Tx, handoffs ...model.Handoff) ([]Row, error) {
	conflicts, err := conflictsByRow(tx)
	return c.rows(handoffs, conflicts), err
}

func (c *core) rows(handoffs []model.Handoff, conflicts rowConflicts) []Row {
	now := c.Now()
	rows := make([]Row, len(handoffs))
	for i, h := range handoffs {
		row := Row{Handoff: h, Why: h.Status(), Waited: h.Since}
		row.Concerns = slices.Concat(h.Concerns(now, time.Duration(c.config.SilentAfter)), conflicts.concerns(h.ID), h.UnsettledConcerns())
		slices.SortStableFunc(row.Concerns, model.CompareConcerns)
		if len(row.Concerns) > 0 {
			row.Why, row.Waited = row.Concerns[0].Label, row.Concerns[0].Since
		}
		row.Group = c.group(row)
		if until := h.SnoozedUntil(c.actor.Name, now, row.Concerns); row.Group.asks() && !until.IsZero() {
			row.Group, row.SnoozedUntil, row.Why = Snoozed, until, shift.WakesIn(until, now)
		}
		rows[i] = row
	}
	return rows
}

func (c *core) group(row Row) Group {
	concerned := len(row.Concerns) > 0
	waitsOnActor := row.State.UnderWay() && row.WaitingOn() == c.actor.Name
	switch {
	case row.IsShift() && !concerned && (row.State == model.StateAccepted || row.State == model.StateOffered && !waitsOnActor):
		return OnDuty
	case waitsOnActor, concerned && c.actor.Supervisor:
		return NeedsYou
	case concerned:
		return NeedsSupervisor
	case row.State == model.StateDraft:
		return Drafts
	case row.State.Open():
		return WaitingOnAgents
	}
	return Closed
}

// compareRows orders by group, then by the most urgent concern, and then newest first.
func compareRows(a, b Row) int {
	groups := Groups()
	byGroup := slices.Index(groups, a.Group) - slices.Index(groups, b.Group)
	byConcern := len(b.Concerns) - len(a.Concerns)
	if len(a.Concerns) > 0 && len(b.Concerns) > 0 {
		byConcern = model.CompareConcerns(a.Concerns[0], b.Concerns[0])
	}
	return cmp.Or(byGroup, byConcern, cmp.Compare(b.ID, a.ID))
}
