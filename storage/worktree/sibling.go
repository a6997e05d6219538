package worktree

import (
	"context"
	"path/filepath"

	"baton/model/desk"
)

// Siblings opens the repository's other worktrees, leaving out those that are gone from the disk.
func (t *Tree) Siblings(ctx context.Context) ([]desk.Tree, error) {
	roots, err := t.Worktrees(ctx)
	var trees []desk.Tree
	for _, root := range roots {
		if root = resolved(root); root != t.root && commonDirAt(root) != "" {
			trees = append(trees, &Tree{root: root, commonDir: t.commonDir, ignored: t.ignored})
		}
	}
	return trees, err
}

// Locate names a file, given as it would be opened, by its path in the
// worktree or, if it is outside, by its absolute path.
func (t *Tree) Locate(name string) string {
	path := filepath.Join(resolved(filepath.Dir(name)), filepath.Base(name))
	if relative, err := filepath.Rel(t.root, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}
