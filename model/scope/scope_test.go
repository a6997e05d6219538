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

func TestAllowed(t *testing.T) {
	for _, c := range []struct {
		entry   string
		bounds  bool
		in, out []string
	}{
		{"The webhook handler in `billing/a.go`", true, []string{"billing/a.go"}, []string{"billing/b.go"}},
		{"Docs (docs/a.md, docs/b.md).", true, []string{"docs/a.md", "docs/b.md"}, []string{"docs/c.md"}},
		{"Notes: **docs/release notes.md**", true, []string{"docs/release notes.md"}, nil},
		{"Backend: billing/** and its fixtures", true, []string{"billing/sub/a.go"}, []string{"a.go"}},
		{"The handler in billing/a.go, but not billing/b.go", true, []string{"billing/a.go"}, []string{"billing/b.go"}},
		{"src/ except src/gen/", true, []string{"src/a.ts"}, []string{"src/gen/b.ts"}},
		{"`src/**` (excluding `*.snap`)", true, []string{"src/a.ts"}, []string{"src/sub/a.snap"}},
		{"billing/, except legacy/ and keys/.", true, []string{"billing/a.go"}, []string{"billing/legacy/a.go", "billing/keys/live"}},
		{"billing/a.go — the handler, not the router", true, []string{"billing/a.go"}, nil},
		{"src/ except *.snap", true, []string{"src/a.ts"}, []string{"src/a.snap", "src/sub/a.snap"}},
		{"*.go except vendor/", true, []string{"sub/a.go"}, []string{"vendor/a.go"}},
		{"Everything except vendor/", true, []string{"a.go"}, []string{"vendor/a.go"}},
		{"billing/a.go: copy the style of orders/b.go", true, nil, []string{"orders/b.go"}},
		{"Dependencies in go.mod", false, []string{"go.mod"}, nil},
		{"A Node.js service with read/write access to the `/api/orders` route", false, nil, nil},
		{"Follow the pattern in orders/b.go", false, nil, []string{"orders/b.go"}},
		{"Read-only: docs/spec.md", false, nil, []string{"docs/spec.md"}},
		{"Do not touch vendor/", false, nil, []string{"vendor/a.go"}},
		{"Inputs / outputs", false, nil, []string{"a.go"}},
	} {
		allowed := scope.Allowed([]string{c.entry})
		if allowed.HasPaths() != c.bounds {
			t.Errorf("%q sets bounds: %v", c.entry, !c.bounds)
		}
		for _, file := range slices.Concat(c.in, c.out) {
			if _, covered := allowed.Covering(file); covered != slices.Contains(c.in, file) {
				t.Errorf("%q covers %s: %v", c.entry, file, covered)
			}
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
		{"The handler in billing/a.go", "billing/", true},
		{"Do not touch vendor/", "Do not touch vendor/", false},
	} {
		for _, pair := range [][2]string{{c.a, c.b}, {c.b, c.a}} {
			if got := len(scope.Overlap(scope.Allowed(pair[:1]), scope.Allowed(pair[1:]))) > 0; got != c.want {
				t.Errorf("Overlap(%q, %q) = %v", pair[0], pair[1], got)
			}
		}
	}
}

func FuzzEntry(f *testing.F) {
	f.Add("a/{b,c}/[x].go, `d e.md` — why", "a/b/x.go")
	f.Fuzz(func(t *testing.T, entry, path string) {
		covers(entry, path)
		allowed := scope.Allowed([]string{entry})
		allowed.Covering(path)
		if overlaps := len(scope.Overlap(allowed, allowed)) > 0; overlaps != allowed.HasPaths() {
			t.Errorf("%q overlaps itself: %v", entry, overlaps)
		}
	})
}

func covers(entry, path string) bool {
	_, found := scope.New([]string{entry}).Covering(path)
	return found
}
