package storage_test

import (
	"strings"
	"testing"

	"baton/model/desk"
	"baton/storage"
	"baton/storage/storetest"
)

func TestPasswordsStayOutOfMessages(t *testing.T) {
	for _, location := range []string{
		"postgres://sam:hunter2@127.0.0.1:%zz/baton", "mysql://sam:hunter2@127.0.0.1/baton", "postgres://sam:12/ter2@127.0.0.1/baton",
		"postgres://sam:hunter2@/baton?host=" + t.TempDir(), "postgres:///baton?password=hunter2&host=" + t.TempDir(),
		"host=127.0.0.1 dbname=baton password=hunter2", "Host=127.0.0.1;Password=hunter2", "postgres:/sam:hunter2@127.0.0.1/baton", "sam:hunter2@127.0.0.1/baton",
	} {
		d, store := openDesk(t, location)
		_, err := d.Inbox(t.Context())
		if err == nil || strings.Contains(err.Error()+store.String(), "ter2") {
			t.Errorf("%s gives %v", store, err)
		}
	}
}

func TestAFileWithAnOddNameIsNoServer(t *testing.T) {
	for _, location := range []string{"postgres.db", "backups/2026-01-02T10:00.db", "/srv/a:b@c/baton.db", "runs/host=7/baton.db"} {
		if storage.IsURL(location) {
			t.Errorf("%s is taken for a server", location)
		}
	}
}

func TestAWriterThatVanishesHoldsNobodyUp(t *testing.T) {
	location := storetest.Postgres(t)
	// The line end is what a URL pasted into a CI secret often has.
	d, _ := openDesk(t, location+"\n")
	must(d.Draft(t.Context(), packet("before")))
	_, vanishing := openDesk(t, location+"&idle_in_transaction_session_timeout=2s")

	err := vanishing.Write(t.Context(), func(desk.Tx) error {
		must(d.Draft(t.Context(), packet("meanwhile")))
		return nil
	})
	if err == nil {
		t.Error("the silent writer's transaction was committed")
	}
	if rows := must(d.Inbox(t.Context())).Rows; len(rows) != 2 {
		t.Errorf("the store holds %d handoffs, want 2", len(rows))
	}
}
