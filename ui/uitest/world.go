// Package uitest drives the whole screen, key by key, over a real temporary
// store and repository. Commands run at once and the clock moves only when told
// to, so a story never sleeps.
package uitest

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"baton/model"
	"baton/model/desk"
	"baton/model/packetfile"
	"baton/storage"
	"baton/storage/tracefile"
	"baton/storage/worktree"
)

// Supervisor is who sits at the screen.
const Supervisor = "sam"

// World is a store, a git repository and a clock.
type World struct {
	testing.TB
	// Desk acts as the Supervisor. Replace it before Open to show the screen to somebody else.
	Desk  *desk.Desk
	Store *storage.Store
	// Dir is the repository.
	Dir string
	Now time.Time
}

// inUTC keeps the times on golden screens the same in every zone.
var inUTC = sync.OnceFunc(func() { time.Local = time.UTC })

// NewWorld makes an empty store in an empty repository.
func NewWorld(t testing.TB) *World {
	t.Helper()
	w := &World{TB: t, Dir: t.TempDir(), Now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
	inUTC()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("CLAUDE_CONFIG_DIR", "") // these would lead past HOME to real logs
	t.Setenv("CODEX_HOME", "")
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	if out, err := exec.Command("git", "init", "-q", w.Dir).CombinedOutput(); err != nil {
		t.Fatalf("git init: %v: %s", err, out)
	}
	w.Store = storage.Open(filepath.Join(t.TempDir(), "baton.db"), storage.DefaultPatience)
	t.Cleanup(func() { w.Store.Close() })
	w.Desk = w.DeskOver(w.Store)
	return w
}

// DeskOver makes the Supervisor's desk over another store, such as one that fails on cue.
func (w *World) DeskOver(store desk.Store) *desk.Desk {
	tree := worktree.Open(w.Dir)
	return desk.New(desk.Options{
		Store: store, Tree: tree, Logs: tracefile.Logs{Worktrees: tree.Worktrees}, Config: model.DefaultConfig(),
		Actor: model.Actor{Name: Supervisor, Door: model.DoorTUI, Supervisor: true},
		Now:   func() time.Time { return w.Now },
	})
}

// As is the desk of an agent in another shell.
func (w *World) As(agent string) *desk.Desk {
	return w.Desk.As(model.Actor{Name: agent, Door: model.DoorCLI})
}

// Check fails the test if the call whose results it is given failed.
func (w *World) Check(_ any, err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// WriteFile puts a file in the repository.
func (w *World) WriteFile(name, text string) {
	w.Helper()
	path := filepath.Join(w.Dir, name)
	w.Check(nil, os.MkdirAll(filepath.Dir(path), 0o755))
	w.Check(nil, os.WriteFile(path, []byte(text), 0o644))
}

// Draft has an agent store a packet written in Markdown.
func (w *World) Draft(agent, markdown string) model.ID {
	w.Helper()
	documents, err := packetfile.Read([]byte(markdown), packetfile.Options{})
	w.Check(nil, err)
	receipt, err := w.As(agent).Draft(w.Context(), documents[0].Packet)
	w.Check(nil, err)
	return receipt.ID
}

// Offer has an agent draft a packet and offer it to another.
func (w *World) Offer(from, to, markdown string) model.ID {
	w.Helper()
	id := w.Draft(from, markdown)
	w.Check(w.As(from).Offer(w.Context(), id, desk.OfferOptions{To: to}))
	return id
}

// Stored is a handoff as the store has it now.
func (w *World) Stored(id model.ID) desk.Record {
	w.Helper()
	record, err := w.Desk.Show(w.Context(), id)
	w.Check(nil, err)
	return record
}
