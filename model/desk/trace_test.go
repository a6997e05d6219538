package desk_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"testing"

	"baton/model"
	"baton/model/desk"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/storage/storetest"
)

// pausingStore lets a test act between one write and the next.
type pausingStore struct {
	desk.Store
	afterWrite func()
}

func (s *pausingStore) Write(ctx context.Context, write func(desk.Tx) error) error {
	defer s.afterWrite()
	return s.Store.Write(ctx, write)
}

func traceDesk(store desk.Store) *desk.Desk {
	return desk.New(desk.Options{Store: store, Actor: model.Actor{Name: "sam"}})
}

func runOf(key string, steps int) *trace.Run {
	run := &trace.Run{Format: "codex", Key: key, Agents: []trace.Agent{{Name: "main"}}}
	for i := range steps {
		run.Steps = append(run.Steps, trace.Step{ID: trace.StepID(i + 1), Kind: trace.StepMessage, Text: fmt.Sprint("step \x00", i)})
	}
	return run
}

func storedParts(t *testing.T, location string) (count int) {
	t.Helper()
	if err := storetest.Connect(t, location).QueryRow(`SELECT COUNT(*) FROM trace_parts`).Scan(&count); err != nil {
		t.Fatal(err)
	}
	return count
}

func TestAGrownRunWritesOnlyItsNewPart(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		writes := 0
		d := traceDesk(&pausingStore{storetest.Open(t, location), func() { writes++ }})
		for _, want := range []struct {
			steps, writes int
			status        desk.TraceStatus
		}{{2000, 9, desk.TraceAdded}, {2000, 0, desk.TraceUnchanged}, {2010, 3, desk.TraceUpdated}, {5, 0, desk.TraceKept}} {
			writes = 0
			got, err := d.StoreTrace(t.Context(), runOf("a", want.steps))
			if err != nil || got.ID != 1 || got.Status != want.status || writes != want.writes {
				t.Errorf("%s is %s after %d writes (%v), want %+v", got.ID, got.Status, writes, err, want)
			}
		}
		if run, err := d.Trace(t.Context(), 1); err != nil || !reflect.DeepEqual(run, runOf("a", 2010)) || storedParts(t, location) != 8 {
			t.Errorf("the run came back changed, or left parts behind: %v", err)
		}
	})
}

func TestAnImportIsUnseenUntilWholeAndBlocksNobody(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		other := traceDesk(storetest.Open(t, location))
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		importer := traceDesk(&pausingStore{storetest.Open(t, location), func() {
			if _, err := other.StoreTrace(t.Context(), runOf("bystander", 1)); err != nil {
				t.Error(err)
			}
			if runs, err := other.Traces(t.Context()); err != nil || len(runs) != 1 {
				t.Errorf("in mid-import the runs are %v (%v)", runs, err)
			}
			cancel()
		}})
		if _, err := importer.StoreTrace(ctx, runOf("long", 2000)); !errors.Is(err, context.Canceled) {
			t.Errorf("the cancelled import gave %v", err)
		}
		if parts := storedParts(t, location); parts != 1 {
			t.Errorf("%d parts are stored, want only the bystander's", parts)
		}
	})
}

// oneLog stands for an agent's folder that holds a single session.
type oneLog struct{ desk.Logs }

func (oneLog) Runs(context.Context, string, func(done, total int64)) iter.Seq2[*trace.Run, error] {
	return func(yield func(*trace.Run, error) bool) { yield(runOf("a", 3), nil) }
}

func TestOnlyNamingItsLogBringsBackAPurgedRun(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		store := storetest.Open(t, location)
		d := desk.New(desk.Options{Store: store, Actor: model.Actor{Name: "sam"}, Logs: oneLog{}})
		if imports, purged, err := d.ImportFound(t.Context(), "log", nil); err != nil || len(imports) != 1 || purged != nil {
			t.Fatalf("a new log gave %v, %v and %v", imports, purged, err)
		}
		if err := store.Write(t.Context(), func(tx desk.Tx) error { return tx.PurgeTrace(1) }); err != nil {
			t.Fatal(err)
		}
		if imports, purged, err := d.ImportFound(t.Context(), "log", nil); err != nil || imports != nil || len(purged) != 1 {
			t.Errorf("a purged run's log gave %v, %v and %v", imports, purged, err)
		}
		if imports, err := d.ImportTraces(t.Context(), "log", nil); err != nil || len(imports) != 1 {
			t.Errorf("naming it gave %v and %v", imports, err)
		}
	})
}

func TestALapsedConfirmationIsNotCounted(t *testing.T) {
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		d := traceDesk(storetest.Open(t, location))
		for i, stage := range []struct {
			outcome trace.Outcome
			counted int
		}{{trace.NeverReturned, 0}, {trace.NeverReturned, 1}, {trace.Killed, 0}, {trace.Killed, 1}} {
			run := runOf("a", 2+i)
			run.Boundaries = []trace.Boundary{{Key: "b", Kind: trace.Delegation, Start: 1, Outcome: stage.outcome, Brief: trace.Brief{Status: trace.BriefEmpty}}}
			_, stored := d.StoreTrace(t.Context(), run)
			counts, counted := d.ConfirmedBoundaries(t.Context())
			audited, err := d.Audit(t.Context(), 1)
			if err = errors.Join(stored, counted, err); err != nil || counts[1] != stage.counted || audited.Confirmed() != stage.counted {
				t.Fatalf("stage %d counts %v (%v), want %d", i, counts, err, stage.counted)
			}
			if _, err := d.EditReviews(t.Context(), audit.Edit{Subject: audit.Subject{Run: 1, Boundary: "b"}, Confirm: audited.Boundaries[0].Standing}); err != nil {
				t.Fatal(err)
			}
		}
	})
}
