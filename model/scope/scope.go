package scope

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// Set is a list of entries, read once to be matched against many files.
type Set struct{ rules []rule }

type rule struct {
	entry, pattern string
	// literal is the entry taken whole. It finds a file whose name reads as
	// prose, and real prose is no file's name.
	literal bool
	// except holds the patterns that the entry takes back.
	except []string
}

func (r rule) covers(file string) bool {
	spares := func(pattern string) bool { return within(pattern, file) || globCovers(pattern, file) }
	return (within(r.pattern, file) || !r.literal && globCovers(r.pattern, file)) && !slices.ContainsFunc(r.except, spares)
}

// New reads a list of entries.
func New(entries []string) Set {
	var set Set
	for _, entry := range entries {
		for _, pattern := range Paths(entry) {
			set.rules = append(set.rules, rule{entry: entry, pattern: pattern})
		}
		text := undecorated(entry)
		for _, whole := range []string{text, head(text)} {
			if whole = strings.Trim(whole, "`"); whole != "" {
				set.rules = append(set.rules, rule{entry: entry, pattern: clean(whole), literal: true})
			}
		}
	}
	return set
}

// HasPaths reports whether any entry names files.
func (s Set) HasPaths() bool {
	return slices.ContainsFunc(s.rules, func(r rule) bool { return !r.literal })
}

// Paths lists every path and glob that bears on what the set covers.
func (s Set) Paths() []string {
	var paths []string
	for _, r := range s.rules {
		if !r.literal || shaped(r.pattern) && !strings.Contains(r.pattern, " ") {
			paths = append(append(paths, r.pattern), r.except...)
		}
	}
	return paths
}

// Covering finds the first entry that covers a file.
func (s Set) Covering(file string) (entry string, found bool) {
	file = path.Clean(norm.NFC.String(file))
	for _, r := range s.rules {
		if r.covers(file) {
			return r.entry, true
		}
	}
	return "", false
}

// within compares literally, since names such as app/[id]/page.tsx look like globs.
func within(folder, file string) bool {
	rest, found := strings.CutPrefix(file, folder)
	return folder == "." || found && (rest == "" || rest[0] == '/')
}

func globCovers(pattern, file string) bool {
	if !IsGlob(pattern) {
		return false
	}
	pattern = anchored(pattern)
	return doublestar.MatchUnvalidated(pattern, file) || doublestar.MatchUnvalidated(pattern+"/**", file)
}

// IsGlob reports whether one of an entry's Paths holds wildcards.
func IsGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[{") }

// anchored lets a glob without a folder apply at any depth, as in .gitignore.
func anchored(pattern string) string {
	if IsGlob(pattern) && !strings.Contains(pattern, "/") {
		return "**/" + pattern
	}
	return pattern
}
