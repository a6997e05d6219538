package synthetic_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/storage"
	"baton/storage/storetest"
	"baton/storage/synthetic"
)

var end = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

func fill(t *testing.T, size int) (store *storage.Store, handoffs []model.Handoff, events []model.Event) {
	t.Helper()
	store = storetest.Open(t, storetest.SQLite(t))
	if err := synthetic.Fill(t.Context(), store, size, end); err != nil {
		t.Fatal(err)
	}
	err := store.Read(t.Context(), func(tx desk.Tx) (err error) {
		if handoffs, err = tx.Handoffs(desk.Filter{}); err == nil {
			events, err = tx.Events(desk.EventFilter{})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return store, handoffs, events
}

func TestTheHistoryReplaysAndHasThePromisedShape(t *testing.T) {
	const size = 1100 // more than one transaction
	store, handoffs, events := fill(t, size)
	if health, err := store.Verify(t.Context()); err != nil || len(health.Damage)+len(health.Drift) > 0 || health.Handoffs != size {
		t.Fatalf("%+v, %v", health, err)
	}
	open, states := 0, map[model.State]int{}
	for _, h := range handoffs {
		if states[h.State]++; h.State.Open() {
			open++
		}
	}
	if open != synthetic.Open || len(states) != len(model.States())-1 {
		t.Errorf("%d are open, in %v; want %d, and every state but superseded", open, states, synthetic.Open)
	}
	if each := float64(len(events)) / size; each < 9 || each > 11 {
		t.Errorf("%.1f events a handoff, want about 10", each)
	}
	if !slices.IsSortedFunc(events, func(a, b model.Event) int { return a.At.Compare(b.At) }) || events[len(events)-1].At.After(end) {
		t.Error("the events are not in order of time, up to the end")
	}
}

func TestTheFastDecoderAgreesWithTheStandardOne(t *testing.T) {
	_, handoffs, events := fill(t, 300)
	for _, h := range handoffs {
		decodesAlike(t, h)
	}
	for _, e := range events {
		if saved, ok := e.Change.(model.Saved); ok {
			saved.Packet.Evidence, saved.Packet.WhyNow = []string{}, "<\u2028\x00 日本 😀 \xff\\"
			decodesAlike(t, saved)
		}
	}
}

func decodesAlike[T any](t *testing.T, value T) {
	t.Helper()
	var fast, standard T
	stored, err := json.Marshal(value)
	if err := errors.Join(err, model.Decode(stored, &fast), json.Unmarshal(stored, &standard)); err != nil || !reflect.DeepEqual(fast, standard) {
		t.Fatalf("%s\ndecodes as %+v, %v", stored, fast, err)
	}
}

func TestPacketsAreAbout2KBAndCouldBeOffered(t *testing.T) {
	_, _, events := fill(t, 100)
	packets, bytes := 0, 0
	for _, e := range events {
		if saved, ok := e.Change.(model.Saved); ok {
			packets, bytes = packets+1, bytes+len(packetfile.Markdown(saved.Packet))
			if found := lint.Errors(packetfile.Written(saved.Packet), lint.Env{Now: e.At}); len(found) > 0 {
				t.Errorf("%s: %+v", e.Handoff, found)
			}
		}
	}
	if mean := bytes / packets; mean < 1600 || mean > 2400 {
		t.Errorf("a packet has %d bytes on average", mean)
	}
}

func TestTheSameArgumentsGiveTheSameHistory(t *testing.T) {
	store, _, first := fill(t, 50)
	if _, _, second := fill(t, 50); !reflect.DeepEqual(first, second) {
		t.Error("two histories differ")
	}
	if err := synthetic.Fill(t.Context(), store, 50, end); model.CodeOf(err) != model.CodeConflict {
		t.Errorf("filling a store that is in use gave %v", err)
	}
}
