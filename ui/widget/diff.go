package widget

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"baton/themes"
)

// Diff shows how one text became another, line by line, with a little context.
func Diff(t *themes.Theme, before, after string, width int) []string {
	whole := func(text string) string {
		if text == "" {
			return ""
		}
		return strings.TrimSuffix(text, "\n") + "\n"
	}
	_, hunks, _ := strings.Cut(udiff.Unified("", "", whole(before), whole(after)), "@@\n")
	var lines []string
	for line := range strings.Lines(hunks) {
		text := strings.TrimSuffix(line[1:], "\n")
		switch line[0] {
		case '+':
			lines = append(lines, Hang(t.Good.Render("+ "), text, t.Good, width)...)
		case '-':
			lines = append(lines, Hang(t.Bad.Render("- "), text, t.Bad, width)...)
		case '@':
			lines = append(lines, t.Muted.Render("  ⋮"))
		default:
			lines = append(lines, Hang("  ", text, t.Muted, width)...)
		}
	}
	return lines
}
