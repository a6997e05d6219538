//go:build cgo

package storage

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"

	"github.com/mattn/go-sqlite3"
)

func openSQLite(dsn string) (*sql.DB, error) { return sql.OpenDB(connector(dsn)), nil }

// connector opens connections that leave the log's files in place, emptied.
// Without those files a sandbox that may only read could not open the store at all.
type connector string

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.Driver().Open(string(c)) }

func (connector) Driver() driver.Driver {
	return &sqlite3.SQLiteDriver{ConnectHook: func(conn *sqlite3.SQLiteConn) error {
		if conn.GetFilename("main") == "" {
			return nil // in memory
		}
		if _, err := conn.Exec(`PRAGMA journal_size_limit = 0`, nil); err != nil {
			return err
		}
		return conn.SetFileControlInt("main", sqlite3.SQLITE_FCNTL_PERSIST_WAL, 1)
	}}
}

// sqliteCause sorts a failure of the driver, whose error type exists only with cgo.
func sqliteCause(err error) error {
	failure, ok := errors.AsType[sqlite3.Error](err)
	if !ok {
		return nil
	}
	switch failure.Code {
	case sqlite3.ErrBusy, sqlite3.ErrLocked:
		return errBusy
	case sqlite3.ErrFull:
		return errFull
	case sqlite3.ErrReadonly, sqlite3.ErrPerm:
		return errReadOnly
	case sqlite3.ErrNotADB:
		return errNotDatabase
	case sqlite3.ErrCorrupt:
		return errDamaged
	}
	return failure.SystemErrno
}
