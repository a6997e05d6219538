package worktree

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"

	"baton/model"
)

// State identifies the content of the baseline's worktree or, without a baseline, of this one.
func (t *Tree) State(ctx context.Context, b *model.Baseline) (model.TreeState, error) {
	t, err := t.reach(ctx, b)
	if err != nil {
		return model.TreeState{}, err
	}
	if t.commonDir == "" {
		return t.folderState(ctx)
	}
	s, err := t.status(ctx)
	if err != nil {
		return model.TreeState{}, err
	}
	index, err := t.git(ctx, "ls-files", "-z", "--stage")
	if err != nil {
		return model.TreeState{}, err
	}
	var tracked, untracked []string
	for _, record := range records(index) { // mode id stage TAB path
		entry, name, _ := strings.Cut(record, "\t")
		if _, dirty := s.dirty[name]; !dirty && !t.isOwn(name) {
			f := strings.Fields(entry)
			tracked = append(tracked, name+"\x00"+versionOf(f[0], f[1]))
		}
	}
	for name, file := range s.dirty {
		if file.stage == model.Untracked {
			untracked = append(untracked, name+"\x00"+file.onDisk)
		} else if file.onDisk != "" {
			tracked = append(tracked, name+"\x00"+file.onDisk)
		}
	}
	return model.TreeState{Commit: s.commit, Tracked: digest(tracked), Digest: digest(append(tracked, untracked...))}, nil
}

func digest(files []string) string {
	slices.Sort(files)
	return model.Fingerprint(files...)[:2*shortHash]
}

// folderState follows a folder outside git by its files' sizes and times.
func (t *Tree) folderState(ctx context.Context) (model.TreeState, error) {
	const mostFiles = 20_000
	var files []string
	_ = fs.WalkDir(os.DirFS(t.root), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case len(files) > mostFiles || ctx.Err() != nil:
			return fs.SkipAll
		case entry == nil || t.isOwn(name):
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir // caches and tools' own state
		case !entry.IsDir():
			if info, err := entry.Info(); err == nil {
				files = append(files, name+"\x00"+stamp(info))
			}
		}
		return nil
	})
	if len(files) > mostFiles {
		return model.TreeState{}, ctx.Err()
	}
	return model.TreeState{Digest: digest(files)}, ctx.Err()
}
