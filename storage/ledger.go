package storage

import (
	"slices"

	"baton/model"
	"baton/model/desk"
)

func (t *tx) Entry(id model.EntryID) (model.Entry, error) {
	found, err := collect(t, scanBody[model.Entry], `SELECT body FROM entries WHERE id = ?`, int64(id))
	if err != nil {
		return model.Entry{}, err
	}
	if len(found) == 0 {
		return model.Entry{}, model.Errorf(model.CodeNotFound, "there is no ledger entry %s; `baton decisions --all` shows those that exist", id)
	}
	return found[0], nil
}

func (t *tx) Entries(f desk.EntryFilter) ([]model.Entry, error) {
	var w where
	w.add(f.Context != "", "context = ?", f.Context)
	w.add(f.Handoff != 0, "handoff = ?", int64(f.Handoff))
	w.add(f.Kind != "", "kind = ?", f.Kind)
	w.add(f.Author != "", "author = ?", f.Author)
	w.add(f.Fingerprint != "", "fingerprint = ?", f.Fingerprint)
	w.add(f.LiveOnly, "live = 1")
	w.add(f.PinnedOnly, "pinned = 1")
	entries, err := collect(t, scanBody[model.Entry], `SELECT body FROM entries`+w.String()+` ORDER BY id DESC`+limit(f.Last), w.args...)
	slices.Reverse(entries)
	return entries, err
}

func (t *tx) NextEntryID() (model.EntryID, error) {
	last, err := t.number(`SELECT MAX(id) FROM entries`)
	return model.EntryID(last + 1), err
}

func (t *tx) PutEntry(e model.Entry) error { return t.put("entries", 1, entryRow(e)) }

func entryRow(e model.Entry) row {
	return row{
		{"id", int64(e.ID)}, {"context", e.Context}, {"handoff", int64(e.Handoff)}, {"kind", e.Kind}, {"author", e.Author},
		{"fingerprint", e.Fingerprint()}, {"live", flag(e.Live())}, {"pinned", flag(e.Pinned)}, {"body", e},
	}
}
