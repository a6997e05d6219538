package desk

import (
	"cmp"
	"context"
	"slices"
	"time"

	"baton/model"
	"baton/model/trace"
)

type purgeTx interface {
	// DeleteTexts removes the events' text and their words from the search index.
	DeleteTexts([]model.Event) error
	// DeleteCopies removes what other tables hold of a handoff's text.
	DeleteCopies(model.ID) error
	// Holders lists the handoffs, and the entries outside any, whose text holds this exact text.
	Holders(text string) ([]string, error)
}

// Purge says what a purge did, and where the text may still be.
type Purge struct {
	Target   string `json:"target"`
	Repeated bool   `json:"repeated,omitempty"`
	// From and Until bound the time for which the store held the text, and so which backups have it.
	From  time.Time `json:"-"`
	Until time.Time `json:"-"`
	// Elsewhere names other records that hold some of the text.
	Elsewhere []string `json:"elsewhere"`
}

// Purge removes the text of a handoff, a ledger entry, a trace or a delegation
// from the record, keeping who did what and the digests.
func (s Ledger) Purge(ctx context.Context, id string) (Purge, error) {
	if entry, err := model.ParseEntryID(id); err == nil {
		return s.purgeEntry(ctx, entry)
	}
	if run, err := trace.ParseID(id); err == nil {
		return s.purgeTrace(ctx, run)
	}
	if delegation, err := model.ParseDelegationID(id); err == nil {
		return s.purgeDelegation(ctx, delegation)
	}
	handoff, err := model.ParseID(id)
	if err != nil {
		return Purge{}, model.Errorf(model.CodeNotFound, "nothing is called %q; ids look like H-12, L-7, T-3 or D-7 and match exactly", id)
	}
	return s.purgeHandoff(ctx, handoff)
}

// purgeHandoff withdraws a handoff that is open, since a blank contract binds nobody.
func (s Ledger) purgeHandoff(ctx context.Context, id model.ID) (Purge, error) {
	if _, err := s.Show(ctx, id); err != nil {
		return Purge{}, err
	}
	return s.purge(ctx, id.String(), func(u *unit, purge *Purge) error {
		chain, h, err := u.open(id)
		if err != nil {
			return err
		}
		if h.State.Open() {
			if err := chain.Withdraw(h, ""); err != nil {
				return err
			}
		}
		if err := u.flush(); err != nil {
			return err
		}
		events, err := handoffEvents(u, id)
		if err != nil {
			return err
		}
		if err := eraseEvents(u, purge, events); err != nil {
			return err
		}
		if err := u.DeleteCopies(id); err != nil {
			return err
		}
		if *h, err = replayHandoff(u, *h); err != nil {
			return err
		}
		if !purge.Repeated {
			chain.Record(h, model.Purged{Target: purge.Target})
		}
		return cmp.Or(noteHeirs(u, purge, *h), noteShifts(u, purge, id))
	})
}

// purgeEntry leaves alone the handoff, if any, that the entry was made with.
func (s Ledger) purgeEntry(ctx context.Context, id model.EntryID) (Purge, error) {
	entry, err := read(ctx, s.core, func(tx Tx) (model.Entry, error) { return tx.Entry(id) })
	if err != nil {
		return Purge{}, err
	}
	return s.purge(ctx, id.String(), func(u *unit, purge *Purge) error {
		events, err := u.Events(EventFilter{Context: entry.Context})
		if err != nil {
			return err
		}
		events = slices.DeleteFunc(events, func(e model.Event) bool { return entryOf(e) != id })
		dismissals, err := dismissalsOf(u, entry.Context, func(side model.Side) bool { return side.Entry == id })
		if err != nil {
			return err
		}
		events = slices.SortedFunc(slices.Values(append(events, dismissals...)), bySeq)
		if err := eraseEvents(u, purge, events); err != nil || purge.Repeated {
			return err
		}
		if entry.Handoff != 0 {
			purge.alsoIn(entry.Handoff.String() + ", with which it was recorded, may say the same in its packet or its log")
		}
		if err := blankEntry(u, id); err != nil {
			return err
		}
		_, err = u.record(0, entry.Context, model.Purged{Target: purge.Target})
		return err
	})
}

func (c *core) purge(ctx context.Context, target string, erase func(*unit, *Purge) error) (Purge, error) {
	purge := Purge{Target: target, Elsewhere: []string{}}
	err := c.write(ctx, func(u *unit) error {
		if !u.By.Supervisor {
			return model.Errorf(model.CodeForbidden, "cannot purge %s as %s: only a supervisor may", target, u.By.Name)
		}
		purge.Until = u.At
		return erase(u, &purge)
	})
	return purge, err
}

// eraseEvents deletes the events' text, and finds who else holds a secret that was in it.
func eraseEvents(u *unit, purge *Purge, events []model.Event) error {
	purge.From = events[0].At
	unpurged := slices.DeleteFunc(slices.Clone(events), func(e model.Event) bool {
		return e.Purged || e.Change.Type() == model.EventPurged
	})
	if purge.Repeated = len(unpurged) == 0; purge.Repeated {
		if last := events[len(events)-1]; last.Change.Type() == model.EventPurged {
			purge.Until = last.At
		}
		return nil
	}
	if err := u.DeleteTexts(unpurged); err != nil {
		return err
	}
	return noteSecretHolders(u, purge, unpurged)
}

// replayHandoff stores a handoff and its ledger entries as their events give them now that the text is gone.
func replayHandoff(u *unit, h model.Handoff) (model.Handoff, error) {
	events, err := u.Events(EventFilter{Handoff: h.ID})
	if err != nil {
		return h, err
	}
	replay := model.NewReplay()
	replay.Apply(events...)
	for id := range replay.Entries {
		if err := blankEntry(u, id); err != nil {
			return h, err
		}
	}
	blank := *replay.Handoffs[h.ID]
	blank.Owner = h.Owner
	return blank, u.PutHandoff(blank)
}

func blankEntry(u *unit, id model.EntryID) error {
	entry, err := u.Entry(id)
	if err != nil {
		return err
	}
	entry.Choice, entry.Reason, entry.Topic, entry.Purged = "", "", "", true
	return u.PutEntry(entry)
}

// handoffEvents lists a handoff's own events, and the rulings on its ledger entries and its conflicts.
func handoffEvents(u *unit, id model.ID) ([]model.Event, error) {
	own, err := u.Events(EventFilter{Handoff: id})
	if err != nil {
		return nil, err
	}
	// An imported draft can move, and leave its entries in another context.
	contexts, entries := map[string]bool{}, map[model.EntryID]bool{}
	for _, e := range own {
		contexts[e.Context], entries[entryOf(e)] = true, true
	}
	events := own
	for context := range contexts {
		marks, marksErr := u.Events(EventFilter{Context: context, Types: model.MarkTypes()})
		dismissals, err := dismissalsOf(u, context, func(side model.Side) bool { return side.Handoff == id })
		if err := cmp.Or(marksErr, err); err != nil {
			return nil, err
		}
		events = slices.Concat(events, dismissals, slices.DeleteFunc(marks, func(mark model.Event) bool { return !entries[entryOf(mark)] }))
	}
	slices.SortFunc(events, bySeq)
	return events, nil
}

func bySeq(a, b model.Event) int { return cmp.Compare(a.Seq, b.Seq) }

// dismissalsOf lists the rulings on conflicts with a side that is being purged, since their reasons speak of it.
func dismissalsOf(u *unit, context string, purged func(model.Side) bool) ([]model.Event, error) {
	conflicts, err := u.Conflicts(ConflictFilter{Context: context})
	if err != nil {
		return nil, err
	}
	events, err := u.Events(EventFilter{Context: context, Types: []model.EventType{model.EventConflictDismissed}})
	return slices.DeleteFunc(events, func(e model.Event) bool {
		dismissed, _ := e.Change.(model.Dismissed)
		return !slices.ContainsFunc(conflicts, func(c model.Conflict) bool {
			return c.ID == dismissed.Conflict && (purged(c.First) || purged(c.Second))
		})
	}), err
}

// entryOf gives the ledger entry that an event made, marked or purged, if any.
func entryOf(e model.Event) model.EntryID {
	switch c := e.Change.(type) {
	case model.Entered:
		return c.Entry
	case model.Marked:
		return c.Entry
	case model.Purged:
		id, _ := model.ParseEntryID(c.Target)
		return id
	}
	return 0
}
