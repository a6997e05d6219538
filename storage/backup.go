package storage

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"baton/model"
)

// Backup is a copy of a store, in one SQLite file.
type Backup struct {
	Host string    `json:"host"`
	Path string    `json:"path"`
	At   time.Time `json:"at"`
}

func newBackup(path string) Backup {
	host, _ := os.Hostname() // without one, every backup counts as this machine's
	return Backup{Host: host, Path: databaseFile(path), At: time.Now().UTC()}
}

// Backup copies the store, as it is at one moment, into a new file. Others can write meanwhile.
func (s *Store) Backup(ctx context.Context, path string) (Backup, error) {
	backup := newBackup(path)
	db, err := s.connect(ctx, false)
	if errors.Is(err, errNoStore) {
		return backup, model.Errorf(model.CodeNotFound, "there is no store at %s yet, so nothing to back up", s)
	} else if err != nil {
		return backup, err
	}
	if _, err := os.Lstat(backup.Path); err == nil {
		return backup, model.Errorf(model.CodeConflict, "%s exists and was left as it is; name a new file", backup.Path)
	}
	if err := s.engine.snapshot(ctx, db, backup.Path); err != nil {
		return backup, model.Errorf(model.CodeFault, "cannot back %s up to %s: %w", s, backup.Path, model.WithoutPath(err))
	}
	backup.At = time.Now().UTC() // anything written while it was made may be in it
	if err := s.write(ctx, func(t *tx) error { return t.noteBackup(backup) }); err != nil {
		return backup, model.Errorf(model.CodeFault, "%s is whole, but a later purge will not name it: %w", backup.Path, err)
	}
	return backup, nil
}

func (t *tx) noteBackup(b Backup) error {
	return t.put("backups", 2, row{{"host", b.Host}, {"path", b.Path}, {"at", b.At.UnixMilli()}})
}

// Backups lists those made in a period that may still exist.
func (s *Store) Backups(ctx context.Context, from, until time.Time) (backups []Backup, err error) {
	err = s.read(ctx, func(t *tx) error {
		backups, err = collect(t, func(rows *sql.Rows) (b Backup, err error) {
			var at int64
			err = rows.Scan(&b.Host, &b.Path, &at)
			b.At = fromMillis(at)
			return b, err
		}, `SELECT host, path, at FROM backups WHERE at >= ? AND at <= ? ORDER BY at`, from.UnixMilli(), until.UnixMilli())
		return err
	})
	here := newBackup("").Host
	return slices.DeleteFunc(backups, func(b Backup) bool {
		_, err := os.Stat(b.Path)
		return b.Host == here && errors.Is(err, fs.ErrNotExist)
	}), err
}

// Restore fills an empty store from a backup, which it leaves as it is.
func (s *Store) Restore(ctx context.Context, path string) error {
	backup := newBackup(path)
	source, done, err := openBackup(ctx, backup.Path)
	if err != nil {
		return err
	}
	defer done()
	return transact(ctx, source, &sqliteDialect, sqliteDialect.beginRead, func(from *tx) error {
		return s.write(ctx, func(to *tx) error {
			if used, err := to.holdsData(); err != nil {
				return err
			} else if used {
				return model.Errorf(model.CodeConflict, "%s holds data and was left as it is; restore into a new store with --store", s)
			}
			if err := copyStore(from, to); err != nil {
				return err
			}
			return to.noteBackup(backup)
		})
	})
}

// openBackup opens a sound backup at the current format: itself or, if it is older, an upgraded copy.
func openBackup(ctx context.Context, path string) (db *sql.DB, done func(), err error) {
	file := &sqlite{path: path, patience: DefaultPatience}
	if missing, err := file.missing(); missing || err != nil {
		return nil, nil, model.Errorf(model.CodeInvalid, "cannot read %s; name a file that `baton backup` made", path)
	}
	if db, err = connectSQLite(path, file.patience); err != nil {
		return nil, nil, err
	}
	format, err := checkBackup(ctx, db, file)
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	if format == currentFormat() {
		return db, func() { _ = db.Close() }, nil
	}
	defer db.Close()
	folder, err := os.MkdirTemp("", "baton-restore-")
	if err != nil {
		return nil, nil, err
	}
	copied := &sqlite{path: filepath.Join(folder, "baton.db"), patience: file.patience}
	var upgraded *sql.DB
	if err = file.snapshot(ctx, db, copied.path); err == nil {
		upgraded, err = copied.open(ctx, false)
	}
	if err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(folder))
	}
	return upgraded, func() { _ = errors.Join(upgraded.Close(), os.RemoveAll(folder)) }, nil
}

func checkBackup(ctx context.Context, db *sql.DB, file *sqlite) (int, error) {
	format, err := readFormat(ctx, db, file)
	if _, worded := errors.AsType[*model.Error](err); worded && format > 0 {
		return 0, err
	}
	var damage []string
	if err == nil {
		err = transact(ctx, db, &sqliteDialect, sqliteDialect.beginRead, func(t *tx) (err error) {
			damage, err = t.damage()
			return err
		})
	}
	if err != nil || format == 0 || len(damage) > 0 {
		return 0, model.Errorf(model.CodeInvalid, "%s is not a whole Baton backup, so nothing was restored; name a file that `baton backup` made", file)
	}
	return format, nil
}
