package worktree

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"baton/model"
	"baton/model/desk"
)

// Siblings opens the repository's other worktrees, leaving out those that are gone from the disk.
func (t *Tree) Siblings(ctx context.Context) ([]desk.Tree, error) {
	roots, err := t.Worktrees(ctx)
	var trees []desk.Tree
	for _, root := range roots {
		if other := t.sibling(resolved(root)); other != t && other.commonDir != "" {
			trees = append(trees, other)
		}
	}
	return trees, err
}

// Worktrees lists the root of every worktree of the repository or, outside git, the folder.
func (t *Tree) Worktrees(ctx context.Context) ([]string, error) {
	if t.commonDir == "" {
		return []string{t.root}, nil
	}
	out, err := t.git(ctx, "worktree", "list", "--porcelain")
	var roots []string
	for line := range strings.SplitSeq(out, "\n") {
		if root, found := strings.CutPrefix(line, "worktree "); found {
			roots = append(roots, root)
		}
	}
	return roots, err
}

// reach opens the worktree in which a baseline was taken, or this one if there
// is no baseline. It fails with model.CodeNotFound if that is out of reach.
func (t *Tree) reach(ctx context.Context, b *model.Baseline) (*Tree, error) {
	if b == nil {
		return t, nil
	}
	there := t.sibling(b.Worktree)
	_, err := os.Stat(b.Worktree)
	exists := err == nil && (b.OutsideGit || there.commonDir != "")
	here := b.Host == hostName()
	// Laptops and containers change their names, and repositories are moved; the reflog tells.
	if exists && (here || there.remembers(ctx, b.Mark)) {
		return there, nil
	}
	if main := t.sibling(filepath.Dir(t.commonDir)); t.commonDir != "" && main.remembers(ctx, b.Mark) {
		return main, nil
	}
	if !here {
		return nil, model.Errorf(model.CodeNotFound, "the work is in %s on another machine, %s; check it there", b.Worktree, b.Host)
	}
	return nil, model.Errorf(model.CodeNotFound, "the worktree %s, where the work was accepted, is gone", b.Worktree)
}

func (t *Tree) sibling(root string) *Tree {
	if root == t.root {
		return t
	}
	return &Tree{root: root, commonDir: commonDirAt(root), ignored: t.ignored}
}

func (t *Tree) remembers(ctx context.Context, mark string) bool {
	return mark != "" && t.commonDir != "" &&
		slices.ContainsFunc(t.reflog(ctx, longestReflog), func(m headMove) bool { return m.mark == mark })
}
