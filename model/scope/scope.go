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

// Covering finds the first entry that covers a file.
func (s Set) Covering(file string) (entry string, found bool) {
	file = path.Clean(norm.NFC.String(file))
	for _, r := range s.rules {
		if within(r.pattern, file) || !r.literal && globCovers(r.pattern, file) {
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

// Overlap lists the entries of ours that can cover a file which theirs covers too.
func Overlap(ours, theirs []string) []string {
	var others, shared []string
	for _, entry := range theirs {
		others = append(others, Paths(entry)...)
	}
	for _, entry := range ours {
		if slices.ContainsFunc(Paths(entry), func(pattern string) bool {
			return slices.ContainsFunc(others, func(other string) bool { return intersect(pattern, other) })
		}) {
			shared = append(shared, entry)
		}
	}
	return shared
}

func intersect(a, b string) bool {
	switch {
	case within(a, b) || within(b, a):
		return true
	case !IsGlob(a) && fileName().MatchString(a):
		return globCovers(b, a)
	case !IsGlob(b) && fileName().MatchString(b):
		return globCovers(a, b)
	}
	return segmentsMeet(segments(a), segments(b))
}

// segments splits a pattern, spelling out that a folder covers all below it.
func segments(pattern string) []string {
	parts := strings.Split(anchored(pattern), "/")
	if last := parts[len(parts)-1]; !strings.Contains(last, ".") && last != "**" {
		return append(parts, "**")
	}
	return parts
}

// segmentsMeet reports whether some path fits both patterns. It fills a table
// from the ends backwards, where recursion would be exponential in the "**"s.
func segmentsMeet(a, b []string) bool {
	meet := make([][]bool, len(a)+1)
	for i := len(a); i >= 0; i-- {
		meet[i] = make([]bool, len(b)+1)
		for j := len(b); j >= 0; j-- {
			moreA, moreB := i < len(a), j < len(b)
			switch {
			case moreA && a[i] == "**" || moreB && b[j] == "**":
				meet[i][j] = moreA && meet[i+1][j] || moreB && meet[i][j+1]
			case moreA && moreB:
				meet[i][j] = meet[i+1][j+1] && namesMeet(a[i], b[j])
			default:
				meet[i][j] = !moreA && !moreB
			}
		}
	}
	return meet[0][0]
}

// namesMeet judges two globs by their fixed beginnings and endings.
func namesMeet(a, b string) bool {
	if !IsGlob(a) || !IsGlob(b) {
		return a == b || doublestar.MatchUnvalidated(a, b) || doublestar.MatchUnvalidated(b, a)
	}
	startA, endA := fixedEnds(a)
	startB, endB := fixedEnds(b)
	return (strings.HasPrefix(startA, startB) || strings.HasPrefix(startB, startA)) &&
		(strings.HasSuffix(endA, endB) || strings.HasSuffix(endB, endA))
}

func fixedEnds(glob string) (start, end string) {
	return glob[:strings.IndexAny(glob, "*?[{")], glob[strings.LastIndexAny(glob, "*?[]{}")+1:]
}
