package scope

import (
	"path"
	"strings"

	"baton/model/plain"
)

var (
	exceptWords = plain.Pattern(`(?i)[\s,;(—–]+(?:except(?: for)?|excluding|(?:but )?not|apart from|other than)\s+`)
	everything  = plain.Pattern(`(?i)^(?:everything|anything|all files|any file|the (?:whole|entire) (?:repo|repository|project))$`)
	// hedge marks prose whose paths are there to be read, copied or left alone.
	hedge = plain.Pattern(`(?i)(?:^|[\s(*])(?:no|never|don['’]t|without|outside|avoid|leave|keep|unchanged|untouched|excluded?|` +
		`see|read|reference|like|as|follow|similar|example)(?:-only|s|ing)?(?:[\s:,)*]|\.?$)`)
	proseWord = plain.Pattern("`([^`]+)`|\\*\\*([^*\\s/][^*]*)\\*\\*|([^\\s`()]+)")
)

// Allowed reads a packet's scope. Unlike New, it finds the file in "The handler in billing/a.go",
// takes back what follows "except", and passes over entries that forbid.
func Allowed(entries []string) Set {
	var set Set
	for _, entry := range entries {
		if Forbids(entry) {
			continue
		}
		granted, spared := entry, ""
		if at := exceptWords().FindStringIndex(entry); at != nil {
			granted, spared = entry[:at[0]], strings.TrimRight(entry[at[1]:], ").")
		}
		for _, r := range grants(granted) {
			r.entry = entry
			for _, name := range Paths(spared) {
				r.except = append(r.except, below(r.pattern, name))
			}
			set.rules = append(set.rules, r)
		}
	}
	return set
}

func grants(text string) []rule {
	direct := New([]string{text})
	switch {
	case direct.HasPaths() || hedge().MatchString(text):
		return direct.rules
	case everything().MatchString(undecorated(text)):
		return []rule{{pattern: "."}}
	}
	rules := direct.rules
	for _, match := range proseWord().FindAllStringSubmatch(undecorated(text), -1) {
		if name := withoutStop(strings.Trim(strings.Join(match[1:], ""), `,;"'“”`)); name != "." && shaped(name) && clean(name) != "." {
			// "Node.js" and "read/write" only look like paths, so such words cover a file but set no bounds.
			rules = append(rules, rule{pattern: clean(name), literal: !strings.Contains(name, "/") || !isComplete(name)})
		}
	}
	return rules
}

// below finds the second folder of "billing/ except legacy/" in the first.
func below(granted, spared string) string {
	top, _, _ := strings.Cut(granted, "/")
	if IsGlob(top) || within(top, spared) {
		return spared
	}
	return path.Join(granted, anchored(spared))
}
