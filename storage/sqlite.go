package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"baton/model"
)

// sqlite is a store in one file, shared by the processes of one machine.
type sqlite struct {
	path     string
	patience time.Duration
}

// databaseFile lets a location name the store's folder as well as its file.
func databaseFile(location string) string {
	if info, err := os.Stat(location); err == nil && info.IsDir() || strings.HasSuffix(location, string(filepath.Separator)) {
		location = filepath.Join(location, "baton.db")
	}
	if absolute, err := filepath.Abs(location); err == nil {
		location = absolute
	}
	// Every process must queue on the same lock file, whichever link it came by.
	if resolved, err := filepath.EvalSymlinks(location); err == nil {
		return resolved
	}
	return location
}

func (s *sqlite) String() string    { return s.path }
func (s *sqlite) dialect() *dialect { return &sqliteDialect }

func (s *sqlite) open(ctx context.Context, create bool) (*sql.DB, error) {
	if missing, err := s.missing(); err != nil {
		return nil, err
	} else if missing && !create {
		return nil, errNoStore
	} else if missing {
		if err := s.create(ctx); err != nil {
			return nil, err
		}
	}
	db, err := connectSQLite(s.path, s.patience)
	if err != nil {
		return nil, err
	}
	if err := s.upgrade(ctx, db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (s *sqlite) missing() (bool, error) {
	info, err := os.Stat(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	}
	return err == nil && info.Size() == 0 && info.Mode().IsRegular(), err
}

// connectSQLite leaves the journal mode alone: the file remembers it, and
// setting it would change a file that turns out not to be Baton's.
func connectSQLite(path string, patience time.Duration) (*sql.DB, error) {
	location := url.URL{Scheme: "file", Opaque: (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()}
	// The page cache is small since a command reads most pages once: room for them costs more than asking the system again.
	location.RawQuery = fmt.Sprintf("mode=rw&_synchronous=FULL&_cache_size=64&_stmt_cache_size=32&_busy_timeout=%d", patience.Milliseconds())
	return openSQLite(location.String())
}

// openBlank stands in for a store that does not exist yet.
func openBlank(ctx context.Context) (*sql.DB, error) {
	db, err := connectSQLite(":memory:", 0)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // each connection would be a database of its own
	return db, transact(ctx, db, &sqliteDialect, sqliteDialect.beginWrite, func(t *tx) error { return t.migrate(currentFormat()) })
}

// create makes the file whole under another name first, so that nobody ever sees half a store.
func (s *sqlite) create(ctx context.Context) error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	leave, err := s.queue(ctx)
	if err != nil {
		return err
	}
	defer leave()
	if missing, err := s.missing(); err != nil || !missing {
		return err
	}
	// A deleted store's log would be taken for the new one's.
	if err := removeDatabase(s.path); err != nil {
		return err
	}
	return buildFile(s.path, func(db *sql.DB, _ string) error {
		err := transact(ctx, db, &sqliteDialect, sqliteDialect.beginWrite, func(t *tx) error { return t.migrate(currentFormat()) })
		if err == nil {
			_, err = db.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
		}
		return err
	})
}

func (s *sqlite) snapshot(ctx context.Context, db *sql.DB, path string) error {
	return buildFile(path, func(_ *sql.DB, draft string) error {
		_, err := db.ExecContext(ctx, `VACUUM INTO ?`, draft)
		return err
	})
}

// buildFile has a new private database filled, and gives it its name only once
// it is complete and on disk. What a killed attempt left behind is replaced.
func buildFile(path string, fill func(db *sql.DB, draft string) error) error {
	draft := path + ".new"
	if err := removeDatabase(draft); err != nil {
		return err
	}
	file, err := os.OpenFile(draft, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() { _ = removeDatabase(draft) }() // the next attempt would clear it too
	db, err := connectSQLite(draft, 0)
	if err == nil {
		err = errors.Join(fill(db, draft), db.Close())
	}
	// Closing any handle on a file drops the process's SQLite locks on it, so this one goes before the rename.
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func removeDatabase(path string) error {
	for _, suffix := range []string{"", "-journal", "-wal", "-shm"} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (s *sqlite) upgrade(ctx context.Context, db *sql.DB) error {
	if format, err := readFormat(ctx, db, s); err != nil || format == currentFormat() {
		return err
	}
	leave, err := s.queue(ctx)
	if err != nil {
		return err
	}
	defer leave()
	return upgrade(ctx, db, s, s.path)
}

// queue takes a lock on a side file. SQLite's own busy timeout polls, and under
// load starves some writers until they fail; the kernel's lock wakes them in turn.
func (s *sqlite) queue(ctx context.Context) (func(), error) {
	lock := flock.New(s.path + ".lock")
	leave := func() { _ = lock.Close() } // closing the file frees the lock whatever it returns
	if locked, err := lock.TryLock(); err != nil || locked {
		return leave, err
	}
	locked := make(chan error, 1)
	go func() { locked <- lock.Lock() }()
	ctx, cancel := context.WithTimeout(ctx, s.patience)
	defer cancel()
	select {
	case err := <-locked:
		return leave, err
	case <-ctx.Done():
		go func() { <-locked; leave() }()
		return nil, errBusy
	}
}

// The causes of failure that have a way out of their own.
var (
	errBusy        = errors.New("busy")
	errFull        = errors.New("full")
	errReadOnly    = errors.New("read-only")
	errNotDatabase = errors.New("not a database")
	errDamaged     = errors.New("damaged")
)

func (s *sqlite) explain(err error) error {
	cause := errors.Join(err, sqliteCause(err))
	switch {
	case errors.Is(cause, errBusy):
		return model.Errorf(model.CodeFault, "another process has held the store %s for more than %s, so nothing was changed; try again", s, s.patience)
	case errors.Is(cause, errFull), errors.Is(cause, syscall.ENOSPC), errors.Is(cause, syscall.EDQUOT), errors.Is(cause, syscall.EFBIG):
		return model.Errorf(model.CodeFault, "the disk is full, so nothing was written to the store %s; free some space and try again", s)
	case errors.Is(cause, errReadOnly), errors.Is(cause, fs.ErrPermission), errors.Is(cause, syscall.EROFS):
		return model.Errorf(model.CodeFault, "the store %s or its folder is read-only here, so nothing was changed; "+
			"from a sandbox use Baton's MCP server, or name another store with --store", s)
	case errors.Is(cause, errNotDatabase):
		return model.Errorf(model.CodeFault, "%s is not a database and was left as it is; name a Baton store, or a new file, with --store", s)
	case errors.Is(cause, errDamaged):
		return model.Errorf(model.CodeFault, "the store %s is damaged (%w); run `baton doctor`, or restore a backup into a new --store", s, err)
	}
	return model.Errorf(model.CodeFault, "the store %s failed: %w", s, err)
}
