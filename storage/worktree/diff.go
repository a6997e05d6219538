package worktree

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"baton/model"
)

const largestDiffed = 2 << 20

// Diff gives a changed file's unified diff from the baseline's commit to what is on disk.
// A file that cannot be shown as text gets one line that says why.
func (t *Tree) Diff(ctx context.Context, b model.Baseline, change model.FileChange) (string, error) {
	t, err := t.locate(ctx, &b)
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

// Movement says how the baseline's worktree, or without one this worktree, has moved since a commit.
func (t *Tree) Movement(ctx context.Context, b *model.Baseline, since string) (*model.Movement, error) {
	t, err := t.locate(ctx, b)
	if err != nil || t.commonDir == "" {
		return nil, err
	}
	now, err := t.status(ctx)
	if err != nil {
		return nil, err
	}
	moved := &model.Movement{Since: since, Head: now.commit, Branch: now.branch, Uncommitted: now.names()}
	if now.commit == since || now.commit == "" {
		return moved, nil
	}
	from, err := t.startingPoint(ctx, since)
	if moved.Lost = model.CodeOf(err) == model.CodeNotFound; moved.Lost {
		return moved, nil
	} else if err != nil {
		return nil, err
	}
	files, err := t.git(ctx, "diff-tree", "-z", "-r", "--name-only", from, now.commit, "--")
	if err != nil {
		return nil, err
	}
	moved.Files = records(files)
	return moved, t.countCommits(ctx, moved)
}

func (t *Tree) countCommits(ctx context.Context, moved *model.Movement) error {
	const commitsListed = 10
	span := moved.Head
	if moved.Since != "" {
		span = moved.Since + "..." + moved.Head
	}
	out, err := t.git(ctx, "log", "-z", "--left-right", "--format=%m%n%H%n%at%n%an%n%s", span, "--")
	for _, record := range records(out) {
		f := strings.SplitN(record, "\n", 5)
		if f[0] == "<" {
			moved.Dropped++
		} else if moved.Ahead++; moved.Ahead <= commitsListed {
			seconds, _ := strconv.ParseInt(f[2], 10, 64)
			moved.Commits = append(moved.Commits, model.Commit{ID: f[1], At: time.Unix(seconds, 0).UTC(), Author: f[3], Subject: f[4]})
		}
	}
	return err
}
