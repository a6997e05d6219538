package draft

import (
	"slices"
	"strings"
	"sync"

	"baton/model/scope"
)

// Files is a repository's paths, for completing and counting. It is safe for concurrent use.
type Files struct {
	sorted, lower []string
	counts        sync.Map // of scope entries to ints
}

// NewFiles indexes paths that are named from the repository's root.
func NewFiles(paths []string) *Files {
	f := &Files{sorted: slices.Sorted(slices.Values(paths)), lower: make([]string, len(paths))}
	for i, path := range f.sorted {
		f.lower[i] = strings.ToLower(path)
	}
	return f
}

// Complete gives at most limit ways to go on from what is typed: the files and
// folders that start with it, or else the files that have it in their path.
// A path that is already whole, a glob and prose have none.
func (f *Files) Complete(typed string, limit int) []string {
	typed = strings.TrimPrefix(typed, "./")
	start, whole := slices.BinarySearch(f.sorted, typed)
	if typed == "" || whole {
		return nil
	}
	if found := f.starting(typed, start, limit); found != nil {
		return found
	}
	const shortest = 3 // less is found almost everywhere
	if len(typed) < shortest || strings.ContainsAny(typed, " *") {
		return nil
	}
	var found []string
	for i, part := 0, strings.ToLower(typed); i < len(f.lower) && len(found) < limit; i++ {
		if strings.Contains(f.lower[i], part) {
			found = append(found, f.sorted[i])
		}
	}
	return found
}

// starting goes one level down, and jumps over the contents of each folder.
func (f *Files) starting(typed string, at, limit int) []string {
	const afterSlash = string('/' + 1)
	var found []string
	for at < len(f.sorted) && len(found) < limit && strings.HasPrefix(f.sorted[at], typed) {
		name, _, isFolder := strings.Cut(f.sorted[at][len(typed):], "/")
		if at++; isFolder {
			at, _ = slices.BinarySearch(f.sorted, typed+name+afterSlash)
			name += "/"
		}
		found = append(found, typed+name)
	}
	return found
}

// Count gives the number of files that a scope entry covers. It is false for prose.
func (f *Files) Count(entry string) (int, bool) {
	if !scope.IsPath(entry) {
		return 0, false
	}
	if n, ok := f.counts.Load(entry); ok {
		return n.(int), true
	}
	n, set := 0, scope.New([]string{entry})
	for _, path := range f.candidates(entry) {
		if _, covered := set.Covering(path); covered {
			n++
		}
	}
	f.counts.Store(entry, n)
	return n, true
}

// candidates leaves out the files that are not under the entry's top folder.
func (f *Files) candidates(entry string) []string {
	paths := scope.Paths(entry)
	top, _, inFolder := strings.Cut(paths[0], "/")
	if len(paths) > 1 || !inFolder || scope.IsGlob(top) || strings.ContainsFunc(top, func(r rune) bool { return r > '~' }) {
		return f.sorted
	}
	start, _ := slices.BinarySearch(f.sorted, top)
	end, _ := slices.BinarySearch(f.sorted, top+"\xff")
	return f.sorted[start:end]
}
