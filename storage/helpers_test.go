package storage_test

import (
	"strings"
	"testing"

	"baton/model"
	"baton/model/desk"
	"baton/storage"
	"baton/storage/storetest"
	"baton/storage/worktree"
)

var supervisor = model.Actor{Name: "sam", Door: model.DoorCLI, Supervisor: true}

func openDesk(t *testing.T, location string) (*desk.Desk, *storage.Store) {
	store := storetest.Open(t, location)
	return desk.New(desk.Options{Store: store, Tree: worktree.Open(t.TempDir()), Config: model.DefaultConfig(), Actor: supervisor}), store
}

func packet(title string) model.Packet {
	return model.Packet{
		Title: title, Kind: model.Continuation, From: "planner", To: model.Anyone,
		CurrentState: "The parser is written", NextAction: "Add the retry test",
		Decisions: []model.Decision{{Choice: "Retry three times for " + title, Reason: "the provider drops one call in fifty"}},
	}
}

var readBack = model.ReadBack{Revision: 1, NextAction: "I will add a test of the retry"}

// must unwraps a call that the test needs to succeed.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantRefusal(t *testing.T, err error, code model.Code, words string) {
	t.Helper()
	if model.CodeOf(err) != code || !strings.Contains(err.Error(), words) {
		t.Fatalf("got %s: %v; want %s with %q", model.CodeOf(err), err, code, words)
	}
}
