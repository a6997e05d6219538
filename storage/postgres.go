package storage

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"baton/model"
	"baton/model/plain"
)

// postgres is a store on a server, shared by several machines.
type postgres struct {
	url      string
	patience time.Duration
}

func (p *postgres) dialect() *dialect { return &postgresDialect }

// String is built from the parsed parts, so that no spelling of a password can slip through.
func (p *postgres) String() string {
	config, err := pgx.ParseConfig(p.url)
	if err != nil {
		return "the PostgreSQL store"
	}
	return "postgres://" + config.User + "@" + net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))) + "/" + config.Database
}

func (p *postgres) open(ctx context.Context, create bool) (*sql.DB, error) {
	const longestDial = 5 * time.Second
	config, err := pgx.ParseConfig(p.url)
	if err != nil {
		// The parser's own message quotes the URL.
		return nil, model.Errorf(model.CodeUsage,
			"the store's URL cannot be read; write it as postgres://USER@HOST:PORT/DATABASE, with special characters percent-encoded")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = min(p.patience, longestDial)
	}
	config.RuntimeParams["lock_timeout"] = strconv.FormatInt(p.patience.Milliseconds(), 10)
	db := stdlib.OpenDB(*config)
	if err := p.upgrade(ctx, db, create); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (p *postgres) upgrade(ctx context.Context, db *sql.DB, create bool) error {
	format, err := readFormat(ctx, db, p)
	if err != nil || format == currentFormat() {
		return err
	}
	if format == 0 && !create {
		return errNoStore
	}
	return transact(ctx, db, &postgresDialect, postgresDialect.beginWrite, func(t *tx) error {
		// There is no row to lock until the tables exist.
		if err := t.exec(`SELECT pg_advisory_xact_lock(hashtext('baton'))`); err != nil {
			return err
		}
		return t.migrate(currentFormat())
	})
}

// queue has nothing to do: writers queue on the server, for the row that each one bumps first.
func (p *postgres) queue(context.Context) (func(), error) { return func() {}, nil }

func (p *postgres) explain(err error) error {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return model.Errorf(model.CodeFault, "the store %s refused: %s", p, plain.Line(refusal.Message))
	}
	return model.Errorf(model.CodeFault, "the store %s cannot be reached (%s); check the server and try again", p, plain.Line(err.Error()))
}
