package storage

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"baton/model"
)

// tx implements desk.Tx. Statements write their parameters as ?.
type tx struct {
	ctx     context.Context
	conn    *sql.Conn
	dialect *dialect
}

// context is what the driver gets. SQLite's starts a goroutine for every row
// of a query that can be cancelled, so there the context is only checked between rows.
func (t *tx) context() context.Context {
	if t.dialect.interruptible {
		return t.ctx
	}
	return context.Background()
}

func (t *tx) exec(statement string, args ...any) error {
	if err := t.ctx.Err(); err != nil {
		return err
	}
	_, err := t.conn.ExecContext(t.context(), t.dialect.bind(statement), args...)
	return err
}

// errEnough ends an each early without failing it.
var errEnough = errors.New("enough rows")

// each calls visit for every row. visit must not run statements of its own.
func (t *tx) each(visit func(*sql.Rows) error, query string, args ...any) error {
	rows, err := t.conn.QueryContext(t.context(), t.dialect.bind(query), args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := errors.Join(t.ctx.Err(), visit(rows)); errors.Is(err, errEnough) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return rows.Err()
}

// number gives the one value of a query, or zero if it has no row or is NULL.
func (t *tx) number(query string, args ...any) (int64, error) {
	var n sql.NullInt64
	err := t.each(func(rows *sql.Rows) error { return rows.Scan(&n) }, query, args...)
	return n.Int64, err
}

// collect scans every row of a query.
func collect[T any](t *tx, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	var all []T
	err := t.each(func(rows *sql.Rows) error {
		one, err := scan(rows)
		all = append(all, one)
		return err
	}, query, args...)
	return all, err
}

// scanValue reads a row of one plain column.
func scanValue[T any](rows *sql.Rows) (value T, err error) {
	err = rows.Scan(&value)
	return value, err
}

// scanBody reads a row of one JSON column.
func scanBody[T any](rows *sql.Rows) (value T, err error) {
	var body sql.RawBytes
	if err = rows.Scan(&body); err == nil {
		err = model.Decode(body, &value)
	}
	return value, err
}

// row is a row to store, by column.
type row []column

type column struct {
	name  string
	value any
}

// put inserts the row or, if its first keys columns are taken, replaces the
// rest. The value of a column named body is stored as JSON.
func (t *tx) put(table string, keys int, r row) error {
	names, values, updates := make([]string, len(r)), make([]any, len(r)), []string{}
	for i, c := range r {
		names[i], values[i] = c.name, c.value
		if c.name == "body" {
			body, err := json.Marshal(c.value)
			if err != nil {
				return err
			}
			values[i] = string(body)
		}
		if i >= keys {
			updates = append(updates, c.name+" = excluded."+c.name)
		}
	}
	statement := "INSERT INTO " + table + " (" + strings.Join(names, ", ") + ") VALUES " + marks(len(r))
	if keys > 0 {
		statement += " ON CONFLICT (" + strings.Join(names[:keys], ", ") + ") DO UPDATE SET " + strings.Join(updates, ", ")
	}
	return t.exec(statement, values...)
}

// insert adds a row whose key must be new.
func (t *tx) insert(table string, r row) error { return t.put(table, 0, r) }

// where collects the conditions of a query.
type where struct {
	conditions []string
	args       []any
}

// add adds a condition if it applies.
func (w *where) add(applies bool, condition string, args ...any) {
	if applies {
		w.conditions, w.args = append(w.conditions, condition), append(w.args, args...)
	}
}

// in adds "column IN (values)" unless there are no values.
func in[T any](w *where, column string, values []T) {
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = value
	}
	w.add(len(values) > 0, column+" IN "+marks(len(values)), args...)
}

func (w *where) String() string {
	if len(w.conditions) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(w.conditions, " AND ")
}

func marks(n int) string { return "(" + strings.TrimSuffix(strings.Repeat("?, ", n), ", ") + ")" }

// limit is a LIMIT clause, or nothing for zero.
func limit(n int) string {
	if n <= 0 {
		return ""
	}
	return " LIMIT " + strconv.Itoa(n)
}

// flag is how both engines store a boolean.
func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

func fromMillis(millis int64) time.Time { return time.UnixMilli(millis).UTC() }
