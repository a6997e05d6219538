package desk_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"baton/model"
	"baton/model/desk"
	"baton/storage/storetest"
	"baton/storage/worktree"
)

// checkouts is a repository with a second worktree, one commit behind on HANDOFF.md.
type checkouts struct {
	*testing.T
	*desk.Desk
	here, there string
}

func newCheckouts(t *testing.T) checkouts {
	t.Setenv("HOME", t.TempDir())
	store := storetest.Open(t, storetest.SQLite(t))
	c := checkouts{T: t, here: worktree.Open(t.TempDir()).Root(), there: worktree.Open(t.TempDir()).Root()}
	c.git("init", "-q")
	c.write(c.here, "HANDOFF.md", "Next: Start the queue")
	c.git("add", ".")
	c.git("commit", "-qm", "one")
	c.git("worktree", "add", "-q", "--detach", c.there)
	c.write(c.here, "HANDOFF.md", "Risks: The queue may fill\nNext: Add a consumer")
	c.git("commit", "-qam", "two")
	c.Desk = desk.New(desk.Options{Store: store, Tree: worktree.Open(c.here), Actor: model.Actor{Name: "sam", Door: model.DoorTUI}})
	return c
}

func (c checkouts) git(args ...string) {
	c.Helper()
	if out, err := exec.Command("git", append([]string{"-C", c.here, "-c", "user.name=sam", "-c", "user.email=sam@example.com"}, args...)...).CombinedOutput(); err != nil {
		c.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func (c checkouts) write(root, name, text string) {
	c.Helper()
	if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644); err != nil {
		c.Fatal(err)
	}
}

func (c checkouts) refresh(want int) []desk.Reread {
	c.Helper()
	changed, err := c.Refresh(c.Context())
	if err != nil || len(changed) != want {
		c.Fatalf("want %d changed files, got %+v, %v", want, changed, err)
	}
	return changed
}

func TestRefreshFollowsAKnownFileInEveryWorktree(t *testing.T) {
	c := newCheckouts(t)
	c.refresh(0)
	if _, err := c.ImportFile(t.Context(), desk.File{Path: "HANDOFF.md"}); err != nil {
		t.Fatal(err)
	}
	c.refresh(0) // the other worktree's copy is only an older commit

	c.write(c.there, "HANDOFF.md", "Next: Add an alert")
	got := c.refresh(1)[0]
	if got.Worktree != c.there || got.Imports[0].Superseded != 1 {
		t.Errorf("got %+v", got)
	}
	if gone, err := c.Vanished(t.Context(), got.Imports[0].ID); err != nil || len(gone) != 2 {
		t.Errorf("vanished: %v, %v", gone, err)
	}
	c.refresh(0)

	c.write(c.here, "HANDOFF.md", `{"next_action":`)
	if err := c.refresh(1)[0].Err; model.CodeOf(err) != model.CodeInvalid {
		t.Errorf("a broken file gives %v", err)
	}
}

func TestUnseenFilesAreThoseThatReadAsHandoffs(t *testing.T) {
	c := newCheckouts(t)
	c.write(c.there, "night-handover.md", "Next: Drain the queue")
	c.write(c.here, "handoff-template.md", "Next: Say what comes next")
	c.write(c.here, "about-handoffs.md", "We write one after every run.")
	want := []desk.File{{Path: "HANDOFF.md", Worktree: c.here}, {Path: "night-handover.md", Worktree: c.there}}
	for ; len(want) > 0; want = want[1:] {
		if got, err := c.UnseenFiles(t.Context()); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
		if _, err := c.ImportFile(t.Context(), want[0]); err != nil {
			t.Fatal(err)
		}
	}
}
