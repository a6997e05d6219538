package draft_test

import (
	"fmt"
	"slices"
	"testing"

	"baton/model/draft"
)

var repository = []string{
	"billing/webhook_test.go", "billing/webhook.go", "billing/tax/rate.go", "billing/tax/zone.go", "billing.md", "bin/run", "文档/设计.md",
}

func TestComplete(t *testing.T) {
	files := draft.NewFiles(repository)
	for typed, want := range map[string][]string{
		"bi":                 {"billing.md", "billing/", "bin/"},
		"./billing/":         {"billing/tax/", "billing/webhook.go", "billing/webhook_test.go"},
		"Zone":               {"billing/tax/zone.go"},
		"文":                  {"文档/"},
		"billing/webhook.go": nil,
		"billing/*.go":       nil,
		"No new tables":      nil,
		"":                   nil,
	} {
		if got := files.Complete(typed, 5); !slices.Equal(got, want) {
			t.Errorf("Complete(%q) = %q, want %q", typed, got, want)
		}
	}
	if got := files.Complete("bi", 2); len(got) != 2 {
		t.Errorf("the limit of 2 gave %q", got)
	}
}

func TestCount(t *testing.T) {
	files := draft.NewFiles(repository)
	for entry, want := range map[string]int{
		"billing/*.go": 2, "billing/": 4, "*.md": 2, "`billing/tax/**` — rates only": 2, "bin/run, billing.md": 2, "gone/**": 0, "文档/*.md": 1,
	} {
		if got, isPath := files.Count(entry); got != want || !isPath {
			t.Errorf("Count(%q) = %d, %t; want %d", entry, got, isPath, want)
		}
	}
	if _, isPath := files.Count("No new dependencies"); isPath {
		t.Error("prose was counted as a path")
	}
}

func BenchmarkFiles(b *testing.B) {
	paths := make([]string, 100_000)
	for i := range paths {
		paths[i] = fmt.Sprintf("service%d/internal/pkg%d/file%d.go", i%50, i%1000, i)
	}
	files := draft.NewFiles(paths)
	for name, typed := range map[string]string{"prefix": "service4", "nowhere": "nowhere"} {
		b.Run("complete/"+name, func(b *testing.B) {
			for b.Loop() {
				files.Complete(typed, 6)
			}
		})
	}
	for name, glob := range map[string]string{"folder": "service4/**/*%d.go", "everywhere": "*%d.go"} {
		b.Run("count/"+name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				files.Count(fmt.Sprintf(glob, i))
			}
		})
	}
}
