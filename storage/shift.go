package storage

import (
	"database/sql"
	"time"

	"baton/model"
	"baton/model/shift"
)

// moment gives the one time of a query, or zero if it has none.
func (t *tx) moment(query string, args ...any) (time.Time, error) {
	millis, err := t.number(query, args...)
	if millis == 0 {
		return time.Time{}, err
	}
	return fromMillis(millis), err
}

func (t *tx) ShiftEnded(person string) (time.Time, error) {
	facts, _, err := model.EncodeChange(model.ShiftEnded{Person: person})
	if err != nil {
		return time.Time{}, err
	}
	return t.moment(`SELECT at FROM events WHERE type = ? AND facts = ? ORDER BY at DESC LIMIT 1`, model.EventShiftEnded, string(facts))
}

func (t *tx) LastOnScreen(person string) (time.Time, error) {
	const recent = 5000 // actors have no index, so only so many events are looked through
	return t.moment(`SELECT at FROM events WHERE seq > (SELECT MAX(seq) FROM events) - ? AND actor = ? AND door = ? ORDER BY seq DESC LIMIT 1`,
		recent, person, model.DoorTUI)
}

func (t *tx) ChangedFiles(since time.Time, most int) (files []shift.File, total int, err error) {
	files, err = collect(t, func(rows *sql.Rows) (f shift.File, err error) {
		err = rows.Scan(&f.Path, &f.Versions, &f.Handoff, &total)
		return f, err
	}, `SELECT source, COUNT(DISTINCT handoff), MAX(handoff), COUNT(*) OVER () FROM imports
		WHERE source <> '' AND handoff IN (SELECT id FROM handoffs WHERE since >= ? AND created >= ?)
		GROUP BY source ORDER BY MAX(handoff) DESC`+limit(most), since.UnixMilli(), since.UnixMilli())
	return files, total, err
}

func (t *tx) Decided(since time.Time, most int) ([]model.EntryID, int, error) {
	const decisions = ` WHERE e.type = ? AND e.at >= ? AND e.facts LIKE ?`
	args := []any{model.EventEntered, since.UnixMilli(), holding("kind", model.EntryDecision)}
	total, err := t.number(`SELECT COUNT(*) FROM events e`+decisions, args...)
	if err != nil {
		return nil, 0, err
	}
	events, err := t.events(decisions+` ORDER BY e.at DESC, e.seq DESC`+limit(most), args...)
	var ids []model.EntryID
	for _, e := range events {
		if entered, ok := e.Change.(model.Entered); ok {
			ids = append(ids, entered.Entry)
		}
	}
	return ids, int(total), err
}

func (t *tx) Finished(since time.Time, most int) ([]model.ID, map[model.State]int, error) {
	var w where
	w.add(true, "since >= ? AND task <> ?", since.UnixMilli(), model.ShiftTask)
	in(&w, "state", shift.FinishedStates())
	totals := map[model.State]int{}
	err := t.each(func(rows *sql.Rows) error {
		var state model.State
		var count int
		err := rows.Scan(&state, &count)
		totals[state] = count
		return err
	}, `SELECT state, COUNT(*) FROM handoffs`+w.String()+` GROUP BY state`, w.args...)
	if err != nil {
		return nil, nil, err
	}
	ids, err := collect(t, scanValue[model.ID],
		`SELECT id FROM handoffs`+w.String()+` ORDER BY state = ? DESC, since DESC, id DESC`+limit(most), append(w.args, model.StateFailed)...)
	return ids, totals, err
}

// CountDelegations searches only the head of each body: the outcome comes before the brief and the report.
func (t *tx) CountDelegations(since time.Time) (counts shift.Delegations, err error) {
	err = t.each(func(rows *sql.Rows) error { return rows.Scan(&counts.Total, &counts.Errored, &counts.Unfinished) },
		`SELECT COUNT(*), COUNT(*) FILTER (WHERE head LIKE ?), COUNT(*) FILTER (WHERE head LIKE ?)
		FROM (SELECT substr(body, 1, 2000) AS head FROM delegations WHERE active >= ?) AS recent`,
		holding("outcome", model.DelegationErrored), holding("outcome", model.DelegationUnfinished), since.UnixMilli())
	return counts, err
}

// holding is the LIKE pattern for stored JSON that has a key with a value. Quotes
// inside a text are stored escaped, so nothing that anybody wrote can match.
func holding[T ~string](key string, value T) string { return `%"` + key + `":"` + string(value) + `"%` }
