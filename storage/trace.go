package storage

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/model/trace"
)

func (t *tx) Traces() ([]trace.Summary, error) {
	return collect(t, scanBody[trace.Summary], `SELECT summary FROM traces WHERE purged = 0 ORDER BY id DESC`)
}

func (t *tx) Trace(id trace.ID) (stored desk.StoredTrace, err error) {
	err = t.each(func(rows *sql.Rows) error {
		var summary, body sql.RawBytes
		if err := rows.Scan(&stored.Identity, &summary, &body); err != nil {
			return err
		}
		return errors.Join(json.Unmarshal(summary, &stored.Summary), json.Unmarshal(body, &stored))
	}, `SELECT identity, summary, body FROM traces WHERE id = ? AND purged = 0`, int64(id))
	if err == nil && stored.Identity == "" {
		err = noSuchTrace(id)
	}
	return stored, err
}

func noSuchTrace(id trace.ID) error {
	return model.Errorf(model.CodeNotFound, "there is no run %s; `baton trace list` shows those that are stored", id)
}

func (t *tx) TraceSince(id trace.ID) (time.Time, error) {
	since, err := collect(t, scanValue[int64], `SELECT since FROM traces WHERE id = ?`, int64(id))
	if err != nil || len(since) == 0 {
		return time.Time{}, cmp.Or(err, noSuchTrace(id))
	}
	return fromMillis(since[0]), nil
}

func (t *tx) TraceID(identity string) (id trace.ID, stored bool, err error) {
	err = t.each(func(rows *sql.Rows) error { return rows.Scan(&id, &stored) },
		`SELECT id, 1 - purged FROM traces WHERE identity = ?`, identity)
	if err != nil || id != 0 {
		return id, stored, err
	}
	last, err := t.number(`SELECT MAX(id) FROM traces`)
	return trace.ID(last + 1), false, err
}

func (t *tx) PutTrace(stored desk.StoredTrace) error {
	summary, err := json.Marshal(stored.Summary)
	if err != nil {
		return err
	}
	since, err := t.number(`SELECT since FROM traces WHERE id = ?`, int64(stored.Summary.ID))
	if err != nil {
		return err
	}
	return t.put("traces", 1, row{
		{"id", int64(stored.Summary.ID)}, {"identity", stored.Identity}, {"since", cmp.Or(since, stored.Summary.Imported.UnixMilli())},
		{"purged", 0}, {"summary", string(summary)}, {"body", stored},
	})
}

// PurgeTrace also removes the parts of any import that was killed before it finished.
func (t *tx) PurgeTrace(id trace.ID) error {
	if err := t.exec(`UPDATE traces SET purged = 1, summary = '', body = '' WHERE id = ?`, int64(id)); err != nil {
		return err
	}
	if err := t.exec(`DELETE FROM review_marks WHERE trace = ?`, int64(id)); err != nil {
		return err
	}
	return t.exec(`DELETE FROM trace_parts WHERE identity NOT IN (SELECT identity FROM traces WHERE purged = 0)`)
}

func (t *tx) TracePartNames(identity string) ([]string, error) {
	return collect(t, scanValue[string], `SELECT name FROM trace_parts WHERE identity = ?`, identity)
}

func (t *tx) TracePart(identity, name string) ([]trace.Step, error) {
	parts, err := collect(t, scanBody[[]trace.Step], `SELECT steps FROM trace_parts WHERE identity = ? AND name = ?`, identity, name)
	if err != nil {
		return nil, err
	}
	if len(parts) == 0 {
		return nil, model.Errorf(model.CodeFault, "a stored run has lost some of its steps; purge it and import its log again")
	}
	return parts[0], nil
}

func (t *tx) PutTracePart(identity, name string, steps json.RawMessage) error {
	return t.put("trace_parts", 2, row{{"identity", identity}, {"name", name}, {"steps", string(steps)}})
}

func (t *tx) DeleteTracePart(identity, name string) error {
	return t.exec(`DELETE FROM trace_parts WHERE identity = ? AND name = ?`, identity, name)
}
