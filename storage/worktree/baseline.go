package worktree

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"unicode/utf8"

	"baton/model"
)

// Baseline records the checkout as it is now.
func (t *Tree) Baseline(ctx context.Context) (model.Baseline, error) {
	b := model.Baseline{Worktree: t.root, Host: hostName(), OutsideGit: t.commonDir == ""}
	if b.OutsideGit {
		return b, nil
	}
	s, err := t.status(ctx)
	if err != nil {
		return b, err
	}
	b.Commit, b.Branch = s.commit, s.branch
	for _, name := range s.names() {
		b.Dirty = append(b.Dirty, model.DirtyFile{Path: storable(name), OnDisk: s.dirty[name].onDisk, Staged: s.dirty[name].staged})
	}
	if newest := t.reflog(ctx, 1); len(newest) > 0 {
		b.Mark = newest[0].mark
	}
	return b, nil
}

// storable quotes a name that is not UTF-8, which JSON would alter.
func storable(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return strconv.Quote(name)
}

func fromStorable(name string) string {
	if raw, err := strconv.Unquote(name); err == nil && !utf8.ValidString(raw) {
		return raw
	}
	return name
}

func hostName() string {
	name, _ := os.Hostname()
	return name
}

// locate opens the worktree in which a baseline was taken, or this one if there
// is no baseline. It fails with model.CodeNotFound if that is out of reach.
func (t *Tree) locate(ctx context.Context, b *model.Baseline) (*Tree, error) {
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
