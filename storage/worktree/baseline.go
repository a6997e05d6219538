package worktree

import (
	"context"
	"os"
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
