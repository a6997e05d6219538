package widget

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"baton/themes"
)

// Diff shows how anybody's text became another, line by line, with a little context.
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
		if line[0] == '@' {
			lines = append(lines, t.Muted.Render("  ⋮"))
		} else {
			lines = append(lines, DiffLine(t, line, width)...)
		}
	}
	return lines
}

// DiffLine draws one line of anybody's unified diff.
func DiffLine(t *themes.Theme, line string, width int) []string {
	line = strings.TrimSuffix(line, "\n")
	switch {
	case strings.HasPrefix(line, "+"):
		return Hang(t.Good.Render("+ "), line[1:], t.Good, width)
	case strings.HasPrefix(line, "-"):
		return Hang(t.Bad.Render("- "), line[1:], t.Bad, width)
	}
	return Hang("  ", strings.TrimPrefix(line, " "), t.Muted, width)
}
