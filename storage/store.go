// Package storage keeps Baton's record in SQLite or PostgreSQL. Its SQL is
// plain; what differs between the two is behind engine and dialect.
package storage

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"strings"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
)

// engine is one kind of database.
type engine interface {
	// open connects, creating or upgrading the store as needed. For a reader
	// it creates nothing, and fails with errNoStore instead.
	open(ctx context.Context, create bool) (*sql.DB, error)
	// queue waits for this writer's turn.
	queue(ctx context.Context) (leave func(), err error)
	// snapshot copies the store into a new SQLite file.
	snapshot(ctx context.Context, db *sql.DB, path string) error
	// scrub rewrites the store without what has been deleted from it.
	scrub(ctx context.Context, db *sql.DB) error
	// explain words a failure of the database for its user.
	explain(err error) error
	dialect() *dialect
	// String names the store, without any password.
	String() string
}

var errNoStore = errors.New("nothing has been stored yet")

// Store is one Baton store. It is safe for concurrent use.
type Store struct {
	engine engine
	// opening guards db and blank. It is a channel so that a waiter can give up.
	opening chan struct{}
	db      *sql.DB
	blank   *sql.DB
}

// DefaultPatience is how long a person waits for a busy or distant store.
const DefaultPatience = 30 * time.Second

// Open names a store by its file, its folder or a postgres:// URL. Nothing is
// touched until it is used, and nothing is created until the first write.
func Open(location string, patience time.Duration) *Store {
	store := &Store{opening: make(chan struct{}, 1)}
	if IsURL(location) {
		store.engine = &postgres{url: strings.TrimSpace(location), patience: patience}
	} else {
		store.engine = &sqlite{path: databaseFile(location), patience: patience}
	}
	return store
}

// IsURL reports whether the location is meant as a server, however badly it is
// written. Taken for a file, it would start a store of its own, named with the password.
func IsURL(location string) bool {
	return strings.ContainsAny(location, ":=") && serverWords().MatchString(location) // a plain path compiles no pattern
}

var serverWords = plain.Pattern(`(?i)://|(^|[\s;])(postgres(ql)?:|(host|dbname|password)\s*=)|^[^/]+:[^/]+@`)

// String names the store, without any password.
func (s *Store) String() string { return s.engine.String() }

// Exists reports whether anything has ever been written to the store.
func (s *Store) Exists(ctx context.Context) (bool, error) {
	_, err := s.connect(ctx, false)
	if errors.Is(err, errNoStore) {
		return false, nil
	}
	return err == nil, err
}

// Prepare reads the newest handoff of a store that is a file, so that its first real use finds the connection and the
// decoders made. A failure comes again then. A server is left alone, or one that is down would be waited for twice.
func (s *Store) Prepare(ctx context.Context) {
	if _, isFile := s.engine.(*sqlite); !isFile {
		return
	}
	if exists, _ := s.Exists(ctx); exists {
		_ = s.read(ctx, func(t *tx) error {
			_, err := t.Handoffs(desk.Filter{Limit: 1})
			return err
		})
	}
}

// Close lets go of the database.
func (s *Store) Close() error {
	s.opening <- struct{}{}
	defer func() { <-s.opening }()
	var err error
	for _, db := range []*sql.DB{s.db, s.blank} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	s.db, s.blank = nil, nil
	return err
}

// Read implements desk.Store. A store that does not exist yet reads as an empty one.
func (s *Store) Read(ctx context.Context, read func(desk.Tx) error) error {
	return s.read(ctx, func(t *tx) error { return read(t) })
}

// Write implements desk.Store.
func (s *Store) Write(ctx context.Context, write func(desk.Tx) error) error {
	return s.write(ctx, func(t *tx) error { return write(t) })
}

// Version implements desk.Store.
func (s *Store) Version(ctx context.Context) (version int64, err error) {
	err = s.read(ctx, func(t *tx) error {
		version, err = t.number(`SELECT version FROM baton`)
		return err
	})
	return version, err
}

func (s *Store) read(ctx context.Context, read func(*tx) error) error {
	db, err := s.connect(ctx, false)
	d := s.engine.dialect()
	if errors.Is(err, errNoStore) {
		db, err = s.connectBlank(ctx)
		d = &sqliteDialect
	}
	if err != nil {
		return err
	}
	return s.explained(ctx, transact(ctx, db, d, d.beginRead, read))
}

func (s *Store) write(ctx context.Context, write func(*tx) error) error {
	d := s.engine.dialect()
	return s.inTurn(ctx, func(db *sql.DB) error {
		return transact(ctx, db, d, d.beginWrite, func(t *tx) error {
			// On PostgreSQL this row's lock is what makes writers take turns.
			format, err := t.number(`UPDATE baton SET version = version + 1 RETURNING format`)
			if err != nil {
				return err
			}
			if err := refuseNewer(s.engine, int(format)); err != nil {
				return err
			}
			return write(t)
		})
	})
}

// inTurn changes the store, which it creates if need be, when this writer's turn comes.
func (s *Store) inTurn(ctx context.Context, change func(*sql.DB) error) error {
	db, err := s.connect(ctx, true)
	if err != nil {
		return err
	}
	leave, err := s.engine.queue(ctx)
	if err != nil {
		return s.explained(ctx, err)
	}
	defer leave()
	return s.explained(ctx, change(db))
}

func (s *Store) connect(ctx context.Context, create bool) (*sql.DB, error) {
	return s.once(ctx, &s.db, func() (*sql.DB, error) { return s.engine.open(ctx, create) })
}

func (s *Store) connectBlank(ctx context.Context) (*sql.DB, error) {
	return s.once(ctx, &s.blank, func() (*sql.DB, error) { return openBlank(ctx) })
}

func (s *Store) once(ctx context.Context, db **sql.DB, open func() (*sql.DB, error)) (*sql.DB, error) {
	select {
	case s.opening <- struct{}{}:
		defer func() { <-s.opening }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if *db != nil {
		return *db, nil
	}
	opened, err := open()
	if err != nil {
		return nil, s.explained(ctx, err)
	}
	*db = opened
	return opened, nil
}

// explained leaves alone an error that already says what to do.
func (s *Store) explained(ctx context.Context, err error) error {
	if _, worded := errors.AsType[*model.Error](err); err == nil || worded || errors.Is(err, errNoStore) {
		return err
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	return s.engine.explain(err)
}

// transact begins by hand, since database/sql cannot ask SQLite for a reader
// on one call and a writer on the next.
func transact(ctx context.Context, db *sql.DB, d *dialect, begin string, body func(*tx) error) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	t := &tx{ctx: ctx, conn: conn, dialect: d}
	if err := t.exec(begin); err != nil {
		return err
	}
	committed := false
	defer func() {
		if committed {
			return
		}
		if _, err := conn.ExecContext(context.WithoutCancel(ctx), "ROLLBACK"); err != nil {
			// Nobody may inherit a connection that could still be inside the transaction.
			_ = conn.Raw(func(any) error { return driver.ErrBadConn })
		}
	}()
	if err := body(t); err != nil {
		return err
	}
	err = t.exec("COMMIT")
	committed = err == nil
	return err
}
