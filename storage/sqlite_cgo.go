//go:build cgo

package storage

import (
	"errors"

	"github.com/mattn/go-sqlite3"
)

func checkCgo() error { return nil }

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
