package outline

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// sketch writes a section as heading@line, with its inner sections in brackets.
func sketch(s *Section) string {
	var parts []string
	for _, child := range s.Children {
		part := fmt.Sprintf("%s@%d", child.Name(), child.Line)
		if len(child.Children) > 0 {
			part += "(" + sketch(child) + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestParse(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"levels":               {"# A\n### B\n## C ##\n# D", "A@1(B@2 C@3) D@4"},
		"underlined":           {"A\n===\ntext\n\nB\n---", "A@1(B@5)"},
		"rule under a heading": {"# A\n\ntext\n---", "A@1"},
		"issue number":         {"#12 is open", ""},
		"code":                 {"```\n# A\n```\n# B", "B@4"},
		"unclosed fence":       {"```\n# A", "A@2"},
		"tags":                 {"<a1>\n## B\n</a1>\ntext\n<c>d</c>", "a1@1(B@2) @4 c@5"},
		"unclosed tag":         {"<goal>\n# A\n</other>", "A@2"},
		"HTML":                 {"<details>\ntext\n</details>", ""},
	} {
		if got := sketch(Parse(Lines(c.text, 1))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTagsNestOnlySoDeep(t *testing.T) {
	depth := 0
	for s := Parse(Lines(strings.Repeat("<x>\n", 100)+"</x>", 1)); len(s.Children) > 0; s = s.Children[0] {
		depth++
	}
	if depth != maxDepth-1 {
		t.Errorf("got %d levels", depth)
	}
}

func TestBlocks(t *testing.T) {
	type block struct {
		shape Shape
		line  int
		text  string
	}
	for text, want := range map[string][]block{
		"a\nb\n\n---\nc":             {{Paragraph, 1, "a\nb"}, {Paragraph, 5, "c"}},
		"- a\nb\n  - c\n\n  d\n2. e": {{Item, 1, "a\nb\n- c\n\nd"}, {Item, 6, "e"}},
		"-a\n-b\n\n-v":               {{Item, 1, "a"}, {Item, 2, "b"}, {Paragraph, 4, "-v"}},
		"- a\nNext: b":               {{Item, 1, "a"}, {Paragraph, 2, "Next: b"}},
		"a\n```\n- b\n```\n| c |":    {{Paragraph, 1, "a"}, {Code, 2, "```\n- b\n```"}, {Table, 5, "| c |"}},
		"a | b\n\nc | d\n--|--":      {{Paragraph, 1, "a | b"}, {Table, 3, "c | d\n--|--"}},
		"> [!NOTE]\n> > - a\nb":      {{Markup, 1, "[!NOTE]"}, {Item, 2, "a"}, {Paragraph, 3, "b"}},
		"<!-- a\n\nb -->\nc\n</div>": {{Markup, 1, "<!-- a\n\nb -->"}, {Paragraph, 4, "c"}, {Markup, 5, "</div>"}},
		"<!-- a --> b":               {{Paragraph, 1, "<!-- a --> b"}},
		"<details of the risk>":      {{Paragraph, 1, "<details of the risk>"}},
	} {
		var got []block
		for _, b := range Blocks(Lines(text, 1)) {
			got = append(got, block{b.Shape, b.Line(), b.Text()})
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestRows(t *testing.T) {
	head, rows := Blocks(Lines("| A | B |\n|:-|-:|\n\n| `x|y` | p \\| q\n| | - z |", 7))[0].Rows()
	want := []Row{{[]string{"`x|y`", "p | q"}, 10}, {[]string{"", "- z"}, 11}}
	if !slices.Equal(head.Cells, []string{"A", "B"}) || !reflect.DeepEqual(rows, want) {
		t.Errorf("got %+v and %+v", head, rows)
	}
}

func TestLabel(t *testing.T) {
	for text, want := range map[string]Label{
		"Goal: a":          {Written: "Goal:", Name: "Goal", Rest: "a"},
		"目标：a":             {Written: "目标：", Name: "目标", Rest: "a"},
		"- **Risks**: two": {Written: "**Risks**:", Name: "Risks", Rest: "two", Marked: true, Listed: true},
		"NEXT STEPS":       {Written: "NEXT STEPS", Name: "NEXT STEPS", Marked: true},
		"== Goal ==":       {Written: "== Goal ==", Name: "Goal", Marked: true},

		"https://example.com":             {},
		"  Goal: indented":                {},
		"**Bold** starts this":            {},
		strings.Repeat("word ", 12) + ":": {},
	} {
		if got, ok := (Line{Text: text}).Label(); got != want || ok != (want != Label{}) {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestProseIgnoresBulletsAndGaps(t *testing.T) {
	if got := Prose(Lines("\n  a\n\n\n  • b\n\n  * c\n  1. d\n  ---", 1)); got != "a\n\n- b\n- c\n1. d" {
		t.Errorf("got %q", got)
	}
}
