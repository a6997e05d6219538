package desk

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/shift"
)

// Duty says who is on duty, and whether a handover waits.
func (s Reports) Duty(ctx context.Context) (model.Duty, error) { return read(ctx, s.core, readDuty) }

func readDuty(tx Tx) (model.Duty, error) {
	handoffs, err := tx.Handoffs(Filter{Task: model.ShiftTask, States: model.OpenStates()})
	if err == nil && len(handoffs) == 0 {
		handoffs, err = tx.Handoffs(Filter{Task: model.ShiftTask, Limit: 1})
	}
	return model.ReadDuty(handoffs), err
}

// HandShift writes the open items and the terms into a continuation packet and,
// unless it is to stay a draft, offers it. Called again before the shift is
// taken, it brings that packet up to date and keeps what was added to it.
func (s Handover) HandShift(ctx context.Context, terms shift.Terms, draft bool) (Receipt, error) {
	terms.To = strings.TrimSpace(terms.To)
	if err := cmp.Or(s.checkActor(), checkShiftTerms(terms, s.actor)); err != nil {
		return Receipt{}, err
	}
	seen, err := s.look(ctx, model.Packet{})
	if err != nil {
		return Receipt{}, err
	}
	return commit(ctx, s.core, func(u *unit) (Receipt, error) {
		chain, h, p, err := s.draftShift(u, terms, seen)
		if err != nil {
			return Receipt{}, err
		}
		if !draft {
			if err := s.offer(u, chain, h, offering{p, seen, OfferOptions{Replace: true}, chain.Offer}); err != nil {
				return Receipt{}, err
			}
		}
		if listed := s.config.Supervisors; len(listed) > 0 && terms.To != model.Anyone && !slices.Contains(listed, terms.To) {
			u.notice(terms.To + " is not among the supervisors in .baton.yaml, and so cannot approve or resolve")
		}
		return u.receipt(h.ID)
	})
}

func checkShiftTerms(terms shift.Terms, by model.Actor) error {
	switch {
	case terms.To == "":
		return model.Errorf(model.CodeUsage, "cannot hand the shift to nobody; name the incoming person with --to")
	case terms.To == by.Name:
		return model.Errorf(model.CodeUsage, "cannot hand the shift to yourself; to stop with no successor, run: baton shift end")
	case slices.ContainsFunc(terms.Watches, func(w shift.Watch) bool { return strings.TrimSpace(w.For) == "" }):
		return model.Errorf(model.CodeUsage, "a watch is empty; say what to watch for")
	}
	return model.CheckName("receiver", terms.To)
}

func (c *core) draftShift(u *unit, terms shift.Terms, seen sighting) (chain *model.Chain, h *model.Handoff, p model.Packet, err error) {
	duty, err := readDuty(u)
	if err != nil {
		return nil, nil, p, err
	}
	if !u.By.Supervisor && u.By.Name != duty.Name {
		return nil, nil, p, model.Errorf(model.CodeForbidden, "cannot hand the shift over as %s: only a supervisor or the person on duty may", u.By.Name)
	}
	inbox, err := c.inbox(u)
	if err != nil {
		return nil, nil, p, err
	}
	open, err := c.openItems(u, inbox)
	if err != nil {
		return nil, nil, p, err
	}
	var earlier *model.Handoff
	if duty.Pending != nil && duty.Pending.Giver() == u.By.Name {
		if chain, earlier, err = u.open(duty.Pending.ID); err != nil {
			return nil, nil, p, err
		}
		if p, err = u.Packet(earlier.Latest()); err != nil {
			return nil, nil, p, err
		}
	}
	p = shift.Packet(open, terms, p)
	if earlier != nil && earlier.To == terms.To {
		return chain, earlier, p, c.revise(u, chain, earlier, revision{base: earlier.Revision, packet: p, seen: seen})
	}
	if chain, h, err = c.draft(u, p, ""); err == nil && earlier != nil {
		chain.Supersede(earlier, h)
	}
	return chain, h, p, err
}

// TakeShift accepts the shift packet at the revision that the actor saw or, if
// that is zero, the one that waits. The read-back is the packet's own words, as they were shown.
func (s Handover) TakeShift(ctx context.Context, seen model.Revision) (Receipt, error) {
	duty, err := read(ctx, s.core, readDuty)
	if err = cmp.Or(s.checkActor(), err); err != nil {
		return Receipt{}, err
	}
	h := duty.Pending
	if held := duty.Held; held != nil && held.HeldBy(s.actor.Name) && (h == nil || h.Giver() == s.actor.Name) {
		h = held
	}
	switch {
	case h == nil:
		return Receipt{}, model.Errorf(model.CodeNotFound, "no shift waits to be taken; the outgoing person starts with: baton shift hand --to %s", s.actor.Name)
	case seen.Handoff != 0 && seen != h.Latest():
		return Receipt{}, model.Errorf(model.CodeConflict, "the handover has changed, and is now %s rev %d; read it again before you take it", h.ID, h.Revision)
	}
	p, err := Reports(s).PacketAt(ctx, h.Latest())
	if err != nil {
		return Receipt{}, err
	}
	said := model.ReadBack{
		Revision: h.Revision, Goal: p.Goal, NextAction: p.FirstAction(), Risks: p.Lines(model.FieldRisks),
		AllowedTools: p.AllowedTools(), ApprovalRequired: p.NeedsApproval(),
		Artifacts: plain.Strings(h.Pins()),
	}
	judged, err := s.Accept(ctx, h.ID, said, AcceptOptions{NoCheckout: true})
	return judged.Receipt, err
}

// EndShift makes now the start of the actor's next shift report. It moves no duty.
func (s Handover) EndShift(ctx context.Context) error {
	return s.write(ctx, func(u *unit) error {
		_, err := u.record(0, "", model.ShiftEnded{Person: u.By.Name})
		return err
	})
}

// followDuty runs after every use case, so that the duty moves in the same way
// whichever action moved the shift: it ends the outgoing person's, and redirects escalations.
func followDuty(u *unit) error {
	moved := false
	for _, e := range slices.Clone(u.events) {
		if e.Task != model.ShiftTask {
			continue
		}
		switch change := e.Change.(type) {
		case model.Closed:
			moved = moved || change.ReturnedTo != ""
		case model.Accepted:
			moved = true
			if err := endShifts(u, e.Handoff, change); err != nil {
				return err
			}
		}
	}
	if !moved {
		return nil
	}
	escalated, err := u.Handoffs(Filter{States: []model.State{model.StateEscalated}})
	for _, h := range escalated {
		if err := redirect(u, h.ID); err != nil {
			return err
		}
	}
	return cmp.Or(err, u.flush())
}

func endShifts(u *unit, id model.ID, taken model.Accepted) error {
	h, err := u.Handoff(id)
	if err != nil || taken.Former.Name == taken.Holder.Name && !h.Acceptance.At.Equal(u.At) {
		return err // a revision was accepted again, by the one who was on duty already
	}
	for _, person := range slices.Compact([]string{h.Giver(), taken.Former.Name}) {
		if person == taken.Holder.Name {
			continue
		}
		if _, err := u.record(0, "", model.ShiftEnded{Person: person}); err != nil {
			return err
		}
	}
	return nil
}

// redirect passes an escalation to whoever is on duty, if its addressee has handed the duty over.
func redirect(u *unit, id model.ID) error {
	chain, h, err := u.open(id)
	if err != nil || h.State != model.StateEscalated || h.Escalation.To == "" {
		return err
	}
	duty, err := readDuty(u)
	addressee := h.Escalation.To
	if err != nil || duty.Name == addressee {
		return err
	}
	const recent = 20
	shifts, err := u.Handoffs(Filter{Task: model.ShiftTask, Agent: addressee, Limit: recent})
	if slices.ContainsFunc(shifts, func(s model.Handoff) bool { return s.Acceptance != nil }) {
		chain.Record(h, model.Redirected{From: addressee, To: duty.Name})
	}
	return err
}
