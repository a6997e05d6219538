package lint

import (
	"path"
	"slices"
	"strings"

	"baton/model"
	"baton/model/scope"
)

func checkScopeArea(s *subject) {
	if s.KindGuessed && s.Kind == model.Continuation {
		return // in a free-form file, "Scope" often describes the project
	}
	const fix = "List the files or globs that may change, one to a line, such as billing/*.go."
	entries := s.in(model.FieldScope)
	areas := slices.DeleteFunc(s.judged(model.FieldScope), func(p passage) bool { return !s.isArea(p) })
	if len(areas) > 0 && len(areas) == len(entries) {
		finding := s.reportText(areas[0], areas[0].text, fix, "the scope %s is an area, not paths, so the search has no bounds")
		// An error must hold in any checkout, and a bare word is a folder in some.
		if !slices.ContainsFunc(s.Scope, scope.IsPath) {
			s.countsAsMissing(finding)
		}
		return
	}
	for _, p := range areas {
		if s.strict() && !strings.HasSuffix(p.text, ":") {
			s.reportText(p, p.text, fix, "%s names no path, so Baton cannot hold a diff to it")
		}
	}
}

// isArea reports whether an entry names no file. A bare word is a folder only
// if the repository does not say otherwise.
func (s *subject) isArea(p passage) bool {
	paths := scope.Paths(p.text)
	if len(paths) == 0 {
		within := scope.Allowed([]string{p.text}).Paths()
		return (len(within) == 0 || slices.Contains(within, ".")) && !s.repo.has(p.text)
	}
	return s.env.Files != nil && !strings.ContainsAny(p.text, "/.*`") && !s.isToBeCreated(p, paths[0]) && !s.repo.matches(paths[0])
}

// maxPaths bounds the passes over the repository's files.
const maxPaths = 200

func checkScopeMatches(s *subject) {
	if s.env.Files == nil {
		return
	}
	entries := s.in(model.FieldScope)
	for _, p := range entries[:min(len(entries), maxPaths)] {
		for _, pattern := range scope.Paths(p.text) {
			if p.unfilled || s.repo.matches(pattern) || s.isArea(p) || s.isToBeCreated(p, pattern) {
				continue
			}
			fix := "Correct the path, from the repository's root, or add “(new)” if it is to be created."
			if near := s.repo.namesake(pattern); near != "" {
				fix = "Did you mean " + near + "? If it is to be created, add “(new)”."
			}
			s.reportText(p, pattern, fix, "%s matches no file in the repository")
		}
	}
}

var (
	creation = phrasesOf(`new|create|creates|created|add|write|generate|scaffold|introduce|extract|move|rename`)
	testWork = phrasesOf(`add|write|create * test|tests|spec|specs`)
)

func (s *subject) isToBeCreated(entry passage, pattern string) bool {
	base := path.Base(pattern)
	isTest := strings.Contains(pattern, "test") || strings.Contains(pattern, "spec")
	return creation.inAny(entry.sentences) ||
		slices.ContainsFunc(s.in(model.FieldGoal, model.FieldRequiredChange, model.FieldNextAction), func(p passage) bool {
			return strings.ContainsAny(pattern, "/.") && strings.Contains(p.text, base) && creation.inAny(p.sentences) || isTest && testWork.inAny(p.sentences)
		})
}

func checkScopeBreadth(s *subject) {
	const fix = "Name the few files or the one folder that the change needs."
	entries := s.in(model.FieldScope)
	entries = entries[:min(len(entries), maxPaths)]
	var wide []string
	first := whole
	for _, p := range entries {
		for _, pattern := range scope.Paths(p.text) {
			if slices.Contains([]string{".", "*", "**", "**/*", "**/*.*"}, pattern) {
				s.reportText(p, p.text, fix, "%s puts the whole repository in scope")
				return
			}
			if scope.IsGlob(pattern) || path.Ext(pattern) == "" {
				if wide = append(wide, "`"+pattern+"`"); first == whole {
					first = p.item
				}
			}
		}
	}
	const fewFiles = 8
	if percent := s.repo.percentCovered(wide); percent > 50 && percent*len(s.env.Files) >= fewFiles*100 {
		s.report(model.FieldScope, first, fix, "the scope covers about %d%% of the repository's %d files", percent, len(s.env.Files))
	}
}

var exceptions = phrasesOf(`except|excepting|outside|besides|beyond|other|apart|but|unless|else|rest`)

// checkScopeConflict finds scope that is wholly out of scope. The reverse, a
// part carved out of a wider scope, is how the two lists are meant to be used.
func checkScopeConflict(s *subject) {
	entries, exclusions := s.in(model.FieldScope), s.in(model.FieldOutOfScope)
	var banned []string
	for _, p := range exclusions[:min(len(exclusions), maxPaths)] {
		if !exceptions.inAny(p.sentences) && !limitsPartOfFile(p) {
			banned = append(banned, p.text)
		}
	}
	set := scope.New(banned)
	for _, p := range entries[:min(len(entries), maxPaths)] {
		for _, pattern := range append(scope.Paths(p.text), p.text) {
			if exclusion, found := set.Covering(pattern); found {
				s.reportText(p, pattern, "Take it off one of the two lists, or narrow the exclusion.",
					"%s is in scope, but %s puts it out of scope", s.quote(exclusion))
				break
			}
		}
	}
}

// limitsPartOfFile spots an exclusion such as "api.go public signatures".
func limitsPartOfFile(p passage) bool {
	words := p.whole().words
	return len(words) > 1 && words[0] == aName && words[1] != aName && !grammar.has(words[1]) && !strings.ContainsAny(p.text, "—–(:#") &&
		!strings.Contains(p.text, " - ")
}
