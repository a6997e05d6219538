// Package storetest gives tests a new store on each engine.
package storetest

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"baton/storage"
)

// serverVariable names a PostgreSQL database in which tests may create schemas.
const serverVariable = "BATON_TEST_POSTGRES"

// OnEachEngine runs the test with the location of a new store on SQLite and, if there is a server, on PostgreSQL.
func OnEachEngine(t *testing.T, test func(t *testing.T, location string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// SQLite gives the location of a store that does not exist yet.
func SQLite(t testing.TB) string { return filepath.Join(t.TempDir(), "store", "baton.db") }

// NeedPostgres skips the test if there is no server, and otherwise gives its URL.
func NeedPostgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv(serverVariable)
	if server == "" {
		t.Skip("set " + serverVariable + " to a postgres:// URL to run this")
	}
	return server
}

// Postgres gives the URL of an empty schema, which is dropped after the test.
func Postgres(t testing.TB) string {
	t.Helper()
	server, schema := NeedPostgres(t), "test_"+strings.ToLower(rand.Text())
	Exec(t, server, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { Exec(t, server, "DROP SCHEMA "+schema+" CASCADE") })
	location, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	return location.String()
}

// Open opens a store until the test ends.
func Open(t testing.TB, location string) *storage.Store {
	store := storage.Open(location, storage.DefaultPatience)
	t.Cleanup(func() {
		if err := store.Close(); err != nil {
			t.Error(err)
		}
	})
	return store
}

// Connect reaches a store's database behind Baton's back, until it is closed or the test ends.
func Connect(t testing.TB, location string) *sql.DB {
	t.Helper()
	driver := "sqlite3"
	if storage.IsURL(location) {
		driver = "pgx"
	}
	db, err := sql.Open(driver, location)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// Exec runs SQL on a store's database behind Baton's back.
func Exec(t testing.TB, location, statements string) {
	t.Helper()
	db := Connect(t, location)
	defer db.Close()
	if _, err := db.Exec(statements); err != nil {
		t.Fatal(err)
	}
}

// Verify fails the test unless the store is sound and its events give its state.
func Verify(t testing.TB, store *storage.Store) storage.Health {
	t.Helper()
	health, err := store.Verify(t.Context())
	if err != nil || len(health.Damage)+len(health.Drift) > 0 {
		t.Fatalf("the store is not healthy: %v %v %v", err, health.Damage, health.Drift)
	}
	return health
}

// Rounds gives a fault test's short form or, if BATON_TEST_LONG is set, its long one.
func Rounds(short, long int) int {
	if os.Getenv("BATON_TEST_LONG") != "" {
		return long
	}
	return short
}
