package worktree

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"baton/model"
)

// Changes lists what has changed in the baseline's worktree since the baseline.
func (t *Tree) Changes(ctx context.Context, b model.Baseline) (model.TreeChanges, error) {
	var changes model.TreeChanges
	t, err := t.reach(ctx, &b)
	if err != nil {
		return changes, err
	}
	files, err := t.fileStories(ctx, b)
	if err != nil {
		return changes, err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if file := files[name]; file.changed() {
			changes.Files = append(changes.Files, model.FileChange{Path: name, Action: file.action(), Stage: file.now.stage, WasDirty: file.dirt != nil})
		} else if file.upstream {
			changes.Upstream = append(changes.Upstream, name)
		}
	}
	changes.Files, err = t.pairRenames(ctx, b, changes.Files, files)
	return changes, err
}

// fileStory is one file's versions at the baseline and now.
type fileStory struct {
	// base is the committed version that the receiver started from.
	base     version
	dirt     *model.DirtyFile
	now      dirtyFile
	upstream bool
}

func (f fileStory) before() version {
	if f.dirt != nil {
		return f.dirt.OnDisk
	}
	return f.base
}

// changed also sees a change that was staged or committed and then undone on disk.
func (f fileStory) changed() bool {
	if f.now.onDisk != f.before() {
		return true
	}
	if f.dirt != nil && (f.now.stage == model.Committed || f.now.stage == model.Staged && f.now.committed == f.base) {
		return false // earlier changes were only staged or committed, perhaps through a line-ending filter
	}
	known := []version{f.base, f.before()}
	if f.dirt != nil {
		known = append(known, f.dirt.Staged)
	}
	return !slices.Contains(known, f.now.staged) || !slices.Contains(known, f.now.committed)
}

func (f fileStory) action() model.FileAction {
	switch {
	case f.before() == "":
		return model.FileAdded
	case f.now.onDisk == "":
		return model.FileDeleted
	}
	return model.FileModified
}

// fileStories covers each file that was dirty, is dirty, or differs between the two commits.
func (t *Tree) fileStories(ctx context.Context, b model.Baseline) (map[string]fileStory, error) {
	now, err := t.status(ctx)
	if err != nil {
		return nil, err
	}
	files, err := t.committedStories(ctx, b, now)
	if err != nil {
		return nil, err
	}
	for name, dirty := range now.dirty {
		file, committed := files[name]
		if file.now = dirty; !committed {
			file.base = dirty.committed
		}
		files[name] = file
	}
	for _, dirt := range b.Dirty {
		dirt.Path = fromStorable(dirt.Path)
		file, differs := files[dirt.Path]
		if file.dirt = &dirt; cmp.Or(file.now.stage, model.Committed) == model.Committed || file.now.stage == model.Staged {
			// Git's version of a file can differ from its bytes, so compare bytes with bytes.
			onDisk, err := t.onDisk(ctx, dirt.Path)
			if err != nil {
				return nil, err
			}
			if !differs || file.now.onDisk != dirt.OnDisk {
				file.now.onDisk = onDisk
			}
		}
		if !differs {
			file.now.stage = model.Unstaged
		}
		files[dirt.Path] = file
	}
	maps.DeleteFunc(files, func(name string, _ fileStory) bool { return t.isOwn(name) })
	return files, nil
}

func (t *Tree) committedStories(ctx context.Context, b model.Baseline, now status) (map[string]fileStory, error) {
	files := map[string]fileStory{}
	if b.Commit == now.commit {
		return files, nil
	}
	from, err := t.startingPoint(ctx, b.Commit)
	if err != nil {
		return nil, err
	}
	to, err := t.startingPoint(ctx, now.commit)
	if err != nil {
		return nil, err
	}
	out, err := t.git(ctx, "diff-tree", "-z", "-r", "--no-abbrev", from, to, "--")
	if err != nil {
		return nil, err
	}
	by, err := t.authorship(ctx, b, now)
	for pair := range slices.Chunk(records(out), 2) { // :modeFrom modeTo idFrom idTo status, then the path
		f, name := strings.Fields(pair[0][1:]), pair[1]
		head := versionOf(f[1], f[3])
		file := fileStory{base: versionOf(f[0], f[2]), now: dirtyFile{head, head, head, model.Committed}}
		// A file that no new commit touched lost a commit: by a reset, or only by a switch of branch.
		if !by.own[name] && (by.upstream[name] || b.Branch != now.branch) {
			file.base, file.upstream = head, true
		}
		files[name] = file
	}
	return files, err
}

// startingPoint is what to compare with: the commit or, where there was none yet, the empty tree.
func (t *Tree) startingPoint(ctx context.Context, commit string) (string, error) {
	if commit == "" {
		empty, err := t.git(ctx, "hash-object", "-t", "tree", "--stdin")
		return strings.TrimSpace(empty), err
	}
	found, err := t.commit(ctx, commit)
	if err == nil && found == "" {
		err = model.Errorf(model.CodeNotFound, "the repository in %s no longer has commit %.12s, at which the work was accepted", t.root, commit)
	}
	return found, err
}

// pairRenames joins a deletion and an addition that have the same content, or that git calls a rename.
func (t *Tree) pairRenames(ctx context.Context, b model.Baseline, changes []model.FileChange, files map[string]fileStory) ([]model.FileChange, error) {
	deleted, byContent := map[string]bool{}, map[version]string{}
	for _, change := range changes {
		if change.Action == model.FileDeleted {
			deleted[change.Path], byContent[files[change.Path].before()] = true, change.Path
		}
	}
	if len(deleted) == 0 {
		return changes, nil
	}
	from, err := t.startingPoint(ctx, b.Commit)
	if err != nil {
		return nil, err
	}
	out, err := t.git(ctx, "diff-index", "--cached", "-z", "-M", "--diff-filter=R", "--name-status", from, "--")
	similar := map[string]string{}
	for rename := range slices.Chunk(records(out), 3) {
		similar[rename[2]] = rename[1]
	}
	for i, change := range changes {
		if old := cmp.Or(similar[change.Path], byContent[files[change.Path].now.onDisk]); change.Action == model.FileAdded && deleted[old] {
			changes[i].Action, changes[i].From, deleted[old] = model.FileRenamed, old, false
		}
	}
	return slices.DeleteFunc(changes, func(c model.FileChange) bool { return c.Action == model.FileDeleted && !deleted[c.Path] }), err
}
