package plain

import (
	"slices"
	"strings"
	"testing"
)

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		nil,
		{"One.", "Two!", "Three?", "four"},
		{"**Done.**", "(It was small.)", "Next"},
		{"Run `make a. b` first.", `It prints "Ok. Bye" and exits.`},
		{"Use a lock, e.g. flock.", "E.g. this vs. that"},
		{"go test ./... passes on 1.2.", "Ship it"},
		{"A stray `tick ends nothing.", "Nor this"},
	} {
		if got := Sentences(" " + strings.Join(want, "  ")); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCodeSpans(t *testing.T) {
	if got, want := CodeSpans("run `go vet` on `a.go`, not `b\nc`"), []string{"go vet", "a.go"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
