package storage

import (
	"database/sql"
	"encoding/json"
	"slices"

	"baton/model"
	"baton/model/desk"
)

func (t *tx) Handoff(id model.ID) (model.Handoff, error) {
	if id == 0 {
		return model.Handoff{}, model.Errorf(model.CodeUsage, "no handoff was named; give its id, such as H-12")
	}
	found, err := t.Handoffs(desk.Filter{IDs: []model.ID{id}})
	if err != nil {
		return model.Handoff{}, err
	}
	if len(found) == 0 {
		return model.Handoff{}, model.Errorf(model.CodeNotFound, "there is no handoff %s; `baton list --all` shows those that exist", id)
	}
	return found[0], nil
}

func (t *tx) Handoffs(f desk.Filter) ([]model.Handoff, error) {
	var w where
	in(&w, "h.id", numbers(f.IDs))
	in(&w, "h.state", f.States)
	w.add(len(f.States) > 0 && !slices.ContainsFunc(f.States, func(s model.State) bool { return !s.Open() }), "h.is_open = 1")
	w.add(f.Task != "", "h.task = ?", f.Task)
	w.add(f.Context != "", "h.context = ?", f.Context)
	w.add(f.Agent != "", "(h.giver = ? OR h.receiver = ?)", f.Agent, f.Agent)
	// As a subquery, or the planner walks every id to spare itself a sort.
	w.add(!f.ChangedSince.IsZero(), "h.id IN (SELECT id FROM handoffs WHERE since >= ?)", f.ChangedSince.UnixMilli())
	w.add(f.Unsettled, "h.unsettled = 1")
	w.add(f.Before != 0, "h.id < ?", int64(f.Before))
	return collect(t, scanHandoff,
		`SELECT h.body, t.owner, t.owner_run FROM handoffs h LEFT JOIN tasks t ON t.name = h.task`+w.String()+` ORDER BY h.id DESC`+limit(f.Limit),
		w.args...)
}

// numbers keeps a driver from storing an id in its written form.
func numbers[T ~int64](ids []T) []int64 {
	plain := make([]int64, len(ids))
	for i, id := range ids {
		plain[i] = int64(id)
	}
	return plain
}

func scanHandoff(rows *sql.Rows) (h model.Handoff, err error) {
	var body sql.RawBytes
	if err = rows.Scan(&body, &h.Owner.Name, &h.Owner.Run); err == nil {
		err = model.Decode(body, &h)
	}
	return h, err
}

func (t *tx) NextID() (model.ID, error) {
	last, err := t.number(`SELECT MAX(id) FROM handoffs`)
	return model.ID(last + 1), err
}

func (t *tx) PutHandoff(h model.Handoff) error { return t.put("handoffs", 1, handoffRow(h)) }

func handoffRow(h model.Handoff) row {
	tally, _ := json.Marshal(h.Tally) // numbers and strings only
	return row{
		{"id", int64(h.ID)}, {"task", h.Task}, {"context", h.Context}, {"state", h.State}, {"is_open", flag(h.State.Open())},
		{"kind", h.Kind}, {"giver", h.Giver()}, {"receiver", h.Receiver()}, {"unsettled", flag(len(h.Work.Unsettled) > 0)},
		{"created", h.Created.At.UnixMilli()}, {"since", h.Since.UnixMilli()}, {"tally", string(tally)}, {"body", h},
	}
}

func (t *tx) Packet(r model.Revision) (model.Packet, error) {
	events, err := t.events(` WHERE e.seq = (SELECT seq FROM revisions WHERE handoff = ? AND revision = ?)`, int64(r.Handoff), r.Number)
	if err != nil {
		return model.Packet{}, err
	}
	for _, e := range events {
		if saved, ok := e.Change.(model.Saved); ok {
			return saved.Packet, nil
		}
	}
	return model.Packet{}, model.Errorf(model.CodeNotFound, "%s has no rev %d; `baton log %s` shows its revisions", r.Handoff, r.Number, r.Handoff)
}

func (t *tx) Task(name string) (model.Task, error) {
	found, err := collect(t, scanBody[model.Task], `SELECT body FROM tasks WHERE name = ?`, name)
	if err != nil || len(found) == 0 {
		return model.Task{Name: name}, err
	}
	return found[0], nil
}

func (t *tx) PutTask(task model.Task) error { return t.put("tasks", 1, taskRow(task)) }

func taskRow(task model.Task) row {
	return row{{"name", task.Name}, {"owner", task.Owner.Name}, {"owner_run", task.Owner.Run}, {"body", task}}
}
