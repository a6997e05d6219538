package storage

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"net"
	"net/url"
	"strconv"
	"strings"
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
	config, err := p.config()
	if err != nil {
		return "the PostgreSQL store"
	}
	return "postgres://" + config.User + "@" + net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))) + "/" + config.Database
}

// config never passes on the parser's message, which quotes the URL.
func (p *postgres) config() (*pgx.ConnConfig, error) {
	// An @ past the host means that a / ? or # cut a password short, and the rest would be read as a name.
	if parts, err := url.Parse(p.url); err == nil && !strings.Contains(parts.EscapedPath()+parts.EscapedFragment(), "@") &&
		(parts.Path != "" || !strings.Contains(parts.RawQuery, "@")) && (parts.Scheme == "postgres" || parts.Scheme == "postgresql") {
		if config, err := pgx.ParseConfig(p.url); err == nil {
			return config, nil
		}
	}
	return nil, model.Errorf(model.CodeUsage,
		"the store's URL cannot be read; write it as postgres://USER@HOST:PORT/DATABASE, with special characters percent-encoded, or name a file by its path")
}

// idleLimit is the server's setting for how long a transaction may say nothing.
const idleLimit = "idle_in_transaction_session_timeout"

// mayIdle lifts that limit for a transaction that waits while a backup is written.
const mayIdle = `; SET LOCAL ` + idleLimit + ` = 0`

func (p *postgres) open(ctx context.Context, create bool) (*sql.DB, error) {
	const longestDial = 5 * time.Second
	config, err := p.config()
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = min(p.patience, longestDial)
	}
	config.RuntimeParams["lock_timeout"] = strconv.FormatInt(p.patience.Milliseconds(), 10)
	// A machine that vanishes in the middle of a write would otherwise hold every writer up for hours.
	config.RuntimeParams[idleLimit] = cmp.Or(config.RuntimeParams[idleLimit], "20s")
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
	// There is no row to queue for until the tables exist. The lock lasts as long as this transaction.
	return transact(ctx, db, p.dialect(), p.dialect().beginWrite+mayIdle, func(t *tx) error {
		if err := t.exec(`SELECT pg_advisory_xact_lock(hashtext('baton'))`); err != nil {
			return err
		}
		// A server has no folder to keep the backup in, so it goes in the working directory.
		return upgrade(ctx, db, p, "baton-postgres")
	})
}

func (p *postgres) snapshot(ctx context.Context, db *sql.DB, path string) error {
	return transact(ctx, db, p.dialect(), p.dialect().beginRead+mayIdle, func(from *tx) error {
		format, _, err := from.format()
		if err != nil {
			return err
		}
		return buildFile(path, func(file *sql.DB, _ string) error {
			return transact(ctx, file, &sqliteDialect, sqliteDialect.beginWrite, func(to *tx) error {
				if err := to.migrate(format); err != nil {
					return err
				}
				return copyStore(from, to)
			})
		})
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
