package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"baton/model/plain"
	"baton/themes"
	"baton/ui/pane"
	"baton/ui/widget"
)

func (t *transcript) view(theme *themes.Theme, frame pane.Frame, title string) string {
	head := []string{widget.Spread(title, theme.Muted.Render(t.place()), frame.Width)}
	if t.why != "" {
		head = append(head, widget.Paint(theme.Muted, widget.Excerpt(t.why, frame.Width, min(3, frame.Height/8)))...)
	}
	head = append(head, widget.Rule(theme, frame.Width))
	if t.count == 0 {
		return widget.Join(head, []string{theme.Muted.Render("The log holds no " + t.noun + ".")})
	}
	const mostKept = 2000
	if t.drawn == nil || t.width != frame.Width || len(t.drawn) > mostKept {
		t.drawn, t.width = map[int][]string{}, frame.Width
	}
	t.room = max(frame.Height-len(head), 1)
	t.scroll(theme)
	var body []string
	row := t.top
	for ; row < t.length() && len(body) < t.room; row++ {
		body = append(body, t.withCursor(theme, frame, row)...)
	}
	t.inView = row - t.top
	if hidden := len(t.lines(theme, t.cursor)) - t.skip - t.room; hidden > 0 && t.room > 1 {
		body[t.room-1] = widget.Spread("", theme.Muted.Render("↓ "+plain.Count(hidden+1, "more line")), frame.Width)
	}
	return widget.Join(head, body[:min(len(body), t.room)])
}

// extract draws just the entries with those numbers, unfolded as far as their share of the height allows.
func (t *transcript) extract(theme *themes.Theme, numbers []int64, width, height int) []string {
	t.unfolded, t.width, t.drawn = true, width, map[int][]string{}
	numbers, wanted := numbers[:min(len(numbers), height)], 0
	for _, number := range numbers {
		wanted += len(t.lines(theme, t.indexOf(number)))
	}
	var lines []string
	for n, number := range numbers {
		own, room := t.lines(theme, t.indexOf(number)), height-len(lines)
		wanted -= len(own)
		share := max(room/(len(numbers)-n), room-wanted)
		if len(own) > share && share > 1 {
			own = append(slices.Clone(own[:share-1]), widget.Spread(own[share-1], theme.Muted.Render("…"), width-widget.Gutter))
		}
		lines = append(lines, own[:min(len(own), share)]...)
	}
	return widget.Indent(strings.Repeat(" ", widget.Gutter), lines)
}

func (t *transcript) place() string {
	if t.count == 0 {
		return ""
	}
	here := t.index(t.cursor)
	var parts []string
	if t.query != "" {
		found := plain.Count(len(t.matches), "match")
		if n := slices.Index(t.matches, here); n >= 0 {
			found = fmt.Sprintf("%d/%d", n+1, len(t.matches))
		}
		parts = append(parts, plain.Quote(t.query, 16)+" "+found)
	}
	if t.shown != nil {
		parts = append(parts, "only "+plain.Clip(t.at(here).who, 16))
	}
	return strings.Join(append(parts, fmt.Sprintf("%s %d of %d", t.noun, t.at(here).number, t.at(t.count-1).number)), " · ")
}

// scroll moves the view as little as keeps the cursor's entry whole, or after a jump gives it some context.
func (t *transcript) scroll(theme *themes.Theme) {
	firstFitting := func(row, room int) int {
		for ; row > 0 && len(t.lines(theme, row-1)) <= room; row-- {
			room -= len(t.lines(theme, row-1))
		}
		return row
	}
	own := t.lines(theme, t.cursor)
	if t.centre {
		t.top, t.centre = firstFitting(t.cursor, (t.room-len(own))/2), false
		if t.query != "" {
			t.skip = slices.IndexFunc(own, func(line string) bool { return strings.Contains(strings.ToLower(ansi.Strip(line)), t.query) }) - t.room/2
		}
	}
	t.skip = max(min(t.skip, len(own)-t.room), 0)
	t.top = max(min(t.top, t.cursor), firstFitting(t.cursor, t.room-len(own)))
	if last := t.length() - 1; last-t.top < t.room {
		t.top = min(t.top, firstFitting(last, t.room-len(t.lines(theme, last))))
	}
}

func (t *transcript) withCursor(theme *themes.Theme, frame pane.Frame, row int) []string {
	lines := t.lines(theme, row)
	if row != t.cursor {
		return widget.Indent(strings.Repeat(" ", widget.Gutter), lines[:min(len(lines), t.room)])
	}
	lines = widget.Indent(widget.Cursor(theme, frame.Focused), lines[t.skip:min(len(lines), t.skip+t.room)])
	if frame.Focused && t.skip == 0 {
		lines[0] = theme.Highlight(widget.Pad(lines[0], frame.Width))
	}
	return lines
}
