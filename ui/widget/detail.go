package widget

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"baton/model"
	"baton/model/plain"
	"baton/themes"
	"baton/ui/pane"
)

// Unlimited is the height given to a detail that is read in full.
const Unlimited = 1 << 20

// Headline is a pane's verdict on one line, with a note at the right where there is room for both.
func Headline(t *themes.Theme, mark Mark, verdict, note string, width int) string {
	left := mark.Style(t).Bold().Render(Line(string(mark)+" "+verdict, width))
	if note = plain.Line(note); Width(left)+Width(note)+2 > width {
		return left
	}
	return Spread(left, t.Muted.Render(note), width)
}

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
	return slices.Concat(list, make([]string, frame.Height-len(list)), detail(t, describe(item, frame.Width, room-1), frame.Width, room))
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

// SideBySide sets two texts in equal columns. Each side gives its lines for a width.
func SideBySide(t *themes.Theme, width int, left, right func(width int) []string) []string {
	half := (width - 3) / 2
	return Columns(t.Faint.Render(" │ "), Column{half, left(half)}, Column{half, right(half)})
}

// Conflict shows both sides of a conflict, each with its author and reason.
func Conflict(t *themes.Theme, now time.Time, c model.Conflict, width int) []string {
	side := func(s model.Side) func(int) []string {
		return func(width int) []string {
			return slices.Concat(
				Hang(t.Accent.Render(s.Name())+" ", s.Author+", "+Ago(now, s.At), t.Muted, width),
				Wrap(s.Text, width),
				Hang(t.Muted.Render("why: "), cmp.Or(s.Reason, "no reason given"), t.Muted, width))
		}
	}
	return SideBySide(t, width, side(c.First), side(c.Second))
}

// Tail wraps as much of the end of anybody's lines as fits.
func Tail(lines []string, width, height int) []string {
	height = max(height, 0)
	lines = Wrap(strings.Join(lines[max(len(lines)-height, 0):], "\n"), width)
	return lines[max(len(lines)-height, 0):]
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

// Ago is Age as the end of a sentence.
func Ago(now, then time.Time) string {
	if now.Sub(then) < time.Minute {
		return "just now"
	}
	return Age(now, then) + " ago"
}
