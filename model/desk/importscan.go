package desk

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"baton/model"
	"baton/model/packetfile"
	"baton/model/plain"
)

// File is a handoff file in one of the repository's worktrees.
type File struct {
	// Path is relative to Worktree, which is the worktree's root.
	Path, Worktree string
}

// Reread is what came of a known file that had changed.
type Reread struct {
	File
	Imports []Imported
	// Err says why the file could not be imported. It is tried again next time.
	Err error
}

// Refresh imports the known files that have changed, in every worktree. A
// version that was stored before, as after a switch of branches, is not a change.
func (s Handover) Refresh(ctx context.Context) ([]Reread, error) {
	sources, err := s.knownFiles(ctx)
	if err != nil || len(sources) == 0 || s.actor.Name == "" {
		return nil, err
	}
	trees, err := s.trees(ctx)
	if err != nil {
		return nil, err
	}
	var changed []Reread
	for _, path := range sources {
		for _, tree := range trees {
			imports, err := s.reread(ctx, tree, path)
			if model.CodeOf(err) == model.CodeFault {
				return changed, err
			}
			if imports = slices.DeleteFunc(imports, func(i Imported) bool { return i.Repeated }); len(imports) > 0 || err != nil {
				changed = append(changed, Reread{File{path, tree.Root()}, imports, err})
			}
		}
	}
	return changed, nil
}

func (s Handover) knownFiles(ctx context.Context) ([]string, error) {
	sources, err := read(ctx, s.core, Tx.Sources)
	return slices.DeleteFunc(sources, func(source string) bool { return !filepath.IsLocal(source) }), err
}

// trees lists the worktrees, this one last so that its version is the newest.
func (s Handover) trees(ctx context.Context) ([]Tree, error) {
	siblings, err := s.tree.Siblings(ctx)
	return append(siblings, s.tree), err
}

func (s Handover) reread(ctx context.Context, tree Tree, path string) ([]Imported, error) {
	data, ok := handoffBytes(tree, path)
	if !ok {
		return nil, nil
	}
	past, err := read(ctx, s.core, func(tx Tx) ([]Reading, error) { return tx.Readings(path) })
	content := model.Fingerprint(string(data))
	if err != nil || slices.ContainsFunc(past, func(r Reading) bool { return r.Content == content }) {
		return nil, err
	}
	if outdated, err := s.outdated(ctx, File{path, tree.Root()}, data, past[len(past)-1]); outdated || err != nil {
		return nil, err
	}
	return s.In(tree).Import(ctx, path, data)
}

// outdated reports whether a worktree merely has an old commit of a file that was last read in another.
func (s Handover) outdated(ctx context.Context, file File, data []byte, last Reading) (bool, error) {
	if file.Worktree == last.Worktree {
		return false, nil
	}
	tree, err := s.treeAt(ctx, last.Worktree)
	if err != nil || tree == nil {
		return false, err
	}
	commits, err := tree.History(ctx, file.Path)
	same := slices.IndexFunc(commits, func(v model.FileVersion) bool { return bytes.Equal(v.Content, data) })
	lastRead := slices.IndexFunc(commits, func(v model.FileVersion) bool { return model.Fingerprint(string(v.Content)) == last.Content })
	return same >= 0 && (lastRead < 0 || same < lastRead), err
}

// treeAt is nil if the repository has no such worktree.
func (s Handover) treeAt(ctx context.Context, root string) (Tree, error) {
	if root == "" || root == s.tree.Root() {
		return s.tree, nil
	}
	trees, err := s.tree.Siblings(ctx)
	if at := slices.IndexFunc(trees, func(t Tree) bool { return t.Root() == root }); at >= 0 {
		return trees[at], nil
	}
	return nil, err
}

// handoffBytes reports false for a file that is not there, as in most worktrees it will not be.
func handoffBytes(tree Tree, path string) ([]byte, bool) {
	data, err := tree.ReadFile(path, packetfile.MaxBytes)
	return data, err == nil
}

// ImportFile imports a file that UnseenFiles listed. With no worktree, it is this one's.
func (s Handover) ImportFile(ctx context.Context, file File) ([]Imported, error) {
	tree, err := s.treeAt(ctx, file.Worktree)
	if err != nil {
		return nil, err
	}
	if tree == nil {
		return nil, model.Errorf(model.CodeNotFound, "%s is no longer a worktree of this repository; import the file by its path", file.Worktree)
	}
	data, err := tree.ReadFile(file.Path, packetfile.MaxBytes)
	if err != nil {
		return nil, err
	}
	return s.In(tree).Import(ctx, file.Path, data)
}

var (
	handoffName = plain.Pattern(`(?i)(?:^|/)(?:[^/]*hand[-_]?(?:off|over)[^/]*|hand(?:off|over)s?/[^/]+|\.continue-here|whats-next)\.(?:md|markdown|txt|json|ya?ml)$|(?:^|/)decisions\.json$`)
	// aboutHandoffs are the places for files that only describe handoffs or stand in for them.
	aboutHandoffs = plain.Pattern(`(?i)(?:^|/)(?:testdata|fixtures?|tests?|node_modules|vendor|examples?|commands|skills|prompts|archived?)/|template|schema|readme`)
)

// usualPlaces are looked at even when git ignores them, as it often does.
var usualPlaces = []string{
	"HANDOFF.md", "handoff.md", "HANDOVER.md", "HANDOFF.json", "whats-next.md", "decisions.json",
	".claude/handoff.md", ".claude/HANDOFF.md", ".planning/HANDOFF.json", ".planning/.continue-here.md",
}

// UnseenFiles lists files, in any worktree, that are named and read like handoffs and have never been imported.
func (s Handover) UnseenFiles(ctx context.Context) ([]File, error) {
	const most = 50
	seen, err := s.knownFiles(ctx)
	if err != nil {
		return nil, err
	}
	trees, err := s.trees(ctx)
	if err != nil {
		return nil, err
	}
	var files []File
	for _, tree := range slices.Backward(trees) {
		paths, err := tree.Files(ctx)
		if err != nil {
			return nil, err
		}
		for _, path := range slices.Concat(usualPlaces, paths) {
			if len(files) < most && namedLikeHandoff(path) && !slices.ContainsFunc(seen, func(s string) bool { return strings.EqualFold(s, path) }) && s.readsAsHandoff(tree, path) {
				files, seen = append(files, File{path, tree.Root()}), append(seen, path)
			}
		}
	}
	return files, nil
}

func namedLikeHandoff(path string) bool {
	// The plain search spares the patterns most of a large repository.
	lower := strings.ToLower(path)
	return slices.ContainsFunc([]string{"hand", "continue-here", "whats-next", "decisions"}, func(word string) bool { return strings.Contains(lower, word) }) &&
		handoffName().MatchString(path) && !aboutHandoffs().MatchString(path)
}

func (s Handover) readsAsHandoff(tree Tree, path string) bool {
	data, ok := handoffBytes(tree, path)
	if !ok {
		return false
	}
	versions, _ := s.versionsIn(path, data) // a file that cannot be read is not offered
	return slices.ContainsFunc(versions, func(v fileVersion) bool {
		v.packet.Notes = nil
		return !v.packet.SaysNothing() || slices.Contains(usualPlaces, path)
	})
}
