package plain_test

import (
	"slices"
	"testing"
	"time"

	"baton/model/plain"
)

func TestWording(t *testing.T) {
	for name, c := range map[string]struct{ got, want string }{
		"an escape stays visible":        {plain.Text("a\x1b[2Jb"), "a␛[2Jb"},
		"reordering stays visible":       {plain.Text("a\u202eb"), "a\uFFFDb"},
		"line ends and tabs are kept":    {plain.Text("a\r\n\tb"), "a\n\tb"},
		"one line":                       {plain.Line(" a\n\tb "), "a b"},
		"spaces are folded":              {plain.Line("a  b") + plain.Line(" c") + plain.Clip("d ", 5), "a bcd"},
		"clipped by characters":          {plain.Clip("漢字漢字", 3), "漢字…"},
		"not clipped at the limit":       {plain.Clip("abc", 3), "abc"},
		"quoted":                         {plain.Quote("one two", 5), "“one…”"},
		"a head splits no character":     {plain.Head("漢字", 4, "…"), "漢…"},
		"a whole head has no mark":       {plain.Head("漢字", 6, "…"), "漢字"},
		"inline markup":                  {plain.Markdown("[a](b) *c*"), `\[a\](b) \*c\*`},
		"block markup":                   {plain.Markdown("1. first"), `1\. first`},
		"a fence that text cannot close": {plain.Fence("go", "```\n"), "````go\n```\n````"},
		"a formula is text":              {plain.Cell("=1+1"), "'=1+1"},
		"colour":                         {plain.Uncoloured("\x1b[1;31mFAIL\x1b[0m"), "FAIL"},
		"a key":                          {plain.Capital(plain.Words("next_action")), "Next action"},
		"empty parts":                    {plain.Join(", ", "", "a", "", "b"), "a, b"},
		"one":                            {plain.Count(1, "entry"), "1 entry"},
		"-ies":                           {plain.Count(2, "entry"), "2 entries"},
		"-ys":                            {plain.Count(0, "key"), "0 keys"},
		"-es":                            {plain.Count(2, "breach"), "2 breaches"},
		"a clock that ran backwards":     {plain.Age(-time.Hour), "0s"},
		"whole minutes":                  {plain.Age(119 * time.Second), "1m"},
		"hours up to two days":           {plain.Age(47 * time.Hour), "47h"},
		"days":                           {plain.Age(48 * time.Hour), "2d"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q, want %q", name, c.got, c.want)
		}
	}
}

func TestPositionCountsCharactersFromOne(t *testing.T) {
	for offset, want := range map[int][2]int{-1: {1, 1}, 0: {1, 1}, 2: {2, 1}, 5: {2, 2}} {
		if line, column := plain.Position("a\n漢字", offset); [2]int{line, column} != want {
			t.Errorf("offset %d is at %d:%d, want %v", offset, line, column, want)
		}
	}
}

func TestStringsOfNothingAreNil(t *testing.T) {
	if got := plain.Strings([]time.Month{}); got != nil {
		t.Errorf("got %#v", got)
	}
	if got := plain.Strings([]time.Month{time.May, time.June}); !slices.Equal(got, []string{"May", "June"}) {
		t.Errorf("got %q", got)
	}
}
