// Package worktree reads a checkout through git and runs commands in it. It
// never changes the index, a branch or a file.
package worktree

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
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

// git runs a read-only git command at the root and gives its output.
func (t *Tree) git(ctx context.Context, args ...string) (string, error) {
	return t.gitWithInput(ctx, "", args...)
}

func (t *Tree) gitWithInput(ctx context.Context, input string, args ...string) (string, error) {
	// Without these, status would rewrite the index and a file's name could act as a pattern.
	global := []string{"--no-optional-locks", "--literal-pathspecs", "-c", "core.quotePath=false", "-c", "log.showSignature=false"}
	cmd := exec.CommandContext(ctx, "git", append(global, args...)...)
	cmd.Dir, cmd.Env = t.root, t.gitEnvironment()
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", model.Errorf(model.CodeFault, "git %s failed in %s: %s (%w)", args[0], t.root, plain.Line(string(bytes.TrimSpace(exit.Stderr))), err)
	} else if err != nil {
		return "", model.Errorf(model.CodeFault, "cannot run git in %s: %w", t.root, err)
	}
	return string(out), nil
}

// gitEnvironment drops the variables by which a git hook that calls Baton would
// point git at another worktree than this one.
func (t *Tree) gitEnvironment() []string {
	if named := os.Getenv("GIT_WORK_TREE"); named != "" && resolved(named) == t.root {
		return os.Environ()
	}
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
	})
}

// saidNo reports whether git answered a question with exit status 1.
func saidNo(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}

// records splits the output of a git command that was given -z.
func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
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

// UserName is git's user.name, or "" if there is none.
func (t *Tree) UserName(ctx context.Context) string {
	name, _ := t.git(ctx, "config", "user.name")
	return strings.TrimSpace(name)
}
