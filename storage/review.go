package storage

import (
	"database/sql"
	"encoding/json"
	"errors"
	"strconv"

	"baton/model"
	"baton/model/trace"
	"baton/model/trace/audit"
)

func (t *tx) Reviews(run trace.ID, handoff model.ID) (audit.Reviews, error) {
	reviews := audit.Reviews{}
	return reviews, t.each(func(rows *sql.Rows) error {
		var quoted, body string
		if err := rows.Scan(&quoted, &body); err != nil {
			return err
		}
		var mark audit.Mark
		key, err := strconv.Unquote(quoted)
		err = errors.Join(err, json.Unmarshal([]byte(body), &mark))
		reviews[key] = append(reviews[key], mark)
		return err
	}, `SELECT boundary, body FROM review_marks WHERE trace = ? AND handoff = ? ORDER BY position`, int64(run), int64(handoff))
}

func (t *tx) PutReview(subject audit.Subject, review audit.Review) error {
	// A key comes from a log, and may hold bytes that a TEXT column cannot.
	run, handoff, boundary := int64(subject.Run), int64(subject.Handoff), strconv.Quote(subject.Boundary)
	if err := t.exec(`DELETE FROM review_marks WHERE trace = ? AND handoff = ? AND boundary = ?`, run, handoff, boundary); err != nil {
		return err
	}
	for position, mark := range review {
		err := t.insert("review_marks", row{
			{"trace", run}, {"handoff", handoff}, {"boundary", boundary}, {"position", position},
			{"kind", string(mark.Kind)}, {"value", mark.Value}, {"at", mark.At.UnixMilli()}, {"body", mark},
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *tx) ConfirmedBoundaries() (map[trace.ID]int, error) {
	counted := map[trace.ID]int{}
	return counted, t.each(func(rows *sql.Rows) error {
		var run trace.ID
		var body sql.RawBytes
		var mark audit.Mark
		err := errors.Join(rows.Scan(&run, &body), json.Unmarshal(body, &mark))
		if !mark.Lapsed {
			counted[run]++
		}
		return err
	}, `SELECT trace, body FROM review_marks WHERE kind = ? AND boundary <> ?`, string(audit.MarkConfirmed), strconv.Quote(""))
}
