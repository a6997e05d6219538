package storage

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strings"

	"baton/model"
)

func (t *tx) DeleteTexts(events []model.Event) error {
	for _, e := range events {
		for _, statement := range []string{
			`DELETE FROM texts WHERE seq = ?`, `DELETE FROM search WHERE docid = ?`, `UPDATE events SET purged = 1 WHERE seq = ?`,
		} {
			if err := t.exec(statement, e.Seq); err != nil {
				return err
			}
		}
	}
	return nil
}

// copyTables hold text about a handoff outside its events, in rows with a handoff column.
var copyTables = []string{"unsaved", "review_marks"}

func (t *tx) DeleteCopies(id model.ID) error {
	for _, table := range copyTables {
		if err := t.exec(`DELETE FROM `+table+` WHERE handoff = ?`, int64(id)); err != nil {
			return err
		}
	}
	return nil
}

func (t *tx) Holders(text string) ([]string, error) {
	stored, err := json.Marshal(text)
	if err != nil {
		return nil, err
	}
	pattern := strings.NewReplacer(`!`, `!!`, `%`, `!%`, `_`, `!_`).Replace(string(stored[1 : len(stored)-1]))
	events, err := t.events(` WHERE x.body LIKE ? ESCAPE '!' ORDER BY e.seq`, "%"+pattern+"%")
	var holders []string
	for _, e := range events {
		holder := e.Handoff.String()
		if entered, ok := e.Change.(model.Entered); ok && e.Handoff == 0 {
			holder = entered.Entry.String()
		}
		if holder != "" && !slices.Contains(holders, holder) {
			holders = append(holders, holder)
		}
	}
	return holders, err
}

// Scrub rewrites the store so that deleted text is gone from its index, its free pages and its log.
func (s *Store) Scrub(ctx context.Context) error {
	return s.inTurn(ctx, func(db *sql.DB) error { return s.engine.scrub(ctx, db) })
}

func (s *sqlite) scrub(ctx context.Context, db *sql.DB) error {
	// FTS4 keeps deleted words until its segments are merged.
	if _, err := db.ExecContext(ctx, `INSERT INTO search (search) VALUES ('optimize'); VACUUM`); err != nil {
		return err
	}
	var blocked, frames, copied int
	if err := db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &frames, &copied); err != nil || blocked == 0 {
		return err
	}
	return model.Errorf(model.CodeFault, "another process is still reading %s, so the text remains in its files; stop that one and purge again", s)
}

func (p *postgres) scrub(ctx context.Context, db *sql.DB) error {
	var tables []string
	err := transact(ctx, db, p.dialect(), p.dialect().beginRead, func(t *tx) (err error) {
		tables, err = collect(t, scanValue[string], t.dialect.tables)
		return err
	})
	for _, table := range tables {
		// Analysing replaces the sampled values that the planner keeps.
		if _, err := db.ExecContext(ctx, `VACUUM (FULL, ANALYZE) `+quoted(table)); err != nil {
			return err
		}
	}
	return err
}
