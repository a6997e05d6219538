package widget

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"baton/themes"
)

// The cells that a Box takes from its content: a border, and a space at each side.
const (
	BoxWidth  = 4
	BoxHeight = 2
)

// Box draws a border with a styled title around lines, at exactly the given outer size.
func Box(border themes.Style, title string, lines []string, width, height int) []string {
	inner := max(width-BoxWidth, 0)
	title = " " + Fit(title, inner-2) + " "
	box := make([]string, 0, max(height, BoxHeight))
	box = append(box, border.Render("╭─")+title+border.Render(strings.Repeat("─", max(inner+1-Width(title), 0))+"╮"))
	side := border.Render("│")
	for row := range height - BoxHeight {
		line := ""
		if row < len(lines) {
			line = lines[row]
		}
		box = append(box, side+" "+Pad(line, inner)+" "+side)
	}
	return append(box, border.Render("╰"+strings.Repeat("─", inner+2)+"╯"))
}

// Overlay lays a box over a screen, a little above its middle, and fades what stays in view around it.
func Overlay(faded themes.Style, screen, box []string, width int) []string {
	// A margin sets the box off. Where only slivers would show beside it, it takes them too.
	const sliver = 4
	margin := 1
	if width-Width(box[0]) <= 2*sliver {
		margin = max(width-Width(box[0]), 0) / 2
	}
	boxWidth, space := Width(box[0])+2*margin, strings.Repeat(" ", margin)
	left, top := max((width-boxWidth)/2, 0), max((len(screen)-len(box))/3, 0)
	lines := make([]string, len(screen))
	for row, line := range screen {
		line = ansi.Strip(line)
		if row < top || row >= top+len(box) {
			lines[row] = faded.Render(line)
			continue
		}
		// A wide character that the box half covers gives way to a space.
		room := width - left - boxWidth
		after := ansi.TruncateLeft(line, left+boxWidth, "")
		if Width(after) > room {
			after = " " + ansi.TruncateLeft(line, left+boxWidth+1, "")
		}
		lines[row] = faded.Render(Pad(ansi.Truncate(line, left, ""), left)) + space + box[row-top] + space + faded.Render(after)
	}
	return lines
}
