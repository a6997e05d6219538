package storage

import (
	"strconv"
	"strings"
)

// dialect is all the SQL that differs between the engines, beside the search table's own migration.
type dialect struct {
	// name is the suffix of the migration files that only this engine runs.
	name       string
	beginRead  string
	beginWrite string
	// numbered is set if parameters are written $1 and not ?.
	numbered bool
	// interruptible is set if passing a context to the driver is cheap.
	interruptible bool
	// tables lists the store's tables by name.
	tables string
	// integrity lists what is wrong with the store's files, if the engine can tell.
	integrity string
	// index adds words under a docid, and matches is the condition that finds them by a query.
	index   string
	matches string
	query   func(phrases [][]string, prefixes bool) string
}

var sqliteDialect = dialect{
	name:       "sqlite",
	beginRead:  `BEGIN`,
	beginWrite: `BEGIN IMMEDIATE`,
	tables:     `SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name`,
	integrity:  `PRAGMA integrity_check(20)`,
	index:      `INSERT INTO search (docid, words) VALUES (?, ?)`,
	matches:    `words MATCH ?`,
	query: func(phrases [][]string, prefixes bool) string {
		return joinPhrases(phrases, prefixes, `"`, " ", "*", `"`, " ")
	},
}

var postgresDialect = dialect{
	name:          "postgres",
	beginRead:     `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`,
	beginWrite:    `BEGIN ISOLATION LEVEL READ COMMITTED`,
	numbered:      true,
	interruptible: true,
	tables:        `SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY tablename`,
	integrity: `SELECT 'the index ' || c.relname || ' is not valid' FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid
		WHERE NOT i.indisvalid AND c.relnamespace = current_schema()::regnamespace`,
	// A tsvector holds at most a megabyte.
	index:   `INSERT INTO search (docid, words) VALUES (?, to_tsvector('simple', left(?, 250000)))`,
	matches: `words @@ to_tsquery('simple', ?)`,
	query: func(phrases [][]string, prefixes bool) string {
		return joinPhrases(phrases, prefixes, "(", " <-> ", ":*", ")", " & ")
	},
}

func joinPhrases(phrases [][]string, prefixes bool, open, between, star, shut, and string) string {
	const shortestPrefix = 3 // anything shorter matches too much to be quick or useful
	parts := make([]string, len(phrases))
	for i, words := range phrases {
		phrase := strings.Join(words, between)
		if prefixes && len(words[len(words)-1]) >= shortestPrefix {
			phrase += star
		}
		parts[i] = open + phrase + shut
	}
	return strings.Join(parts, and)
}

// bind rewrites a statement's parameters for the engine. No statement has a ? in a literal.
func (d *dialect) bind(statement string) string {
	if !d.numbered {
		return statement
	}
	var bound strings.Builder
	for i, part := range strings.Split(statement, "?") {
		if i > 0 {
			bound.WriteString("$" + strconv.Itoa(i))
		}
		bound.WriteString(part)
	}
	return bound.String()
}
