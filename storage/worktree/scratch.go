package worktree

import (
	"context"
	"os"
	"path/filepath"

	"baton/model/desk"
)

// Scratch is a repository that Baton made for itself, as for the demo. It is
// the only kind that Baton ever writes to.
type Scratch struct{ *Tree }

// NewScratch makes a repository in a new folder, with the files as its first commit.
func NewScratch(ctx context.Context, dir string, files map[string]string) (Scratch, error) {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return Scratch{}, err
	}
	s := Scratch{&Tree{root: resolved(dir)}}
	if err := s.Write(s.root, files); err != nil {
		return s, err
	}
	for _, args := range [][]string{{"init", "-q", "--template="}, {"add", "-Af"}, {"commit", "-qm", "Start"}} {
		if err := s.run(ctx, args...); err != nil {
			return s, err
		}
	}
	return Scratch{Open(s.root)}, nil
}

// AddWorktree gives an agent a linked worktree of its own, beside the repository.
func (s Scratch) AddWorktree(ctx context.Context, name string) (desk.Tree, error) {
	dir := s.root + "-" + name
	err := s.run(ctx, "worktree", "add", "-q", "-b", name, dir)
	return Open(dir), err
}

// Write puts files in the worktree at root.
func (Scratch) Write(root string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// run keeps the user's own identity, hooks and signing out of it.
func (s Scratch) run(ctx context.Context, args ...string) error {
	settings := []string{"-c", "user.name=baton", "-c", "user.email=baton@example.com", "-c", "commit.gpgSign=false", "-c", "core.hooksPath=" + os.DevNull}
	_, err := s.git(ctx, append(settings, args...)...)
	return err
}
