// Package worktree reads a checkout through git and runs commands in it. It
// never changes the index, a branch or a file.
package worktree

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Tree is a git worktree or, outside git, a plain folder.
type Tree struct {
	root      string
	commonDir string
	// ignored holds the beginnings of the paths of Baton's own files.
	ignored []string
}

// Open finds the worktree around dir. Every command and hook calls it, so it
// reads git's own pointer files instead of starting git.
func Open(dir string) *Tree {
	dir = resolved(dir)
	if gitDir := os.Getenv("GIT_DIR"); gitDir != "" && os.Getenv("GIT_WORK_TREE") != "" {
		if root := resolved(os.Getenv("GIT_WORK_TREE")); isInside(root, dir) {
			return &Tree{root: root, commonDir: commonDirOf(resolved(gitDir))}
		}
	}
	ceilings := filepath.SplitList(os.Getenv("GIT_CEILING_DIRECTORIES"))
	for root := dir; ; root = filepath.Dir(root) {
		if common := commonDirAt(root); common != "" {
			return &Tree{root: root, commonDir: common}
		}
		if parent := filepath.Dir(root); parent == root || slices.Contains(ceilings, parent) {
			return &Tree{root: dir}
		}
	}
}

// Root is the top of the worktree or, outside git, the folder that was opened.
func (t *Tree) Root() string { return t.root }

// CommonDir is the git directory that all worktrees share, or "" outside git.
func (t *Tree) CommonDir() string { return t.commonDir }

// IgnoreStore keeps a store that lies inside the tree, and its side files, from
// counting as a change.
func (t *Tree) IgnoreStore(path string) {
	t.ignored = append(t.ignored, filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path)))
}

func (t *Tree) isOwn(name string) bool {
	return strings.HasPrefix(name, ".baton/") || slices.ContainsFunc(t.ignored, func(store string) bool {
		rest, found := strings.CutPrefix(filepath.Join(t.root, name), store)
		return found && slices.Contains([]string{"", "-wal", "-shm", "-journal", ".lock"}, rest)
	})
}

func commonDirAt(root string) string {
	gitDir := filepath.Join(root, ".git")
	if target, ok := pointer(gitDir, "gitdir:"); ok {
		gitDir = target
	}
	return commonDirOf(gitDir)
}

func commonDirOf(gitDir string) string {
	if _, err := os.Lstat(filepath.Join(gitDir, "HEAD")); err != nil {
		return ""
	}
	if common, ok := pointer(filepath.Join(gitDir, "commondir"), ""); ok {
		gitDir = common
	}
	return resolved(gitDir)
}

// pointer reads a file that holds a path, which may be relative to that file.
func pointer(file, prefix string) (string, bool) {
	content, err := os.ReadFile(file)
	if err != nil {
		return "", false
	}
	target := strings.TrimSpace(strings.TrimPrefix(string(content), prefix))
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(file), target)
	}
	return target, true
}

func resolved(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		return target
	}
	return dir
}

func isInside(root, path string) bool {
	relative, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(relative)
}

// Head is the current commit, or "" outside git and before the first commit.
func (t *Tree) Head(ctx context.Context) (string, error) {
	if t.commonDir == "" {
		return "", nil
	}
	return t.commit(ctx, "HEAD")
}

// commit resolves a name to a commit, or to "" if the repository has none such.
func (t *Tree) commit(ctx context.Context, name string) (string, error) {
	out, err := t.git(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", name+"^{commit}")
	if saidNo(err) {
		return "", nil
	}
	return strings.TrimSpace(out), err
}

// Files lists tracked files and untracked ones that are not ignored. It is nil outside git.
func (t *Tree) Files(ctx context.Context) ([]string, error) {
	if t.commonDir == "" {
		return nil, nil
	}
	out, err := t.git(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	files := append([]string{}, records(out)...)
	slices.Sort(files)
	return slices.Compact(files), nil
}

// UserName is git's user.name, or "" if there is none.
func (t *Tree) UserName(ctx context.Context) string {
	name, _ := t.git(ctx, "config", "user.name")
	return strings.TrimSpace(name)
}
