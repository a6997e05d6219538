package lint

import (
	"path"
	"slices"
	"strings"

	"baton/model/scope"
)

// repository answers questions on a list of files, without a pass over all of them where it can.
type repository struct {
	sorted   []string
	searches int
}

func newRepository(files []string) *repository {
	if !slices.IsSorted(files) {
		files = slices.Sorted(slices.Values(files))
	}
	return &repository{sorted: files}
}

func (r *repository) has(file string) bool {
	_, found := slices.BinarySearch(r.sorted, file)
	return found
}

func (r *repository) startingWith(prefix string) []string {
	from, _ := slices.BinarySearch(r.sorted, prefix)
	to, _ := slices.BinarySearch(r.sorted, prefix+"\xff")
	return r.sorted[from:to]
}

// matches reports whether a path or glob covers any file.
func (r *repository) matches(pattern string) bool {
	start, part := fixedParts(pattern)
	set := scope.New([]string{"`" + pattern + "`"})
	return slices.ContainsFunc(r.startingWith(start), func(file string) bool { return strings.Contains(file, part) && covers(set, file) })
}

// fixedParts gives how every file that a pattern covers starts, and a part that each contains.
func fixedParts(pattern string) (start, part string) {
	const wildcards = "*?[]{}"
	if pattern == "." || strings.ContainsFunc(pattern, func(r rune) bool { return r > '~' }) {
		return "", "" // an accented name has more than one encoding
	}
	if !scope.IsGlob(pattern) {
		return pattern, ""
	}
	start, part = pattern[:strings.IndexAny(pattern, wildcards)], strings.TrimPrefix(pattern[strings.LastIndexAny(pattern, wildcards)+1:], "/")
	if strings.Contains(pattern, "/") {
		return start, part
	}
	return "", max(start, part) // it applies at any depth
}

func covers(set scope.Set, file string) bool {
	_, found := set.Covering(file)
	return found
}

// namesake finds a file of the same name in another folder. That takes a full
// pass, so it is done for the first few names only.
func (r *repository) namesake(name string) string {
	const most = 5
	if r.searches++; r.searches > most {
		return ""
	}
	base := path.Base(name)
	at := slices.IndexFunc(r.sorted, func(file string) bool { return strings.HasSuffix(file, base) && path.Base(file) == base })
	if at < 0 {
		return ""
	}
	return r.sorted[at]
}

// percentCovered is measured on an even sample of a large repository.
func (r *repository) percentCovered(entries []string) int {
	const sample = 500
	if len(entries) == 0 || len(r.sorted) == 0 {
		return 0
	}
	set := scope.New(entries)
	tried, covered := 0, 0
	for i := 0; i < len(r.sorted); i += len(r.sorted)/sample + 1 {
		if tried++; covers(set, r.sorted[i]) {
			covered++
		}
	}
	return 100 * covered / tried
}
