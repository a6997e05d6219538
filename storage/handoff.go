package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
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
	stored, err := collect(t, scanHandoff,
		`SELECT h.body, t.owner, t.owner_run FROM handoffs h LEFT JOIN tasks t ON t.name = h.task`+w.String()+` ORDER BY h.id DESC`+limit(f.Limit),
		w.args...)
	if err != nil || len(stored) == 0 {
		return nil, err
	}
	handoffs := make([]model.Handoff, len(stored))
	return handoffs, decodeHandoffs(stored, handoffs)
}

type storedHandoff struct {
	body  string
	owner model.Owner
}

func scanHandoff(rows *sql.Rows) (h storedHandoff, err error) {
	err = rows.Scan(&h.body, &h.owner.Name, &h.owner.Run)
	return h, err
}

// decodeHandoffs shares a long list between processors, since decoding is most of what an inbox costs.
func decodeHandoffs(stored []storedHandoff, into []model.Handoff) error {
	const worthSharing = 100
	if half := len(stored) / 2; len(stored) > worthSharing {
		first := make(chan error)
		go func() { first <- decodeHandoffs(stored[:half], into[:half]) }()
		return errors.Join(decodeHandoffs(stored[half:], into[half:]), <-first)
	}
	var body []byte
	for i, h := range stored {
		body, into[i].Owner = append(body[:0], h.body...), h.owner
		if err := model.Decode(body, &into[i]); err != nil {
			return err
		}
	}
	return nil
}

// numbers keeps a driver from storing an id in its written form.
func numbers[T ~int64](ids []T) []int64 {
	plain := make([]int64, len(ids))
	for i, id := range ids {
		plain[i] = int64(id)
	}
	return plain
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
