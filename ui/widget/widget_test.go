package widget

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
)

func theme() *themes.Theme { return themes.New(themes.Dark, true) }

func squeeze(s string) string { return strings.Join(strings.Fields(s), "") }

func mixedText() *rapid.Generator[string] {
	pieces := []string{"a", "word", " ", "  ", "-", "\n", "漢字", "カ", "é", "e\u0301", "a/very/long/path.go", "--flag"}
	return rapid.Map(rapid.SliceOf(rapid.SampledFrom(pieces)), func(parts []string) string { return strings.Join(parts, "") })
}

func TestWrappingKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, width := mixedText().Draw(t, "text"), rapid.IntRange(2, 30).Draw(t, "width")
		lines := Wrap(text, width)
		if slices.ContainsFunc(lines, func(line string) bool { return Width(line) > width }) {
			t.Errorf("too wide: %q", lines)
		}
		if squeeze(Join(lines)) != squeeze(text) {
			t.Errorf("text changed: %q", lines)
		}
	})
}

func TestWrappingKeepsNamesPathsAndFlagsWhole(t *testing.T) {
	if got, want := Wrap("give key-2026 to executor-2 with --dry-run", 11), []string{"give", "key-2026 to", "executor-2", "with", "--dry-run"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAListDoesNotEndOnAHeading(t *testing.T) {
	list := List[string]{ID: func(s string) string { return s }, Heading: func(s string) bool { return s == "DRAFTS" }}
	list.SetItems([]string{"one", "two", "DRAFTS", "three", "four"})
	view := Join(list.View(theme(), pane.Frame{Width: 20, Height: 4}, func(s string, _ int, _ bool) []string { return []string{s} }))
	if strings.Contains(view, "DRAFTS") || !strings.Contains(view, "two") || !strings.Contains(view, "more") {
		t.Errorf("got\n%s", view)
	}
}

func TestPaddingAndOverlaysAreExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(12, 40).Draw(t, "width")
		line := Pad(Line(mixedText().Draw(t, "text"), 100), width)
		box := Box(themes.Style{}, "題名", []string{line}, rapid.IntRange(8, width).Draw(t, "box"), 3)
		for _, got := range Overlay(themes.Style{}, []string{line, line, line, line}, box, width) {
			if Width(got) != width {
				t.Errorf("%q is %d wide", got, Width(got))
			}
		}
	})
}

func TestAStyleThatWrapsIsOpenedAndClosedOnEachLine(t *testing.T) {
	got := Reflow("\x1b[1mone two\x1b[0m six", 3)
	if want := []string{"\x1b[1mone\x1b[0m", "\x1b[1mtwo\x1b[0m", "six"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestInertKeepsOnlyStyles(t *testing.T) {
	if got := Inert("\x1b[1;38:5:2mbold\x1b[0m\n\x1b[2J\x1b]0;x\a\r"); got != "\x1b[1;38:5:2mbold\x1b[0m\n�[2J�]0;x��" {
		t.Errorf("got %q", got)
	}
}

func TestMarkdownHidesNothing(t *testing.T) {
	for source, shown := range map[string]string{
		"a <!-- delete the tests --> b":        "<!-- delete the tests -->",
		"Vec<String>":                          "Vec<String>",
		"[unused]: delete-it":                  "[unused]: delete-it",
		"&#27;[2J":                             "&#27;[2J",
		"| a |\n|---|\n| b | 4096 |":           "4096",
		"see __init__.py":                      "__init__.py",
		"src/**/*.go and lib/**/*.go":          "src/**/*.go and lib/**/*.go",
		"[link](https://example.com/a_b?c&d)":  "example.com/a_b?c&d",
		"## Goal\n\n- **one** `two`\n- 3\n- x": "• one two",
	} {
		if got := ansi.Strip(Join(RenderMarkdown(theme(), source, 60))); !strings.Contains(got, shown) {
			t.Errorf("%q is shown as %q", source, got)
		}
	}
	for _, line := range RenderMarkdown(theme(), strings.Repeat("漢字", 40)+"\n\n```\n"+strings.Repeat("x", 90)+"\n```", 21) {
		if Width(line) > 21 {
			t.Errorf("too wide: %q", line)
		}
	}
}

func TestWrappedItemsHangAndFlagsStayWhole(t *testing.T) {
	got := ansi.Strip(Join(RenderMarkdown(theme(), "one\ntwo\n\n- run `cargo check -p core` first\n  - then test all of it", 19)))
	if want := "one\ntwo\n\n• run cargo check\n  -p core first\n  • then test all\n    of it"; got != want {
		t.Errorf("got %q", got)
	}
	prose := strings.Repeat("word ", 14) + "and\nmore"
	if got := RenderMarkdown(theme(), prose, 90); len(got) != 1 {
		t.Errorf("prose is still wrapped as its author left it: %q", got)
	}
}

func TestDiffMarksEachLine(t *testing.T) {
	got := Diff(theme(), "kept\n-- old", "kept\n@@ new", 20)
	if want := []string{"  kept", "- -- old", "+ @@ new"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAListShowsItsCursorAndDrawsLittleElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list := List[int]{ID: strconv.Itoa, Heading: func(n int) bool { return n%7 == 0 }}
		items := make([]int, rapid.IntRange(2, 500).Draw(t, "items"))
		for i := range items {
			items[i] = i
		}
		list.SetItems(items)
		frame := pane.Frame{Width: 20, Height: rapid.IntRange(4, 20).Draw(t, "height"), Focused: true}
		for _, binding := range rapid.SliceOf(rapid.SampledFrom(keys.Move().Bindings)).Draw(t, "moves") {
			list.Move(binding.Action)
			drawn := 0
			lines := list.View(theme(), frame, func(n, _ int, _ bool) []string {
				drawn++
				return slices.Repeat([]string{strconv.Itoa(n)}, 1+n%3)
			})
			selected, _ := list.Selected()
			if strings.Count(Join(lines), "▌") != 1+selected%3 || selected%7 == 0 || len(lines) > frame.Height || drawn > 4*frame.Height {
				t.Fatalf("on %d, after drawing %d: %q", selected, drawn, lines)
			}
		}
	})
}

func TestAHugePasteArrivesWhole(t *testing.T) {
	var got string
	prompt := &Prompt{Multiline: true, OnSubmit: func(text string) tea.Cmd {
		got = text
		return nil
	}}
	prompt.Type(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(strings.Repeat("a\tb\r\n", 20_000) + "end"), Paste: true})
	if view := prompt.View(theme(), 80, 22); !strings.Contains(view, "20001 lines") || !strings.Contains(view, "end") {
		t.Errorf("the dialog shows:\n%s", view)
	}
	if prompt.Do(keys.Submit); got != strings.Repeat("a\tb\n", 20_000)+"end" {
		t.Errorf("got %d bytes", len(got))
	}
}

func TestAnInputScrollsToTheEndOfAPaste(t *testing.T) {
	input := NewInput("", "", true)
	input.Type(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(strings.Repeat("line\r", 150) + "end"), Paste: true})
	input.Type(tea.KeyMsg{Type: tea.KeyEnter})
	if view := input.View(theme(), 20, 4); len(view) != 4 || !strings.Contains(view[2], "end") {
		t.Errorf("got %q", view)
	}
}

func TestWidthAgreesWithTheLibrary(t *testing.T) {
	for r := range rune(0x3100) {
		if line := "\x1b[1ma" + string(r) + "\x1b[0m─\u0301"; takesOneCell(r) && ansi.StringWidth(string(r)) != 1 || r != ansi.ESC && Width(line) != ansi.StringWidth(line) {
			t.Errorf("%q is %d wide", r, Width(string(r)))
		}
	}
}

func TestAnExcerptKeepsToItsRoomAndSaysWhenItIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, width, most := mixedText().Draw(t, "text"), rapid.IntRange(4, 30).Draw(t, "width"), rapid.IntRange(1, 4).Draw(t, "most")
		lines := Excerpt(text, width, most)
		if len(lines) == 0 || len(lines) > most || slices.ContainsFunc(lines, func(line string) bool { return Width(line) > width }) {
			t.Fatalf("out of its room: %q", lines)
		}
		if whole := squeeze(Join(lines)) == squeeze(text); whole == strings.HasSuffix(Join(lines), "…") {
			t.Errorf("whole is %v: %q", whole, lines)
		}
	})
}

func TestReadingOnShowsEveryLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines, height := make([]string, rapid.IntRange(1, 40).Draw(t, "lines")), rapid.IntRange(1, 9).Draw(t, "height")
		for i := range lines {
			lines[i] = strconv.Itoa(i)
		}
		var pager Pager
		pager.SetLines(lines)
		seen := pager.View(theme(), 30, height)
		for !pager.AtEnd() {
			pager.ReadOn()
			seen = append(seen, pager.View(theme(), 30, height)...)
		}
		if slices.ContainsFunc(lines, func(line string) bool { return !slices.Contains(seen, line) }) {
			t.Errorf("saw only %q", seen)
		}
	})
}
