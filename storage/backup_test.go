package storage_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"baton/model"
	"baton/model/desk"
	"baton/storage"
	"baton/storage/storetest"
)

// fill gives a store a little of everything.
func fill(t *testing.T, d *desk.Desk) {
	ctx := t.Context()
	id := must(d.Send(ctx, packet("Café 支付 \x00"), desk.OfferOptions{})).ID
	must(d.As(model.Actor{Name: "executor", Run: "7"}).Accept(ctx, id, readBack, desk.AcceptOptions{}))
	must(d.Escalate(ctx, id, "", "which queue?"))
	must(d.Resolve(ctx, id, desk.Ruling{Why: "the slow one"}))
	if err := d.KeepUnsaved(ctx, model.Unsaved{Packet: packet("half written")}); err != nil {
		t.Fatal(err)
	}
}

func wantSameRecord(t *testing.T, a, b *desk.Desk) {
	t.Helper()
	ctx := t.Context()
	for name, read := range map[string]func(*desk.Desk) any{
		"events":   func(d *desk.Desk) any { return must(d.Events(ctx, desk.EventFilter{})) },
		"handoffs": func(d *desk.Desk) any { return must(d.List(ctx, desk.Filter{})) },
		"entries":  func(d *desk.Desk) any { return must(d.Entries(ctx, desk.EntryFilter{})) },
		"unsaved":  func(d *desk.Desk) any { return must(d.Unsaved(ctx)) },
		"matches":  func(d *desk.Desk) any { return must(d.Search(ctx, "cafe 支付", 5)) },
	} {
		if want := read(a); reflect.ValueOf(want).Len() == 0 || !reflect.DeepEqual(want, read(b)) {
			t.Errorf("%s differ:\n%+v\n%+v", name, want, read(b))
		}
	}
}

func TestABackupMovesAStoreWholeBetweenEngines(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, from string) {
		original, source := openDesk(t, from)
		fill(t, original)
		file := must(source.Backup(t.Context(), filepath.Join(t.TempDir(), "copy.db"))).Path
		before := must(os.ReadFile(file))
		storetest.OnEachEngine(t, func(t *testing.T, to string) {
			restored, target := openDesk(t, to)
			if err := target.Restore(t.Context(), file); err != nil {
				t.Fatal(err)
			}
			wantSameRecord(t, original, restored)
			if id := must(restored.Draft(t.Context(), packet("next"))).ID; id != 2 {
				t.Errorf("the next handoff is %s", id)
			}
			storetest.Verify(t, target)
			wantRefusal(t, target.Restore(t.Context(), file), model.CodeConflict, "holds data")
		})
		if files := must(os.ReadDir(filepath.Dir(file))); len(files) != 1 || !bytes.Equal(before, must(os.ReadFile(file))) {
			t.Errorf("the backup is not one unchanged file: %v", files)
		}
		_, err := source.Backup(t.Context(), file)
		wantRefusal(t, err, model.CodeConflict, "exists")
	})
}

func TestADamagedBackupRestoresNothing(t *testing.T) {
	d, source := openDesk(t, storetest.SQLite(t))
	fill(t, d)
	file := must(source.Backup(t.Context(), filepath.Join(t.TempDir(), "copy.db"))).Path
	whole := must(os.ReadFile(file))
	for _, damaged := range [][]byte{whole[:len(whole)/2], []byte("# Handoff\n")} {
		if err := os.WriteFile(file, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		target := storetest.Open(t, storetest.SQLite(t))
		wantRefusal(t, target.Restore(t.Context(), file), model.CodeInvalid, "not a whole Baton backup")
		if must(target.Exists(t.Context())) {
			t.Error("a refused restore made a store")
		}
	}
}

func TestAnUpgradeBacksUpFirst(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		t.Chdir(t.TempDir())
		d, old := openDesk(t, location)
		fill(t, d)
		format := storetest.Verify(t, old).Format

		undo := storage.AddMigration(`CREATE TABLE later (id INTEGER PRIMARY KEY); SELECT broken`)
		_, err := storetest.Open(t, location).Exists(t.Context())
		undo()
		if err == nil || storetest.Verify(t, old).Format != format {
			t.Fatalf("a failed upgrade gave %v, or changed the store", err)
		}

		defer storage.AddMigration(`CREATE TABLE later (id INTEGER PRIMARY KEY)`)()
		upgraded, store := openDesk(t, location)
		backups := must(store.Backups(t.Context(), must(d.Show(t.Context(), 1)).Created.At, d.Now().AddDate(1, 0, 0)))
		if storetest.Verify(t, store).Format != format+1 || len(backups) != 1 {
			t.Fatalf("the upgrade left the backups %v", backups)
		}
		restored, target := openDesk(t, storetest.SQLite(t))
		if err := target.Restore(t.Context(), backups[0].Path); err != nil {
			t.Fatal(err)
		}
		wantSameRecord(t, upgraded, restored)
	})
}
