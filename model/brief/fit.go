package brief

import (
	"slices"
	"strings"
)

// tier says which sections get room first.
type tier int

const (
	essential tier = iota // what a read-back restates, and the limits
	important
	background
)

type section struct {
	key, title, body string
	tier             tier
}

func (s section) String() string { return "\n## " + s.title + "\n" + s.body + "\n" }

// fit shares the room tier by tier. Within a tier short sections stay whole
// and long ones are cut alike, so that one long list cannot crowd out the rest.
func fit(all []section, room int) (kept []section, leftOut []string, spare int) {
	fitted := slices.Clone(all)
	for t := essential; t <= background; t++ {
		var members []*section
		for i := range fitted {
			if fitted[i].tier == t {
				members = append(members, &fitted[i])
			}
		}
		slices.SortStableFunc(members, func(a, b *section) int { return len(a.body) + len(a.title) - len(b.body) - len(b.title) })
		for i, s := range members {
			if s.cut(room / (len(members) - i)); s.body != "" {
				room -= len(s.String())
			}
		}
	}
	for i, s := range fitted {
		if s.body != all[i].body {
			leftOut = append(leftOut, s.key)
		}
		if s.body != "" {
			kept = append(kept, s)
		}
	}
	return kept, leftOut, room
}

// cut shortens a section to a size, at the end of a line if it can, or empties it.
func (s *section) cut(size int) {
	const mark, shortest = "\n(cut short)", 40
	over := len(s.String()) - size
	if over <= 0 {
		return
	}
	end := len(s.body) - over - len(mark)
	if end < shortest {
		s.body = ""
		return
	}
	if lineEnd := strings.LastIndexByte(s.body[:end], '\n'); lineEnd > end/2 {
		end = lineEnd
	}
	s.body = strings.ToValidUTF8(s.body[:end], "") + mark
}
