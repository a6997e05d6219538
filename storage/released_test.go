package storage_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"baton/model"
	"baton/model/demo"
	"baton/model/desk"
	"baton/model/trace/audit"
	"baton/storage/storetest"
	"baton/storage/worktree"
)

// releasedStore holds, as SQL text, a store made by the first release of a format. Once released it never changes.
func releasedStore(format int) string { return fmt.Sprintf("../testdata/stores/format-%d.sql", format) }

func TestEveryReleasedStoreOpensWhole(t *testing.T) {
	newest := storetest.Verify(t, storetest.Open(t, storetest.SQLite(t))).Format
	if _, err := os.Stat(releasedStore(newest)); err != nil && os.Getenv("UPDATE") != "" {
		writeReleasedStore(t, releasedStore(newest))
	}
	for format := 1; format <= newest; format++ {
		file := filepath.Join(t.TempDir(), "released.db")
		storetest.Exec(t, file, string(must(os.ReadFile(releasedStore(format)))))
		stored := storedEvents(t, file)
		storetest.OnEachEngine(t, func(t *testing.T, location string) {
			if err := storetest.Open(t, location).Restore(t.Context(), file); err != nil {
				t.Fatal(err)
			}
			wantWhole(t, location, stored)
		})
		wantWhole(t, file, stored)
	}
}

type jsonObject = map[string]any

// storedEvents reads each event's facts and text as plain JSON, before this Baton has touched the file.
func storedEvents(t *testing.T, file string) []jsonObject {
	var events []jsonObject
	eachRow(t, storetest.Connect(t, file), `SELECT json_patch(facts, COALESCE(body, '{}')) FROM events LEFT JOIN texts USING (seq) ORDER BY seq`,
		func(change string) { events = append(events, decoded([]byte(change))) })
	return events
}

func decoded(text []byte) jsonObject {
	object := jsonObject{}
	return must(object, json.Unmarshal(text, &object))
}

func wantWhole(t *testing.T, location string, stored []jsonObject) {
	d, store := openDesk(t, location)
	ctx := t.Context()
	storetest.Verify(t, store)
	events := must(d.Events(ctx, desk.EventFilter{}))
	if len(events) != len(stored) {
		t.Fatalf("%d of %d events were read", len(events), len(stored))
	}
	for i, e := range events {
		read := decoded(must(json.Marshal(e.Change)))
		for key, want := range stored[i] {
			if !reflect.DeepEqual(read[key], want) {
				t.Errorf("event %d was stored with %s = %v, and reads as %v", e.Seq, key, want, read[key])
			}
		}
		if saved, ok := e.Change.(model.Saved); ok && !e.Purged && saved.Packet.Digest() != saved.Digest {
			t.Errorf("%s rev %d no longer has its digest", e.Handoff, saved.Revision)
		}
	}
	run := must(d.Traces(ctx))[0].ID
	for what, count := range map[string]int{
		"search hits": len(must(d.Search(ctx, "webhook", 5))),
		"conflicts":   len(must(d.Conflicts(ctx, desk.ConflictFilter{OpenOnly: true}))),
		"unsaved":     len(must(d.Unsaved(ctx))),
		"delegations": len(must(d.Delegations(ctx, desk.DelegationFilter{}))),
		"trace steps": len(must(d.Trace(ctx, run)).Steps),
		"reviews":     len(must(d.Reviews(ctx, run))),
		"effects":     len(must(d.EffectsInDoubt(ctx))),
	} {
		if count == 0 {
			t.Errorf("no %s were read", what)
		}
	}
	must(d.Send(ctx, packet("written by a later Baton"), desk.OfferOptions{}))
}

// writeReleasedStore dumps the demo, with a little of what the demo lacks.
func writeReleasedStore(t *testing.T, path string) {
	t.Setenv("HOME", t.TempDir())
	ctx, folder, location := t.Context(), t.TempDir(), storetest.SQLite(t)
	d, store := openDesk(t, location)
	checkout := must(worktree.NewScratch(ctx, filepath.Join(folder, "shop"), demo.Repository()))
	if err := demo.Play(ctx, store, checkout, time.Now()); err != nil {
		t.Fatal(err)
	}
	fill(t, d)
	must(d.Purge(ctx, "H-2"))
	run := must(d.Traces(ctx))[0].ID
	subject := audit.Subject{Run: run, Boundary: must(d.Trace(ctx, run)).Boundaries[0].Key}
	must(d.EditReviews(ctx, audit.Edit{Subject: subject, Note: "The guess starts here", Tag: audit.Modes()[:1]}))
	anywhere := strings.NewReplacer(filepath.Dir(folder), "/srv", `"host":"`+must(os.Hostname())+`"`, `"host":"laptop"`)
	if err := os.WriteFile(path, []byte(anywhere.Replace(dump(t, storetest.Connect(t, location)))), 0o600); err != nil {
		t.Fatal(err)
	}
}

func dump(t *testing.T, db *sql.DB) string {
	var text strings.Builder
	line := func(statement string) { text.WriteString(statement + ";\n") }
	const own = ` FROM sqlite_master WHERE sql IS NOT NULL AND name NOT LIKE 'search\_%' ESCAPE '\'`
	line("BEGIN")
	eachRow(t, db, `SELECT sql`+own, line)
	eachRow(t, db, `SELECT name`+own+` AND type = 'table' AND name != 'search'`, func(table string) {
		var values []string
		eachRow(t, db, `SELECT 'quote("' || name || '")' FROM pragma_table_info('`+table+`')`, func(value string) { values = append(values, value) })
		eachRow(t, db, `SELECT 'INSERT INTO `+table+` VALUES (' || `+strings.Join(values, ` || ', ' || `)+` || ')' FROM `+table, line)
	})
	eachRow(t, db, `SELECT 'INSERT INTO search (docid, words) VALUES (' || docid || ', ' || quote(words) || ')' FROM search`, line)
	line("COMMIT")
	return text.String()
}

func eachRow(t *testing.T, db *sql.DB, query string, visit func(string)) {
	rows := must(db.Query(query))
	defer rows.Close()
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			t.Fatal(err)
		}
		visit(value)
	}
	if err := rows.Err(); err != nil {
		t.Fatal(err)
	}
}
