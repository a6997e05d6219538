package storage

import (
	"fmt"
	"io/fs"
	"testing/fstest"
)

// AddMigration makes this Baton one format version newer, until undo is called.
func AddMigration(script string) (undo func()) {
	before := migrations
	files := fstest.MapFS{fmt.Sprintf("migrations/%d/later.sql", currentFormat()+1): {Data: []byte(script)}}
	names, _ := fs.Glob(before, "migrations/*/*")
	for _, name := range names {
		data, _ := fs.ReadFile(before, name)
		files[name] = &fstest.MapFile{Data: data}
	}
	migrations = files
	return func() { migrations = before }
}
