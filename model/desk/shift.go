package desk

import (
	"cmp"
	"context"
	"slices"
	"time"

	"baton/model"
	"baton/model/shift"
)

// shiftTx counts in the store, since a period may hold many thousands. Lists come newest first.
type shiftTx interface {
	// ShiftEnded is when the person's last shift ended, or zero.
	ShiftEnded(person string) (time.Time, error)
	// LastOnScreen is when the person last acted through the screen, or zero if that was long ago.
	LastOnScreen(person string) (time.Time, error)
	// ChangedFiles gives each file's path, its count of versions and its newest handoff.
	ChangedFiles(since time.Time, limit int) (files []shift.File, total int, err error)
	Decided(since time.Time, limit int) (entries []model.EntryID, total int, err error)
	// Finished puts failures first, and leaves shifts out.
	Finished(since time.Time, limit int) (handoffs []model.ID, totals map[model.State]int, err error)
	CountDelegations(since time.Time) (shift.Delegations, error)
}

// ShiftLimit is how many files, decisions and finished handoffs a shift report lists unless asked for more.
const ShiftLimit = 20

// ShiftOptions chooses a shift report's period and length.
type ShiftOptions struct {
	// Since defaults to the end of the actor's last shift.
	Since time.Time
	Limit int
}

// Shift reports what is open, and what has happened since the actor's last shift. Looking changes nothing.
func (s Reports) Shift(ctx context.Context, o ShiftOptions) (shift.Report, error) {
	return read(ctx, s.core, func(tx Tx) (shift.Report, error) {
		inbox, err := s.inbox(tx)
		if err != nil {
			return shift.Report{}, err
		}
		r, err := s.openItems(tx, inbox)
		if err != nil {
			return r, err
		}
		if r.Since, r.Basis, err = s.shiftStart(tx, o.Since); err != nil {
			return r, err
		}
		if r.LastActed, err = tx.LastOnScreen(r.For); err != nil {
			return r, err
		}
		limit := cmp.Or(o.Limit, ShiftLimit)
		err = cmp.Or(addDuty(tx, &r), addFiles(tx, &r, limit), addDecisions(tx, &r, limit), addFinished(tx, &r, limit))
		if err != nil {
			return r, err
		}
		if r.Totals.Delegations, err = tx.CountDelegations(r.Since); err != nil {
			return r, err
		}
		return r, s.explainItems(tx, r, inbox.conflicts)
	})
}

func (c *core) shiftStart(tx Tx, asked time.Time) (time.Time, shift.Basis, error) {
	if !asked.IsZero() {
		return asked.UTC(), shift.Asked, nil
	}
	ended, err := tx.ShiftEnded(c.actor.Name)
	if ended.IsZero() {
		return shift.FirstStart(c.Now()), shift.FirstTime, err
	}
	return ended.Add(time.Millisecond), shift.LastShift, err
}

// openItems starts a report from the inbox.
func (c *core) openItems(tx Tx, inbox Inbox) (shift.Report, error) {
	r := shift.Report{For: c.actor.Name, Now: c.Now(), NeedsYou: []shift.Item{}, Snoozed: []shift.Item{}, InFlight: []shift.Item{}}
	for _, row := range inbox.Rows {
		item := itemOf(row)
		switch {
		case row.IsShift() && len(row.Concerns) == 0:
		case row.Group.asks():
			item.Reason = cmp.Or(item.Reason, shift.WaitsOnYou)
			r.NeedsYou = append(r.NeedsYou, item)
		case row.Group == Snoozed:
			r.Snoozed = append(r.Snoozed, item)
		case row.Group == WaitingOnAgents:
			r.InFlight = append(r.InFlight, item)
		}
	}
	for _, conflict := range inbox.Unplaced() {
		unplaced, err := c.withSnooze(tx, conflict)
		if err != nil {
			return r, err
		}
		r.Unplaced = append(r.Unplaced, unplaced)
	}
	return r, nil
}

func itemOf(row Row) shift.Item {
	item := shift.Item{
		ID: row.ID, Title: row.Title, State: row.State, Owner: row.Owner.Name, WaitingOn: row.WaitingOn(),
		Why: row.Why, Since: row.Waited, Concerns: row.Concerns, SnoozedUntil: row.SnoozedUntil, Handoff: row.Handoff,
	}
	if len(row.Concerns) > 0 {
		item.Reason = row.Concerns[0].Reason
	}
	return item
}

func addDuty(tx Tx, r *shift.Report) error {
	duty, err := readDuty(tx)
	if err != nil {
		return err
	}
	r.OnDuty = duty.Name
	if duty.Pending != nil {
		if r.Handover, err = readHandover(tx, *duty.Pending, r.For); err != nil {
			return err
		}
	}
	if held := duty.Held; held != nil && held.State == model.StateAccepted && held.HeldBy(r.For) {
		r.Held, err = readHandover(tx, *held, r.For)
	}
	return err
}

func readHandover(tx Tx, h model.Handoff, reader string) (*shift.Handover, error) {
	p, err := tx.Packet(h.Binding())
	return shift.HandoverOf(h, p, reader), err
}

func addFiles(tx Tx, r *shift.Report, limit int) error {
	files, total, err := tx.ChangedFiles(r.Since, limit)
	r.Files, r.Totals.Files = []shift.File{}, total
	for _, file := range files {
		newest, err := readRecord(tx, file.Handoff)
		if err != nil {
			return err
		}
		file.Title, file.NextAction, file.At, file.By = newest.Title, newest.Packet.FirstAction(), newest.Created.At, newest.Created.By.Name
		r.Files = append(r.Files, file)
	}
	return err
}

func addDecisions(tx Tx, r *shift.Report, limit int) error {
	ids, total, err := tx.Decided(r.Since, limit)
	r.Decisions, r.Totals.Decisions = []model.Entry{}, total
	for _, id := range ids {
		entry, err := tx.Entry(id)
		if err != nil {
			return err
		}
		r.Decisions = append(r.Decisions, entry)
	}
	return err
}

func addFinished(tx Tx, r *shift.Report, limit int) error {
	ids, totals, err := tx.Finished(r.Since, limit)
	r.Finished, r.Totals.Finished = []shift.Item{}, totals
	for _, id := range ids {
		h, err := tx.Handoff(id)
		if err != nil {
			return err
		}
		r.Finished = append(r.Finished, itemOf(Row{Handoff: h, Why: h.Status(), Waited: h.Since}))
	}
	return err
}

func (c *core) explainItems(tx Tx, r shift.Report, conflicts rowConflicts) error {
	for _, items := range [][]shift.Item{r.NeedsYou, r.Snoozed, r.InFlight, r.Finished} {
		for i, item := range items {
			evidence, err := c.evidence(tx, item)
			if err != nil {
				return err
			}
			evidence.Conflicts = conflicts[item.ID]
			items[i].Explain(evidence)
		}
	}
	return nil
}

// evidence reads only what the item's concerns call for.
func (c *core) evidence(tx Tx, item shift.Item) (e shift.Evidence, err error) {
	h := item.Handoff
	if !h.State.Open() && len(item.Concerns) == 0 {
		return e, nil
	}
	revision := h.Binding()
	if h.Stage() == model.StateOffered {
		revision = h.Latest()
	}
	if e.Packet, err = tx.Packet(revision); err != nil || len(item.Concerns) == 0 {
		return e, err
	}
	var types []model.EventType
	for reason, needed := range map[model.Reason][]model.EventType{
		model.ReasonOverdue: {model.EventProgressed}, model.ReasonSilent: {model.EventProgressed},
		model.ReasonToolBreach: {model.EventToolBreached}, model.ReasonResult: {model.EventCommandRan},
		model.ReasonEffectInDoubt: model.EffectEventTypes(), model.ReasonPromotion: model.MemoryEventTypes(),
	} {
		if item.Has(reason) {
			types = append(types, needed...)
		}
	}
	if len(types) == 0 {
		return e, nil
	}
	events, err := tx.Events(EventFilter{Handoff: h.ID, Types: types})
	e.Work, e.Effects = model.ReadWorkLog(events), model.ReadEffects(events).With(model.EffectInDoubt)
	e.Memories = model.ReadMemories(events).Awaiting(e.Packet.Memory, c.actor)
	for _, event := range slices.Backward(events) {
		if event.Change.Type() == model.EventProgressed {
			e.Progress = event.By.Name + " " + event.Change.Describe()
			break
		}
	}
	return e, err
}
