package worktree

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"baton/model"
)

const largestDiffed = 2 << 20

// Diff gives a changed file's unified diff from the baseline's commit to what is on disk.
// A file that cannot be shown as text gets one line that says why.
func (t *Tree) Diff(ctx context.Context, b model.Baseline, change model.FileChange) (string, error) {
	t, err := t.reach(ctx, &b)
	if err != nil {
		return "", err
	}
	oldName := cmp.Or(change.From, change.Path)
	before, after := t.committedText(ctx, b.Commit, oldName), t.diskText(change.Path)
	if before == after && change.From == "" {
		after = t.committedText(ctx, ":0", change.Path) // undone on disk only
	}
	switch {
	case max(len(before), len(after)) > largestDiffed:
		return fmt.Sprintf("%s is over %d MB, too large to show\n", change.Path, largestDiffed>>20), nil
	case strings.ContainsRune(before, 0) || strings.ContainsRune(after, 0):
		return fmt.Sprintf("%s is a binary file\n", change.Path), nil
	case before == after:
		return fmt.Sprintf("%s was %s; its text is the same as in the commit at acceptance\n", change.Path, change.Action), nil
	}
	return udiff.Unified("a/"+oldName, "b/"+change.Path, before, after), nil
}

// committedText is empty where the commit has no such file.
func (t *Tree) committedText(ctx context.Context, commit, name string) string {
	if commit == "" {
		return ""
	}
	text, _ := t.git(ctx, "cat-file", "blob", "--end-of-options", commit+":"+name)
	return text
}

// diskText gives a link's target as git does, and reads just past the size that can be shown.
func (t *Tree) diskText(name string) string {
	if target, err := os.Readlink(filepath.Join(t.root, name)); err == nil {
		return target
	}
	file, size, err := t.open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	text := make([]byte, min(size, largestDiffed+1))
	n, _ := file.ReadAt(text, 0)
	return string(text[:n])
}
