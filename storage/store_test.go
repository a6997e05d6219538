package storage_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"baton/model"
	"baton/model/desk"
	"baton/storage/storetest"
)

func TestReadingCreatesNothing(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		d, store := openDesk(t, location)
		if rows := must(d.Inbox(t.Context())).Rows; len(rows) != 0 {
			t.Fatalf("an empty store lists %v", rows)
		}
		_, err := d.Offer(t.Context(), 1, desk.OfferOptions{})
		wantRefusal(t, err, model.CodeNotFound, "no handoff H-1")
		if must(store.Exists(t.Context())) {
			t.Fatal("reading made a store")
		}
		other, _ := openDesk(t, location)
		must(other.Draft(t.Context(), packet("first")))
		if must(d.Version(t.Context())) == 0 || len(must(d.Inbox(t.Context())).Rows) != 1 {
			t.Fatal("the reader did not follow the store that another process made")
		}
	})
}

func TestTheStoreIsPrivate(t *testing.T) {
	location := filepath.Join(t.TempDir(), "odd ?#% name", "baton.db")
	d, _ := openDesk(t, location)
	must(d.Draft(t.Context(), packet("first")))
	for _, path := range append(must(filepath.Glob(filepath.Dir(location)+"/*")), location, filepath.Dir(location)) {
		if mode := must(os.Stat(path)).Mode(); mode&0o077 != 0 {
			t.Errorf("%s has mode %s", path, mode)
		}
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		d, store := openDesk(t, location)
		h := must(d.Draft(t.Context(), packet("first"))).Handoff
		version, broken := must(d.Version(t.Context())), model.Errorf(model.CodeInvalid, "no")
		h.Title = "changed"
		err := store.Write(t.Context(), func(tx desk.Tx) error { return errors.Join(tx.PutHandoff(h), broken) })
		if !errors.Is(err, broken) || must(d.Show(t.Context(), h.ID)).Title != "first" || must(d.Version(t.Context())) != version {
			t.Fatalf("the write left a trace: %v", err)
		}
	})
}

func TestRacingAcceptancesHaveOneWinner(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		d, store := openDesk(t, location)
		id := must(d.Send(t.Context(), packet("contested"), desk.OfferOptions{})).ID
		codes := make([]model.Code, 8)
		var racers sync.WaitGroup
		for i := range codes {
			racer, _ := openDesk(t, location)
			racers.Go(func() {
				_, err := racer.As(model.Actor{Name: fmt.Sprint("agent-", i)}).Accept(t.Context(), id, readBack, desk.AcceptOptions{})
				codes[i] = model.CodeOf(err)
			})
		}
		racers.Wait()
		winner := fmt.Sprint("agent-", slices.Index(codes, ""))
		slices.Sort(codes)
		if codes[1] != model.CodeConflict || codes[7] != model.CodeConflict || must(d.Show(t.Context(), id)).Owner.Name != winner {
			t.Fatalf("outcomes %q, winner %s", codes, winner)
		}
		storetest.Verify(t, store)
	})
}

func TestSearch(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		d, _ := openDesk(t, location)
		ctx := t.Context()
		for _, title := range []string{"Café webhooks in billing/charge.go", "修复支付回调的重复扣款", "obsolete wording", "nul \x00 and \xff"} {
			must(d.Draft(ctx, packet(title)))
		}
		must(d.Revise(ctx, 3, 1, packet("fresh wording")))
		must(d.Decide(ctx, desk.Decision{Context: "task-2", Choice: "Keep the queue", Reason: "it absorbs bursts"}))
		for query, want := range map[string]string{
			"CAFE": "H-1", "webhook": "H-1", "billing/charge.go": "H-1", "支付回调": "H-2", "回支": "",
			"obsolete": "", "fresh": "H-3", "bursts": "H-2", "parser": "H-3 H-4 H-2", `"wording fresh"`: "", `"fresh wording`: "H-3",
			"fresh OR cafe": "", "*": "", `'); DROP TABLE events; --`: "", "nul and": "H-4", "-fresh NEAR": "",
		} {
			var ids []string
			for _, row := range must(d.Search(ctx, query, 3)) {
				ids = append(ids, row.ID.String())
			}
			if got := strings.Join(ids, " "); got != want {
				t.Errorf("%s finds %q, want %q", query, got, want)
			}
		}
	})
}

func TestVerifyFindsStateThatEventsDoNotGive(t *testing.T) {
	for tampering, want := range map[string]string{
		`UPDATE handoffs SET state = 'done'`:                           "H-1 in handoffs",
		`UPDATE handoffs SET body = replace(body, 'planner', 'other')`: "H-1 in handoffs",
		`UPDATE tasks SET owner = 'other'`:                             "task-1 in tasks",
		`DELETE FROM entries`:                                          "L-1 is missing",
		`DELETE FROM texts WHERE seq = 1`:                              "the packet of H-1 rev 1 is missing",
	} {
		storetest.OnEachEngine(t, func(t *testing.T, location string) {
			d, store := openDesk(t, location)
			must(d.Send(t.Context(), packet("first"), desk.OfferOptions{}))
			storetest.Verify(t, store)
			storetest.Exec(t, location, tampering)
			if drift := strings.Join(must(store.Verify(t.Context())).Drift, "; "); !strings.Contains(drift, want) {
				t.Errorf("after %s the drift is %q, want %q", tampering, drift, want)
			}
		})
	}
}

func TestAStoreThatIsNotOursIsLeftAlone(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		d, _ := openDesk(t, location)
		must(d.Draft(t.Context(), packet("first")))
		storetest.Exec(t, location, `UPDATE baton SET format = 99`)
		_, err := d.Draft(t.Context(), packet("second"))
		wantRefusal(t, err, model.CodeFault, "made by a newer Baton")

		storetest.Exec(t, location, `DROP TABLE baton`)
		d, _ = openDesk(t, location)
		_, err = d.Draft(t.Context(), packet("second"))
		wantRefusal(t, err, model.CodeFault, "another program's tables")
	})
}
