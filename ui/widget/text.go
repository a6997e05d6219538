// Package widget holds what the panes draw with. Widths are display cells.
//
// Line, Wrap, Hang, Diff, RenderMarkdown and the dialogs take text as anybody
// wrote it and make it safe. The other functions take text that is already safe and
// may be styled.
package widget

import (
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"baton/model/plain"
	"baton/themes"
)

// Width measures one line. Only other scripts, accents and emoji need the library, which is slow.
func Width(line string) int {
	width, styling := 0, false
	for _, r := range line {
		switch {
		case styling:
			styling = r != 'm'
		case r == ansi.ESC:
			styling = true
		case takesOneCell(r):
			width++
		default:
			return ansi.StringWidth(line)
		}
	}
	return width
}

// takesOneCell knows ASCII and what the screen itself draws with.
func takesOneCell(r rune) bool {
	switch r {
	case '…', '·', '→', '↓', '•', '–', '✓', '✗', '○', '●':
		return true
	}
	return r >= ' ' && r <= '~' || r >= '─' && r <= '◇'
}

// Fit cuts a line that is wider than width, ending it with an ellipsis.
func Fit(line string, width int) string {
	switch {
	case width <= 0:
		return ""
	case len(line) <= width || Width(line) <= width:
		return line
	}
	return ansi.Truncate(line, width, "…")
}

// Pad makes a line exactly width wide.
func Pad(line string, width int) string {
	has := Width(line)
	if has > width {
		line = Fit(line, width)
		has = Width(line)
	}
	return line + strings.Repeat(" ", max(width-has, 0))
}

// Spread puts left and right at the two ends of a line. Left is cut first.
func Spread(left, right string, width int) string {
	if right == "" {
		return Pad(left, width)
	}
	return Fit(Pad(left, width-Width(right)-1)+" "+right, width)
}

// Line folds anybody's text onto one safe line of at most width.
func Line(text string, width int) string {
	// No cell needs more bytes than this, so a huge text costs no more than a short one.
	const bytesPerCell = 64
	return Fit(plain.Line(plain.Head(text, max(width, 1)*bytesPerCell, "…")), width)
}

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

// Hang wraps anybody's text after a styled lead, such as a mark or a label,
// and indents the further lines to match.
func Hang(lead, text string, style themes.Style, width int) []string {
	lines := Paint(style, Wrap(text, width-Width(lead)))
	first := lead + lines[0]
	lines = Indent(strings.Repeat(" ", Width(lead)), lines)
	lines[0] = first
	return lines
}

// Paint styles each line.
func Paint(style themes.Style, lines []string) []string {
	painted := make([]string, len(lines))
	for i, line := range lines {
		painted[i] = style.Render(line)
	}
	return painted
}

// Indent puts a prefix before each line.
func Indent(prefix string, lines []string) []string {
	indented := make([]string, len(lines))
	for i, line := range lines {
		indented[i] = prefix + line
	}
	return indented
}

// Column is lines of one width.
type Column struct {
	Width int
	Lines []string
}

// Columns sets columns side by side, with a gap between them.
func Columns(gap string, columns ...Column) []string {
	height := 0
	for _, column := range columns {
		height = max(height, len(column.Lines))
	}
	lines, cells := make([]string, height), make([]string, len(columns))
	for row := range lines {
		for i, column := range columns {
			cell := ""
			if row < len(column.Lines) {
				cell = column.Lines[row]
			}
			cells[i] = Pad(cell, column.Width)
		}
		lines[row] = strings.Join(cells, gap)
	}
	return lines
}

// Join makes a view out of runs of lines.
func Join(runs ...[]string) string { return strings.Join(slices.Concat(runs...), "\n") }

// Rule is a faint line across.
func Rule(t *themes.Theme, width int) string {
	return t.Faint.Render(strings.Repeat("─", max(width, 0)))
}

// Section heads a part of a pane: a title in capitals, and a rule to the edge.
func Section(t *themes.Theme, title string, width int) string {
	title = Line(strings.ToUpper(title), width)
	return Fit(t.Heading.Render(title)+" "+Rule(t, width-Width(title)-1), width)
}

// Hint shows a key and what it does.
func Hint(t *themes.Theme, key, does string) string {
	return t.Accent.Render(key) + " " + t.Muted.Render(does)
}

// Empty is the view of a pane that has nothing to show: why, and what to do next.
func Empty(t *themes.Theme, width int, why, next string) string {
	return Join([]string{""}, Paint(t.Strong, Wrap(why, width)), []string{""}, Paint(t.Muted, Wrap(next, width)))
}

// Age says how long ago something was. The screen's clock moves by the minute, so it shows no seconds.
func Age(now, then time.Time) string {
	if now.Sub(then) < time.Minute {
		return "now"
	}
	return plain.Age(now.Sub(then))
}
