package widget

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"baton/model/plain"
	"baton/themes"
)

// Wrap breaks anybody's text into safe lines of at most width, losing nothing.
func Wrap(text string, width int) []string {
	return Reflow(strings.ReplaceAll(plain.Text(text), "\t", "    "), width)
}

// Reflow is Wrap for styled text.
func Reflow(text string, width int) []string {
	if width = max(width, 2); len(text) <= width {
		return styledLines(text)
	}
	// The library breaks after any hyphen, which would split names, paths and flags, so hyphens go in disguise.
	const hyphen = "\uf8f5"
	text = strings.ReplaceAll(text, "-", hyphen)
	return styledLines(strings.ReplaceAll(ansi.Hardwrap(ansi.Wrap(text, width, ""), width, true), hyphen, "-"))
}

// styledLines splits text so that each line opens and closes its own styles,
// and so can be drawn alone or beside another.
func styledLines(text string) []string {
	lines := strings.Split(text, "\n")
	if !strings.Contains(text, "\x1b") {
		return lines
	}
	open := ""
	for i, line := range lines {
		line = open + line
		open = ""
		for _, sequence := range styleSequence().FindAllString(line[max(strings.LastIndex(line, themes.Reset), 0):], -1) {
			if open += sequence; sequence == themes.Reset || sequence == ansi.ResetStyle {
				open = ""
			}
		}
		if lines[i] = line; open != "" {
			lines[i] += themes.Reset
		}
	}
	return lines
}

var styleSequence = plain.Pattern("\x1b\\[[0-9;:]*m")

// Hang wraps anybody's text after a styled lead, such as a mark or a label.
func Hang(lead, text string, style themes.Style, width int) []string {
	return Lead(lead, Paint(style, Wrap(text, width-Width(lead))))
}

// Labelled wraps anybody's texts beside a label, each on lines of its own. Empty texts give nothing.
func Labelled(t *themes.Theme, label string, style themes.Style, width int, texts ...string) []string {
	const labelWidth = 12
	var lines []string
	for _, text := range texts {
		if text != "" {
			lines = append(lines, Hang(t.Muted.Render(Pad(label, labelWidth-1))+" ", text, style, width)...)
			label = ""
		}
	}
	return lines
}

// Excerpt runs anybody's text together into at most so many lines, and always one.
func Excerpt(text string, width, most int) []string {
	if most <= 1 {
		return []string{Line(text, width)}
	}
	lines := Wrap(plain.Line(Opening(text, width, most)), width)
	if len(lines) > most {
		lines[most-1] += " " + lines[most] // to fill the last line
	}
	return Clip(lines, width, most)
}

// Opening is more of a text than fills so many lines, so that a huge one costs no more than a short one.
func Opening(text string, width, lines int) string {
	const bytesPerCell = 8
	return plain.Head(text, (max(width, 0)+1)*(max(lines, 0)+1)*bytesPerCell, "…")
}

// Tail wraps as much of the end of anybody's lines as fits.
func Tail(lines []string, width, height int) []string {
	height = max(height, 0)
	lines = Wrap(strings.Join(lines[max(len(lines)-height, 0):], "\n"), width)
	return lines[max(len(lines)-height, 0):]
}
