package widget

import (
	"slices"
	"strings"

	"baton/themes"
)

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

// Lead puts a lead before the first of some lines, and indents the others to match.
func Lead(lead string, lines []string) []string {
	return append([]string{lead + lines[0]}, Indent(strings.Repeat(" ", Width(lead)), lines[1:])...)
}

// Clip keeps at most so many lines, and always one. An ellipsis says that there were more.
func Clip(lines []string, width, most int) []string {
	if most = max(most, 1); len(lines) <= most {
		return lines
	}
	return append(slices.Clone(lines[:most-1]), Fit(lines[most-1]+" …", width))
}

// Fill adds blank lines up to a height.
func Fill(lines []string, height int) []string {
	return append(lines, make([]string, max(height-len(lines), 0))...)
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

// SideBySide sets two texts in equal columns. Each side gives its lines for a width.
func SideBySide(t *themes.Theme, width int, left, right func(width int) []string) []string {
	half := (width - 3) / 2
	return Columns(t.Faint.Render(" │ "), Column{half, left(half)}, Column{half, right(half)})
}

// Join makes a view out of runs of lines.
func Join(runs ...[]string) string { return strings.Join(slices.Concat(runs...), "\n") }
