package scope_test

import (
	"slices"
	"testing"

	"baton/model/scope"
)

func TestPaths(t *testing.T) {
	for entry, want := range map[string][]string{
		"billing/webhook.go":                        {"billing/webhook.go"},
		"./billing/":                                {"billing"},
		"./billing/...":                             {"billing"},
		"docs":                                      {"docs"},
		"Makefile":                                  {"Makefile"},
		".gitignore":                                {".gitignore"},
		"`billing/*_test.go`":                       {"billing/*_test.go"},
		"**billing/a.go** — the handler":            {"billing/a.go"},
		"**/*.sql":                                  {"**/*.sql"},
		"[the handler](billing/a.go)":               {"billing/a.go"},
		"billing/a.go (only the retry loop)":        {"billing/a.go"},
		"billing/a.go: see also b.go":               {"billing/a.go"},
		"billing/a.go needs a lookup.":              {"billing/a.go"},
		"billing/a.go:42-60":                        {"billing/a.go"},
		"billing/a.go#L42":                          {"billing/a.go"},
		`billing\a.go`:                              {"billing/a.go"},
		"a.go, b.go and `c d.go`":                   {"a.go", "b.go", "c d.go"},
		"src/*.{ts,tsx}":                            {"src/*.{ts,tsx}"},
		"docs/release notes.md":                     {"docs/release notes.md"},
		"Modify: `src/a.py:10`":                     {"src/a.py"},
		"Do not touch migrations/.":                 {"migrations"},
		"Anything under `vendor`":                   {"vendor"},
		"The rest of billing/":                      {"billing"},
		"!vendor/**":                                {"vendor/**"},
		"Simplify billing/a.go":                     nil,
		"No new dependencies":                       nil,
		"Performance":                               nil,
		"None":                                      nil,
		"n/a":                                       nil,
		"CI/CD changes":                             nil,
		"`Charge` keeps its signature":              nil,
		"Renaming the functions of `billing/a.go`":  nil,
		"Upgrading to v1.2":                         nil,
		"https://example.com/spec.html is the spec": nil,
		"": nil,
	} {
		if got := scope.Paths(entry); !slices.Equal(got, want) {
			t.Errorf("Paths(%q) = %q, want %q", entry, got, want)
		}
	}
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		entry, path string
		want        bool
	}{
		{"billing", "billing/sub/a.go", true},
		{"billing", "billing2/a.go", false},
		{"billing/*_test.go", "billing/a_test.go", true},
		{"billing/*_test.go", "billing/sub/a_test.go", false},
		{"migrations/**", "migrations/1/up.sql", true},
		{"*.sql", "db/up.sql", true},
		{"a.go", "sub/a.go", false},
		{".", "any/file", true},
		{"app/[id]/page.tsx", "app/[id]/page.tsx", true},
		{"docs/caf\u00e9.md", "docs/cafe\u0301.md", true},
		{"docs/cafe\u0301.md", "docs/caf\u00e9.md", true},
		{"Notes for the team.md", "Notes for the team.md", true},
		{"Sources", "Sources/App.swift", true},
		{"No new dependencies", "go.mod", false},
		{"", "a.go", false},
	} {
		if got := covers(c.entry, c.path); got != c.want {
			t.Errorf("Match(%q, %q) = %v", c.entry, c.path, got)
		}
	}
}

func TestOverlap(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"billing/a.go", "`./billing/a.go`", true},
		{"billing/a.go", "billing/b.go", false},
		{"billing", "billing/*.go", true},
		{"billing/**", "**/*_test.go", true},
		{"billing/*.go", "billing/*_test.go", true},
		{"billing/*.go", "billing/*.sql", false},
		{"billing/**", "orders/**", false},
		{"*.md", "billing/a.go", false},
		{"The docs", "The docs", false},
	} {
		for _, pair := range [][2]string{{c.a, c.b}, {c.b, c.a}} {
			if got := len(scope.Overlap(pair[:1], pair[1:])) > 0; got != c.want {
				t.Errorf("Overlap(%q, %q) = %v", pair[0], pair[1], got)
			}
		}
	}
}

func FuzzEntry(f *testing.F) {
	f.Add("a/{b,c}/[x].go, `d e.md` — why", "a/b/x.go")
	f.Fuzz(func(t *testing.T, entry, path string) {
		covers(entry, path)
		if overlaps := len(scope.Overlap([]string{entry}, []string{entry})) > 0; overlaps != scope.IsPath(entry) {
			t.Errorf("%q overlaps itself: %v", entry, overlaps)
		}
	})
}

func covers(entry, path string) bool {
	_, found := scope.New([]string{entry}).Covering(path)
	return found
}
