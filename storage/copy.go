package storage

import (
	"database/sql"
	"slices"
	"strings"

	"baton/model"
)

// dataTables lists the tables that a copy carries. The format's row belongs to
// each store, and the search index, which differs by engine, is built again.
func (t *tx) dataTables() ([]string, error) {
	_, tables, err := t.format()
	return slices.DeleteFunc(tables, func(table string) bool {
		return table == "baton" || table == "search" || strings.HasPrefix(table, "search_")
	}), err
}

func (t *tx) holdsData() (bool, error) {
	tables, err := t.dataTables()
	for _, table := range tables {
		if table == "backups" {
			continue
		}
		if found, err := t.number(`SELECT 1 FROM ` + quoted(table) + ` LIMIT 1`); err != nil || found > 0 {
			return found > 0, err
		}
	}
	return false, err
}

// copyStore copies every row into an empty store of the same format, on either engine.
func copyStore(from, to *tx) error {
	tables, err := to.dataTables()
	if err != nil {
		return err
	}
	for _, table := range tables {
		if err := copyTable(from, to, quoted(table)); err != nil {
			return err
		}
	}
	return to.eachEvent(to.index)
}

func copyTable(from, to *tx, table string) error {
	const rowsPerStatement = 100
	var columns []string
	var batch []any
	flush := func() error {
		if len(batch) == 0 {
			return nil
		}
		tuples := slices.Repeat([]string{marks(len(columns))}, len(batch)/len(columns))
		values := batch
		batch = nil
		return to.exec(`INSERT INTO `+table+` (`+strings.Join(columns, ", ")+`) VALUES `+strings.Join(tuples, ", ")+` ON CONFLICT DO NOTHING`, values...)
	}
	err := from.each(func(rows *sql.Rows) (err error) {
		if columns == nil {
			if columns, err = rows.Columns(); err != nil {
				return err
			}
			for i := range columns {
				columns[i] = quoted(columns[i])
			}
		}
		values, err := scanAll(rows, len(columns))
		if batch = append(batch, values...); err != nil || len(batch) < rowsPerStatement*len(columns) {
			return err
		}
		return flush()
	}, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	return flush()
}

// scanAll reads a row of columns whose types only the driver knows.
func scanAll(rows *sql.Rows, columns int) ([]any, error) {
	values, targets := make([]any, columns), make([]any, columns)
	for i := range values {
		targets[i] = &values[i]
	}
	return values, rows.Scan(targets...)
}

func quoted(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// eachEvent visits every event in order, a page at a time, so that visit can run statements.
func (t *tx) eachEvent(visit func(model.Event) error) error {
	const pageSize = 1000
	for after := int64(0); ; {
		page, err := t.events(` WHERE e.seq > ? ORDER BY e.seq`+limit(pageSize), after)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, e := range page {
			if err := visit(e); err != nil {
				return err
			}
			after = e.Seq
		}
	}
}
