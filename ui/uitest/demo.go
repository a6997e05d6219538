package uitest

import (
	"path/filepath"
	"testing"

	"baton/model/demo"
	"baton/storage/worktree"
)

// NewDemoWorld holds the story of `baton demo`, in which every pane has something to show.
func NewDemoWorld(t testing.TB) *World {
	t.Helper()
	w := NewWorld(t)
	checkout, err := worktree.NewScratch(t.Context(), filepath.Join(t.TempDir(), "shop-api"), demo.Repository())
	w.Check(nil, err)
	w.Check(nil, demo.Play(t.Context(), w.Store, checkout, w.Now))
	w.Dir = checkout.Root()
	w.Desk = w.DeskOver(w.Store)
	return w
}
