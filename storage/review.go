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
	return counts[trace.ID](t, `SELECT trace, COUNT(*) FROM review_marks WHERE kind = ? AND boundary <> ? GROUP BY trace`,
		string(audit.MarkConfirmed), strconv.Quote(""))
}

// counts reads rows of a key and a number.
func counts[K comparable](t *tx, query string, args ...any) (map[K]int, error) {
	counted := map[K]int{}
	return counted, t.each(func(rows *sql.Rows) error {
		var key K
		var count int
		err := rows.Scan(&key, &count)
		counted[key] = count
		return err
	}, query, args...)
}
