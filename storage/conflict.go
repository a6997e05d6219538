package storage

import (
	"baton/model"
	"baton/model/desk"
)

// bothSidesStand keeps conflicts whose entries are live and whose handoff is open.
// It asks small indexes, since looking up each old conflict's sides would read a page for every one.
const bothSidesStand = `dismissed = 0
	AND first_entry NOT IN (SELECT id FROM entries WHERE live = 0)
	AND (second_entry <> 0 AND second_entry NOT IN (SELECT id FROM entries WHERE live = 0)
		OR packet_of IN (SELECT id FROM handoffs WHERE is_open = 1))`

func (t *tx) Conflicts(f desk.ConflictFilter) ([]model.Conflict, error) {
	var w where
	w.add(f.ID != 0, "id = ?", int64(f.ID))
	w.add(f.Context != "", "context = ?", f.Context)
	w.add(f.Fingerprint != "", "fingerprint = ?", f.Fingerprint)
	w.add(f.OpenOnly, bothSidesStand)
	return collect(t, scanBody[model.Conflict], `SELECT body FROM conflicts`+w.String()+` ORDER BY id`, w.args...)
}

func (t *tx) NextConflictID() (model.ConflictID, error) {
	last, err := t.number(`SELECT MAX(id) FROM conflicts`)
	return model.ConflictID(last + 1), err
}

func (t *tx) PutConflict(c model.Conflict) error { return t.put("conflicts", 1, conflictRow(c)) }

func conflictRow(c model.Conflict) row {
	c.First, c.Second = c.First.Reference(), c.Second.Reference()
	packetOf := c.Second.Handoff
	if c.Second.Entry != 0 {
		packetOf = 0
	}
	return row{
		{"id", int64(c.ID)}, {"context", c.Context}, {"fingerprint", c.Fingerprint}, {"dismissed", flag(c.Status == model.ConflictDismissed)},
		{"first_entry", int64(c.First.Entry)}, {"second_entry", int64(c.Second.Entry)}, {"packet_of", int64(packetOf)},
		{"at", c.At.UnixMilli()}, {"body", c},
	}
}
