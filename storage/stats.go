package storage

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"baton/model"
	"baton/model/evals"
	"baton/model/trace/audit"
)

// History costs in proportion to the period and not to the store: each query walks an index by time.
func (t *tx) History(since, until time.Time) (history evals.History, err error) {
	during := func(column string) *where {
		var w where
		w.add(!since.IsZero(), column+" >= ?", since.UnixMilli())
		w.add(!until.IsZero(), column+" < ?", until.UnixMilli())
		return &w
	}

	w := during("created")
	w.add(true, "task <> ?", model.ShiftTask)
	history.Handoffs, err = collect(t, scanTally, `SELECT id, created, context, giver, receiver, state, tally FROM handoffs`+w.String(), w.args...)
	if err != nil {
		return history, err
	}

	w = during("m.at")
	in(w, "m.kind", []string{string(audit.MarkMode), string(audit.MarkWeak)})
	history.Marks, err = collect(t, scanMark, `SELECT m.handoff, m.trace, m.at, m.kind, m.value,
		COALESCE(h.context, ''), COALESCE(h.giver, ''), COALESCE(h.receiver, '')
		FROM review_marks m LEFT JOIN handoffs h ON h.id = m.handoff`+w.String(), w.args...)
	if err != nil {
		return history, err
	}

	w = during("c.at")
	w.add(true, "c.dismissed = 0")
	history.Conflicts, err = collect(t, scanDisagreement, `SELECT c.body, earlier.body, COALESCE(later.author, h.giver, '')
		FROM conflicts c JOIN entries earlier ON earlier.id = c.first_entry
		LEFT JOIN entries later ON later.id = c.second_entry LEFT JOIN handoffs h ON h.id = c.packet_of`+w.String()+` ORDER BY c.at, c.id`, w.args...)
	return history, err
}

func scanTally(rows *sql.Rows) (h evals.Handoff, err error) {
	var created int64
	var tally sql.RawBytes
	if err = rows.Scan((*int64)(&h.Handoff), &created, &h.Context, &h.Giver, &h.Receiver, (*string)(&h.State), &tally); err == nil {
		h.At, err = fromMillis(created), json.Unmarshal(tally, &h.Tally)
	}
	return h, err
}

func scanMark(rows *sql.Rows) (m evals.Mark, err error) {
	var at int64
	err = rows.Scan(&m.Handoff, &m.Trace, &at, &m.Kind, &m.Value, &m.Context, &m.Giver, &m.Receiver)
	m.At = fromMillis(at)
	return m, err
}

func scanDisagreement(rows *sql.Rows) (c evals.Conflict, err error) {
	var body, earlier sql.RawBytes
	if err = rows.Scan(&body, &earlier, &c.Receiver); err != nil {
		return c, err
	}
	var stored model.Conflict
	err = errors.Join(json.Unmarshal(body, &stored), json.Unmarshal(earlier, &c.Against))
	c.Conflict, c.Kind, c.At, c.Context = stored.ID, stored.Kind, stored.At, stored.Context
	c.Handoff, c.Giver = cmp.Or(stored.Second.Handoff, stored.First.Handoff), c.Against.Author
	return c, err
}
