package storage

import (
	"database/sql"
	"slices"

	"baton/model"
	"baton/model/desk"
)

func (t *tx) Append(e *model.Event) error {
	facts, text, err := model.EncodeChange(e.Change)
	if err != nil {
		return err
	}
	last, err := t.number(`SELECT MAX(seq) FROM events`)
	if err != nil {
		return err
	}
	e.Seq = last + 1
	err = t.insert("events", row{
		{"seq", e.Seq}, {"at", e.At.UnixMilli()}, {"type", e.Change.Type()},
		{"actor", e.By.Name}, {"run", e.By.Run}, {"door", e.By.Door}, {"relayed_by", e.By.RelayedBy}, {"supervisor", flag(e.By.Supervisor)},
		{"handoff", int64(e.Handoff)}, {"task", e.Task}, {"context", e.Context}, {"facts", string(facts)}, {"purged", 0},
	})
	if err != nil || text == nil {
		return err
	}
	if err := t.exec(`INSERT INTO texts (seq, body) VALUES (?, ?)`, e.Seq, string(text)); err != nil {
		return err
	}
	if saved, ok := e.Change.(model.Saved); ok {
		if err := t.insert("revisions", row{{"handoff", int64(e.Handoff)}, {"revision", saved.Revision}, {"seq", e.Seq}}); err != nil {
			return err
		}
	}
	return t.index(*e)
}

func (t *tx) Events(f desk.EventFilter) ([]model.Event, error) {
	var w where
	w.add(f.Handoff != 0, "e.handoff = ?", int64(f.Handoff))
	w.add(f.Task != "", "e.handoff IN (SELECT id FROM handoffs WHERE task = ?)", f.Task)
	w.add(f.Context != "", "e.context = ?", f.Context)
	if len(w.conditions) > 0 {
		// The concatenation keeps the planner on the narrower index above.
		in(&w, "e.type || ''", f.Types)
	} else if len(f.Types) > 0 || !f.Since.IsZero() {
		// Times are indexed by type, so a period alone asks for every type.
		if len(f.Types) == 0 {
			f.Types = model.EventTypes()
		}
		in(&w, "e.type", f.Types)
	}
	w.add(!f.Since.IsZero(), "e.at >= ?", f.Since.UnixMilli())
	w.add(f.After != 0, "e.seq > ?", f.After)
	order := ` ORDER BY e.seq DESC`
	if !f.Since.IsZero() {
		order = ` ORDER BY e.seq + 0 DESC` // or the planner walks every event to spare itself a sort
	}
	events, err := t.events(w.String()+order+limit(f.Last), w.args...)
	slices.Reverse(events)
	return events, err
}

const selectEvents = `SELECT e.seq, e.at, e.type, e.actor, e.run, e.door, e.relayed_by, e.supervisor,
	e.handoff, e.task, e.context, e.facts, e.purged, x.body FROM events e LEFT JOIN texts x ON x.seq = e.seq`

// events finishes a query in which the events table is e.
func (t *tx) events(rest string, args ...any) ([]model.Event, error) {
	return collect(t, scanEvent, selectEvents+rest, args...)
}

func scanEvent(rows *sql.Rows) (e model.Event, err error) {
	var (
		at          int64
		eventType   model.EventType
		facts, text sql.RawBytes
	)
	err = rows.Scan(&e.Seq, &at, &eventType, &e.By.Name, &e.By.Run, &e.By.Door, &e.By.RelayedBy, &e.By.Supervisor,
		&e.Handoff, &e.Task, &e.Context, &facts, &e.Purged, &text)
	if err != nil {
		return e, err
	}
	e.At = fromMillis(at)
	e.Change, err = model.DecodeChange(eventType, facts, text)
	return e, err
}
