package scope

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Overlap lists the entries of our scope that allow a file which theirs allows too.
func Overlap(ours, theirs Set) []string {
	var shared []string
	for _, our := range ours.rules {
		meets := func(their rule) bool { return !their.literal && intersect(our.pattern, their.pattern) }
		if !our.literal && !slices.Contains(shared, our.entry) && slices.ContainsFunc(theirs.rules, meets) {
			shared = append(shared, our.entry)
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
