package widget

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/glamour"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"baton/model/plain"
	"baton/themes"
)

// maxRendered is the size beyond which Glamour is too slow to wait for.
const maxRendered = 64 << 10

// RenderMarkdown renders anybody's Markdown, hiding none of it. It takes
// milliseconds, so it belongs in a load and never in View.
func RenderMarkdown(t *themes.Theme, source string, width int) []string {
	if len(source) > maxRendered {
		return Wrap(source, width)
	}
	// Glamour's wrapping has no hanging indents, so it is used only where a table needs it.
	wrapAt := 0
	if tableRule().MatchString(source) {
		wrapAt = width
	}
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(t.Markdown()), glamour.WithWordWrap(wrapAt),
		glamour.WithColorProfile(lipgloss.ColorProfile()), glamour.WithInlineTableLinks(true))
	if err != nil {
		return Wrap(source, width)
	}
	rendered, err := renderer.Render(disguised(source))
	if err != nil || lostLetters(source, ansi.Strip(rendered)) {
		return Wrap(source, width)
	}
	lines := styledLines(unmasked(rendered))
	if wrapAt == 0 {
		lines = rejoined(lines)
	}
	return tidied(lines, width)
}

// rejoined undoes an author's own wrapping of prose. Short lines were broken on purpose, and stay.
func rejoined(lines []string) []string {
	const wrappedFrom = 50
	var joined []string
	full := false
	for _, line := range lines {
		text := ansi.Strip(line)
		if full && text != "" && lineLead().FindString(text) == "" {
			joined[len(joined)-1] += " " + line
		} else {
			joined = append(joined, line)
		}
		full = Width(text) >= wrappedFrom
	}
	return joined
}

// globStars matches the asterisks of a path pattern, as against those of emphasis.
var globStars = plain.Pattern(`/\*+/?\*?|\*+/\*?|(^|[\s(])\*[._]\w`)

// disguised puts private-use stand-ins where Glamour would lose text. It drops
// tags, comments and link definitions, decodes entities into control
// characters, and takes __init__.py and src/**/*.go for emphasis.
func disguised(source string) string {
	source = globStars().ReplaceAllStringFunc(plain.Text(source), func(glob string) string { return strings.ReplaceAll(glob, "*", "\uf8f4") })
	return strings.NewReplacer("<", "\uf8f0", "&", "\uf8f1", "]:", "]\uf8f2", "_", "\uf8f3", "\t", "    ").Replace(source)
}

func unmasked(rendered string) string {
	return strings.NewReplacer("\uf8f0", "<", "\uf8f1", "&", "\uf8f2", ":", "\uf8f3", "_", "\uf8f4", "*").Replace(rendered)
}

// tidied drops Glamour's padding and surplus blank lines, and breaks what it left too wide.
func tidied(rendered []string, width int) []string {
	var lines []string
	blank := true
	for _, line := range rendered {
		used := Width(strings.TrimRight(ansi.Strip(line), " "))
		switch {
		case used > 0:
			lines = append(lines, hung(ansi.Truncate(line, used, ""), width)...)
		case !blank:
			lines = append(lines, "")
		}
		blank = used == 0
	}
	if blank && len(lines) > 0 {
		lines = lines[:len(lines)-1]
	}
	return lines
}

var (
	tableRule = plain.Pattern(`(?m)^[ >|:-]*(-[ :]*\||\|[ :]*-)[ |:-]*$`)
	lineLead  = plain.Pattern(`^[ │]*(• |\d+\. |\[[ x]\] )?`)
)

// hung wraps a rendered line so that the rest of it stands under its text, and not under its bullet.
func hung(line string, width int) []string {
	if Width(line) <= width {
		return []string{line}
	}
	indent := min(Width(lineLead().FindString(ansi.Strip(line))), width/2)
	return Lead(ansi.Truncate(line, indent, ""), Reflow(ansi.TruncateLeft(line, indent, ""), width-indent))
}

// unprinted matches the markup whose letters a faithful rendering leaves out: a fence's language, a tick and an item's number.
var unprinted = plain.Pattern("(?m)^[ >]*(```+|~~~+) ?[\\w+#-]*|\\[X\\]|^[ >]*\\d+[.)] ")

// lostLetters reports whether text went missing, as it does from a narrow or ragged table.
func lostLetters(source, rendered string) bool {
	owed := map[rune]int{}
	for _, r := range unprinted().ReplaceAllString(source, "") {
		owed[r]++
	}
	for _, r := range rendered {
		owed[r]--
	}
	for r, count := range owed {
		if count > 0 && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return true
		}
	}
	return false
}
