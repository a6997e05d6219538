package desk

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"baton/model"
	"baton/model/secret"
	"baton/model/terms"
)

type ledgerTx interface {
	// Entry fails with model.CodeNotFound for an unknown id.
	Entry(id model.EntryID) (model.Entry, error)
	// Entries lists oldest first.
	Entries(EntryFilter) ([]model.Entry, error)
	NextEntryID() (model.EntryID, error)
	PutEntry(model.Entry) error
}

// EntryFilter picks ledger entries. Its zero value picks all of them.
type EntryFilter struct {
	Context     string
	Handoff     model.ID
	Kind        model.EntryKind
	Author      string
	Fingerprint string
	LiveOnly    bool
	PinnedOnly  bool
	// Last keeps only so many of the newest.
	Last int
}

// Decision is a new ledger entry, of any kind.
type Decision struct {
	// Context may be left out if Handoff or Supersedes is given.
	Context string
	Handoff model.ID
	// Kind defaults to a decision.
	Kind                  model.EntryKind
	Choice, Reason, Topic string
	Pinned                bool
	Supersedes            model.EntryID
}

// EntryReceipt is how a ledger entry stands after a call.
type EntryReceipt struct {
	model.Entry
	Repeated bool     `json:"repeated,omitempty"`
	Notices  []string `json:"notices,omitempty"`
}

// Decide adds an entry to a context's ledger, unless a live one says the same.
func (s Ledger) Decide(ctx context.Context, d Decision) (EntryReceipt, error) {
	if err := d.check(); err != nil {
		return EntryReceipt{}, err
	}
	go terms.Prepare() // finding conflicts needs it, with every other writer waiting
	return s.changeEntry(ctx, func(u *unit) (model.Entry, error) {
		d.Choice, d.Reason, d.Topic = u.mask(d.Choice), u.mask(d.Reason), u.mask(d.Topic)
		entry, err := d.entry(u)
		if err != nil {
			return entry, err
		}
		same, err := u.Entries(EntryFilter{Context: entry.Context, Fingerprint: entry.Fingerprint(), LiveOnly: true, Last: 1})
		if err != nil {
			return entry, err
		}
		if len(same) > 0 && (same[0].ID != d.Supersedes || same[0].Reason == d.Reason) {
			if entry = same[0]; entry.Reason != strings.TrimSpace(d.Reason) {
				u.notice(entry.ID.String() + " keeps its first reason; to change that, supersede it")
			}
		} else if entry, err = enter(u, entry); err != nil {
			return entry, err
		}
		if d.Supersedes != 0 && d.Supersedes != entry.ID {
			if _, err := mark(u, model.Marked{Entry: d.Supersedes, Mark: model.MarkSuperseded, By: entry.ID}); err != nil {
				return entry, err
			}
		}
		if d.Pinned {
			if entry, err = mark(u, model.Marked{Entry: entry.ID, Mark: model.MarkPinned}); err != nil {
				return entry, err
			}
		}
		return entry, findConflicts(u, entry.Context, []model.Entry{entry})
	})
}

func (d Decision) check() error {
	const longest = 20_000
	needsReason := d.Kind == "" || d.Kind.NeedsReason()
	switch {
	case d.Kind != "" && !slices.Contains(model.EntryKinds(), d.Kind):
		return model.Errorf(model.CodeUsage, "unknown kind of entry %q; use one of %s", d.Kind, model.List(model.EntryKinds()))
	case strings.TrimSpace(d.Choice) == "":
		return model.Errorf(model.CodeUsage, "the entry is empty; say what was chosen")
	case needsReason && strings.TrimSpace(d.Reason) == "":
		return model.Errorf(model.CodeUsage, "a choice with no reason gets reopened; say why")
	case len(d.Choice)+len(d.Reason)+len(d.Topic) > longest:
		return model.Errorf(model.CodeInvalid, "the entry is longer than %d bytes; keep the detail in a file and name it", longest)
	case d.Context == "" && d.Handoff == 0 && d.Supersedes == 0:
		return model.Errorf(model.CodeUsage, "an entry belongs to a context; name one with --context, or a handoff with --handoff")
	}
	return model.CheckName("context", d.Context)
}

// entry settles which context and kind the new entry has.
func (d Decision) entry(u *unit) (model.Entry, error) {
	entry := model.Entry{Context: d.Context, Handoff: d.Handoff, Kind: d.Kind, Choice: d.Choice, Reason: d.Reason, Topic: d.Topic, Author: u.By.Name}
	var contexts []string
	if d.Handoff != 0 {
		h, err := u.Handoff(d.Handoff)
		if err != nil {
			return entry, err
		}
		contexts = append(contexts, h.Context)
	}
	if d.Supersedes != 0 {
		old, err := u.Entry(d.Supersedes)
		if err != nil {
			return entry, err
		}
		contexts = append(contexts, old.Context)
		entry.Kind, entry.Topic = cmp.Or(entry.Kind, old.Kind), cmp.Or(entry.Topic, old.Topic)
	}
	for _, context := range contexts {
		if entry.Context = cmp.Or(entry.Context, context); entry.Context != context {
			return entry, model.Errorf(model.CodeUsage, "the entry would be in both context %s and context %s; name only one", entry.Context, context)
		}
	}
	entry.Kind = cmp.Or(entry.Kind, model.EntryDecision)
	return entry, nil
}

// MarkEntry pins, unpins or retires an entry. Decide supersedes one.
func (s Ledger) MarkEntry(ctx context.Context, id model.EntryID, how model.Mark, why string) (EntryReceipt, error) {
	// Reading first keeps a wrong id from creating a store.
	_, err := read(ctx, s.core, func(tx Tx) (model.Entry, error) { return tx.Entry(id) })
	if err = cmp.Or(err, checkNote("reason", why)); err != nil {
		return EntryReceipt{}, err
	}
	return s.changeEntry(ctx, func(u *unit) (model.Entry, error) {
		entry, err := mark(u, model.Marked{Entry: id, Mark: how, Why: u.mask(why)})
		if len(u.events) == 0 && why != "" {
			u.notice("nothing changed, so no reason was recorded this time")
		}
		return entry, err
	})
}

// Entries lists ledger entries, oldest first.
func (s Ledger) Entries(ctx context.Context, filter EntryFilter) ([]model.Entry, error) {
	return read(ctx, s.core, func(tx Tx) ([]model.Entry, error) { return tx.Entries(filter) })
}

func (s Ledger) changeEntry(ctx context.Context, change func(*unit) (model.Entry, error)) (EntryReceipt, error) {
	return commit(ctx, s.core, func(u *unit) (EntryReceipt, error) {
		entry, err := change(u)
		return EntryReceipt{Entry: entry, Repeated: len(u.events) == 0, Notices: u.notices}, err
	})
}

func enter(u *unit, entry model.Entry) (model.Entry, error) {
	id, err := u.NextEntryID()
	if err != nil {
		return entry, err
	}
	event, err := u.record(entry.Handoff, entry.Context, model.Entered{
		Entry: id, Kind: entry.Kind, Author: entry.Author, Choice: entry.Choice, Reason: entry.Reason, Topic: entry.Topic,
	})
	if err != nil {
		return entry, err
	}
	entry.Apply(event)
	return entry, u.PutEntry(entry)
}

func mark(u *unit, marked model.Marked) (model.Entry, error) {
	entry, err := u.Entry(marked.Entry)
	if err != nil || marked.By != 0 && entry.SupersededBy == marked.By {
		return entry, err
	}
	if changes, err := entry.Admits(marked.Mark, u.By); !changes {
		return entry, err
	}
	return applyMark(u, entry, marked)
}

func applyMark(u *unit, entry model.Entry, marked model.Marked) (model.Entry, error) {
	event, err := u.record(0, entry.Context, marked)
	if err != nil {
		return entry, err
	}
	entry.Apply(event)
	return entry, u.PutEntry(entry)
}

// joinLedger adds the packet's entries that the context has never had, so
// that one which was retired does not come back with the next import.
func joinLedger(u *unit, h model.Handoff, p model.Packet) error {
	var added []model.Entry
	for _, entry := range p.Entries() {
		// An entry outlasts the edit that takes a secret out of its packet.
		entry.Choice, entry.Reason, entry.Topic = secret.Mask(entry.Choice), secret.Mask(entry.Reason), secret.Mask(entry.Topic)
		same, err := u.Entries(EntryFilter{Context: h.Context, Fingerprint: entry.Fingerprint()})
		if err != nil {
			return err
		}
		// A reason given at last is worth a new entry in place of the bare one.
		bare := slices.IndexFunc(same, func(e model.Entry) bool { return e.Live() && e.Reason == "" && entry.Reason != "" })
		if len(same) > 0 && bare < 0 {
			continue
		}
		entry.Context, entry.Handoff, entry.Author = h.Context, h.ID, h.Giver()
		if entry, err = enter(u, entry); err != nil {
			return err
		}
		if bare >= 0 {
			if _, err := applyMark(u, same[bare], model.Marked{Entry: same[bare].ID, Mark: model.MarkSuperseded, By: entry.ID}); err != nil {
				return err
			}
		}
		added = append(added, entry)
	}
	if err := findConflicts(u, h.Context, added); err != nil {
		return err
	}
	return findPacketConflicts(u, h, p)
}
