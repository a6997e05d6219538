package widget

import (
	"strings"

	"baton/themes"
	"baton/ui/pane"
)

// Unlimited is the height given to a detail that is read in full.
const Unlimited = 1 << 20

// ListHeight is the share of a height that a list of so many lines takes above its selected row's detail.
func ListHeight(lines, height int) int {
	const leastWorthSplitting, leastDetail, mostDetail = 7, 6, 12
	if height < leastWorthSplitting {
		return height
	}
	return min(lines, height-min(height*2/5, max(height/3, leastDetail), mostDetail))
}

// WithDetail draws the list, whose rows take so many lines, above the selected row's detail.
// describe may leave out what would not fit in height.
func (l *List[T]) WithDetail(t *themes.Theme, frame pane.Frame, lines int, draw func(T, int, bool) []string, describe func(item T, width, height int) []string) []string {
	room := frame.Height
	frame.Height = ListHeight(lines, room)
	list := l.View(t, frame, draw)
	item, selected := l.Selected()
	if !selected {
		return list
	}
	room -= frame.Height
	return append(Fill(list, frame.Height), detail(t, describe(item, frame.Width, room-1), frame.Width, room)...)
}

// detail stands under a list: a rule, and as much of the selected row's text as fits.
func detail(t *themes.Theme, lines []string, width, height int) []string {
	if height < 2 {
		return nil
	}
	rule := Rule(t, width)
	if len(lines) >= height {
		hint := " " + Hint(t, "enter", "shows all") + " "
		lines, rule = lines[:height-1], Rule(t, width-Width(hint)-1)+hint+Rule(t, 1)
	}
	return append([]string{rule}, lines...)
}

// Output shows the end of a command's output, where its verdict is. If that is
// not all of it, a blank line past height tells WithDetail so.
func Output(t *themes.Theme, output string, width, height int) []string {
	if output == "" {
		return nil
	}
	lines := Indent(t.Faint.Render("│ "), Tail(strings.Split(strings.TrimRight(output, "\n"), "\n"), width-2, max(height, 0)+1))
	if len(lines) > height {
		return append(lines[1:], "")
	}
	return lines
}
