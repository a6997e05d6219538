package terms

import (
	"slices"
	"testing"
)

func TestOneThingInTwoSpellings(t *testing.T) {
	for a, b := range map[string]string{
		"parseHTTPHeaders":  "parsing the http header",
		"event_ids":         "Event IDs",
		"look up the DB":    "check a database",
		"2 minutes":         "120s",
		"half an hour":      "30 min",
		"twenty-five":       "25",
		"1,500":             "1.5k",
		"Café":              "cafe",
		"ＡＰＩ":               "api",
		"`./a/webhook.go`.": `a\webhook.go:42`,
	} {
		if !slices.EqualFunc(Read(a), Read(b), Term.Same) {
			t.Errorf("%q gives %+v, but %q gives %+v", a, Read(a), b, Read(b))
		}
	}
}

func TestDifferentThings(t *testing.T) {
	for a, b := range map[string]string{"30s": "30 minutes", "1.20": "1.2", "a/x.go": "b/x.go", "import": "export"} {
		if Read(a)[0].Same(Read(b)[0]) {
			t.Errorf("%q is taken for %q", a, b)
		}
	}
}

func TestPaths(t *testing.T) {
	got := Read("Edit src/auth, **/*_test.go and (main.go); e.g. read/write CI/CD in Node.js 3/4").Only(Path).Texts()
	if want := []string{"src/auth", "**/*_test.go", "main.go"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNegations(t *testing.T) {
	for text, want := range map[string][]string{
		"Don’t log tokens, but keep ids":      {"log tokens"},
		"Use Postgres instead of Redis":       {"Redis"},
		"excluded_arxiv_papers":               {"arxiv papers"},
		"Migrations are out of scope; go on":  {"Migrations"},
		"Do not skip the tests":               nil,
		"No retries. Ship without the cache.": {"retries", "cache"},
		"不要删除":                                {"删除"},
	} {
		var got []string
		for _, governed := range Read(text).Negations() {
			got = append(got, governed.String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q negates %q, want %q", text, got, want)
		}
	}
}

func TestIdeographsPairUp(t *testing.T) {
	if got, want := Read("订单列表").Texts(), []string{"订单", "单列", "列表"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
