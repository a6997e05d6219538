package storage

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"baton/model"
)

//go:embed migrations
var embeddedMigrations embed.FS

// migrations has a folder of SQL files for each format version, from 1 up. A
// released folder never changes. Tests put in a later version of their own.
var migrations fs.FS = embeddedMigrations

func currentFormat() int {
	versions, _ := fs.ReadDir(migrations, "migrations") // embedded, so always there
	return len(versions)
}

// format gives the store's format version: zero for a database with no Baton in it.
func (t *tx) format() (format int, tables []string, err error) {
	tables, err = collect(t, scanValue[string], t.dialect.tables)
	if err != nil || !slices.Contains(tables, "baton") {
		return 0, tables, err
	}
	stored, err := t.number(`SELECT format FROM baton`)
	return int(stored), tables, err
}

// readFormat refuses a database that is not this Baton's to use.
func readFormat(ctx context.Context, db *sql.DB, e engine) (format int, err error) {
	err = transact(ctx, db, e.dialect(), e.dialect().beginRead, func(t *tx) error {
		var tables []string
		if format, tables, err = t.format(); err == nil && format == 0 && len(tables) > 0 {
			return model.Errorf(model.CodeFault,
				"%s holds another program's tables, such as %s, and was left as it is; give Baton a place of its own with --store", e, tables[0])
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	return format, refuseNewer(e, format)
}

func refuseNewer(e engine, format int) error {
	if format <= currentFormat() {
		return nil
	}
	return model.Errorf(model.CodeFault, "%s was made by a newer Baton (store format %d; this one reads up to %d) and was left as it is; upgrade Baton",
		e, format, currentFormat())
}

// upgrade brings a store to the current format, after backing it up beside
// the given path. The caller has made sure that no other writer is running.
func upgrade(ctx context.Context, db *sql.DB, e engine, beside string) error {
	format, err := readFormat(ctx, db, e)
	if err != nil || format == currentFormat() {
		return err
	}
	backup := newBackup(fmt.Sprintf("%s.format-%d.bak", beside, format))
	if format > 0 {
		if err := e.snapshot(ctx, db, backup.Path); err != nil {
			return model.Errorf(model.CodeFault, "%s must be upgraded, but was left as it is because its backup %s failed: %w", e, backup.Path, model.WithoutPath(err))
		}
	}
	return transact(ctx, db, e.dialect(), e.dialect().beginWrite, func(t *tx) error {
		if err := t.migrate(currentFormat()); err != nil || format == 0 {
			return err
		}
		return t.noteBackup(backup)
	})
}

// migrate brings the store to a format version, all within the one transaction.
func (t *tx) migrate(to int) error {
	format, _, err := t.format()
	if err != nil || format >= to {
		return err
	}
	for version := format + 1; version <= to; version++ {
		files, err := fs.Glob(migrations, path.Join("migrations", strconv.Itoa(version), "*.sql"))
		if err != nil {
			return err
		}
		for _, file := range files {
			if only := path.Ext(strings.TrimSuffix(file, ".sql")); only != "" && only != "."+t.dialect.name {
				continue
			}
			if err := t.runScript(file); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return t.exec(`UPDATE baton SET format = ?`, to)
}

func (t *tx) runScript(file string) error {
	script, err := fs.ReadFile(migrations, file)
	if err == nil {
		_, err = t.conn.ExecContext(t.context(), string(script))
	}
	return err
}
