package storage

import (
	"database/sql"
	"strings"

	"baton/model/desk"
)

func (t *tx) Readings(source string) ([]desk.Reading, error) {
	return collect(t, func(rows *sql.Rows) (r desk.Reading, err error) {
		err = rows.Scan(&r.Source, &r.Worktree, &r.Content, &r.Digest, &r.Gist, &r.Handoff)
		return r, err
	}, `SELECT source, worktree, content, digest, gist, handoff FROM imports WHERE source = ? ORDER BY id`, source)
}

func (t *tx) AddReading(r desk.Reading) error {
	last, err := t.number(`SELECT MAX(id) FROM imports`)
	if err != nil {
		return err
	}
	return t.insert("imports", row{
		{"id", last + 1}, {"source", r.Source}, {"worktree", strings.ToValidUTF8(r.Worktree, "?")},
		{"content", r.Content}, {"digest", r.Digest}, {"gist", r.Gist}, {"handoff", int64(r.Handoff)},
	})
}

func (t *tx) Sources() ([]string, error) {
	return collect(t, scanValue[string], `SELECT DISTINCT source FROM imports ORDER BY source`)
}
