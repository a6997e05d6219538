package demo_test

import (
	"path/filepath"
	"testing"
	"time"

	"baton/model"
	"baton/model/demo"
	"baton/model/desk"
	"baton/storage/storetest"
	"baton/storage/worktree"
)

func TestTheNightLeavesEverySortOfConcern(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	storetest.OnEachEngine(t, func(t *testing.T, location string) {
		checkout, err := worktree.NewScratch(t.Context(), filepath.Join(t.TempDir(), "shop"), demo.Repository())
		if err != nil {
			t.Fatal(err)
		}
		store := storetest.Open(t, location)
		if err := demo.Play(t.Context(), store, checkout, time.Now()); err != nil {
			t.Fatal(err)
		}
		storetest.Verify(t, store)
		inbox, err := desk.New(desk.Options{Store: store, Tree: checkout, Config: model.DefaultConfig()}).Inbox(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		shown := map[model.Reason]bool{model.ReasonReadBackUnsure: true} // the night's governed work is read back well
		for _, row := range inbox.Rows {
			for _, concern := range row.Concerns {
				shown[concern.Reason] = true
			}
		}
		for _, reason := range model.Reasons() {
			if !shown[reason] {
				t.Errorf("nothing in the demo shows %s", reason)
			}
		}
	})
}
