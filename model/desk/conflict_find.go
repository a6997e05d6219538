package desk

import (
	"slices"

	"baton/model"
	"baton/model/conflict"
)

// findConflicts holds entries that have just joined a ledger against the rest
// of it, and against what the context's other open handoffs ask for.
func findConflicts(u *unit, context string, added []model.Entry) error {
	if len(added) == 0 {
		return nil
	}
	entries, err := u.Entries(EntryFilter{Context: context, LiveOnly: true})
	if err != nil {
		return err
	}
	isAdded := map[model.EntryID]bool{}
	for _, entry := range added {
		isAdded[entry.ID] = true
	}
	ledger := conflict.New(slices.DeleteFunc(entries, func(e model.Entry) bool { return isAdded[e.ID] }))
	for _, entry := range added {
		if err := recordConflicts(u, context, ledger.Add(entry)); err != nil {
			return err
		}
	}
	if news := conflict.New(added); news.RulesOut() {
		return findInFlight(u, context, news)
	}
	return nil
}

func findInFlight(u *unit, context string, news *conflict.Ledger) error {
	const newest = 50
	open, err := u.Handoffs(Filter{Context: context, States: []model.State{model.StateOffered, model.StateAccepted}, Limit: newest})
	if err != nil {
		return err
	}
	for _, h := range open {
		p, err := u.Packet(h.Latest())
		if err != nil {
			return err
		}
		if err := recordAsks(u, news, h, p); err != nil {
			return err
		}
	}
	return nil
}

// findPacketConflicts holds a packet that is being imported or offered against its context's ledger.
func findPacketConflicts(u *unit, h model.Handoff, p model.Packet) error {
	entries, err := u.Entries(EntryFilter{Context: h.Context, LiveOnly: true})
	if err != nil {
		return err
	}
	return recordAsks(u, conflict.New(entries), h, p)
}

func recordAsks(u *unit, ledger *conflict.Ledger, h model.Handoff, p model.Packet) error {
	found := ledger.Asks(p)
	for i := range found {
		side := &found[i].Second
		side.Handoff, side.Revision, side.Author = h.ID, h.Revision, h.Giver()
	}
	return recordConflicts(u, h.Context, found)
}

// recordConflicts stores each conflict once, never again after a dismissal, and tells the caller of those that are open.
func recordConflicts(u *unit, context string, found []model.Conflict) error {
	for _, c := range found {
		same, err := u.Conflicts(ConflictFilter{Context: context, Fingerprint: c.Fingerprint})
		if err != nil {
			return err
		}
		if slices.ContainsFunc(same, isDismissed) {
			continue
		}
		if i := slices.IndexFunc(same, func(s model.Conflict) bool { return s.Second.Handoff == c.Second.Handoff }); i >= 0 {
			c.ID = same[i].ID
		} else if c.ID, err = recordConflict(u, context, c); err != nil {
			return err
		}
		if notice := c.String() + "; see `baton conflicts`"; !slices.Contains(u.notices, notice) {
			u.notice(notice)
		}
	}
	return nil
}

func isDismissed(c model.Conflict) bool { return c.Status == model.ConflictDismissed }

func recordConflict(u *unit, context string, c model.Conflict) (model.ConflictID, error) {
	id, err := u.NextConflictID()
	if err != nil {
		return 0, err
	}
	// The event belongs to the context alone: it is no activity on a handoff.
	event, err := u.record(0, context, model.ConflictFound{
		Conflict: id, Kind: c.Kind, Possible: c.Possible, First: c.First.Reference(), Second: c.Second.Reference(), Fingerprint: c.Fingerprint,
	})
	if err != nil {
		return 0, err
	}
	c.Apply(event)
	return id, u.PutConflict(c)
}
