//go:build !cgo

package storage

import (
	"database/sql"

	"baton/model"
)

func openSQLite(string) (*sql.DB, error) {
	return nil, model.Errorf(model.CodeFault,
		"this baton was built without cgo, which its SQLite store needs; install a C compiler and build it again with CGO_ENABLED=1")
}

func sqliteCause(error) error { return nil }
