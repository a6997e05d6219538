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

const (
	cursorWidth = 2
	foldedLines = 3
)

func (t *transcript) view(theme *themes.Theme, frame pane.Frame, title string) string {
	head := []string{widget.Spread(title, theme.Muted.Render(t.place()), frame.Width)}
	if t.why != "" {
		head = append(head, widget.Paint(theme.Muted, clipLines(widget.Wrap(t.why, frame.Width), min(3, frame.Height/8), frame.Width))...)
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
			own = append(slices.Clone(own[:share-1]), widget.Spread(own[share-1], theme.Muted.Render("…"), width-cursorWidth))
		}
		lines = append(lines, own[:min(len(own), share)]...)
	}
	return widget.Indent(strings.Repeat(" ", cursorWidth), lines)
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
		return widget.Indent(strings.Repeat(" ", cursorWidth), lines[:min(len(lines), t.room)])
	}
	bar := theme.Muted.Render("▎")
	if frame.Focused {
		bar = theme.Accent.Render("▌")
	}
	lines = widget.Indent(bar+" ", lines[t.skip:min(len(lines), t.skip+t.room)])
	if frame.Focused && t.skip == 0 {
		lines[0] = theme.Highlight(widget.Pad(lines[0], frame.Width))
	}
	return lines
}

func (t *transcript) lines(theme *themes.Theme, row int) []string {
	i := t.index(row)
	if _, done := t.drawn[i]; !done {
		e := t.at(i)
		margin := t.margin(theme, e)
		body := t.body(theme, e, t.open(i), max(t.width-cursorWidth-widget.Width(margin), 8))
		t.drawn[i] = append([]string{margin + body[0]}, widget.Indent(strings.Repeat(" ", widget.Width(margin)), body[1:])...)
	}
	return t.drawn[i]
}

// margin gives an entry's number, time and agent. A star marks a cited one.
func (t *transcript) margin(theme *themes.Theme, e entry) string {
	const roomy = 100
	number := fmt.Sprintf("%*d", len(fmt.Sprint(t.at(t.count-1).number)), e.number)
	margin, nameWidth := theme.Muted.Render(number)+"  ", 11
	if slices.Contains(t.cited, e.number) {
		margin = theme.Accent.Render(number+"*") + " "
	}
	if t.width >= roomy {
		nameWidth = 16
		if !t.at(t.count - 1).at.IsZero() {
			margin += theme.Muted.Render(clock(e)) + " "
		}
	}
	return margin + widget.Pad(theme.Lane(e.lane).Render(widget.Line(e.who, nameWidth)), nameWidth) + " "
}

func clock(e entry) string {
	if e.at.IsZero() {
		return "        "
	}
	return e.at.Local().Format("15:04:05")
}

func (t *transcript) body(theme *themes.Theme, e entry, open bool, width int) []string {
	label, tail := "", t.tail(theme, e, open)
	if e.label != "" {
		label = widget.Line(e.label, width/2) + " "
	}
	room := width
	if tail != "" {
		room -= widget.Width(tail) + 1
	}
	var lines []string
	switch {
	case open:
		lines = widget.Wrap(label+strings.TrimSpace(e.text), room)
	case e.brief:
		lines = []string{widget.Line(label+opening(e.text, room), room)}
	default:
		lines = excerpt(label+e.text, foldedLines, room)
	}
	if len(lines) == 0 {
		lines = []string{""}
	}
	labelStyle := theme.Strong
	if e.mark == widget.Fail && e.result == "" {
		labelStyle = theme.Bad
	}
	rest, labelled := strings.CutPrefix(lines[0], strings.TrimSpace(label))
	for i, line := range lines {
		lines[i] = t.lit(theme, theme.Text, line)
	}
	if labelled && label != "" {
		lines[0] = t.lit(theme, labelStyle, strings.TrimSpace(label)) + t.lit(theme, theme.Text, rest)
	}
	if tail != "" {
		lines[0] = widget.Spread(lines[0], tail, width)
	}
	if !open {
		return lines
	}
	for _, detail := range e.detail {
		for _, line := range widget.Wrap(detail, width-2) {
			lines = append(lines, theme.Faint.Render("│ ")+t.lit(theme, theme.Muted, line))
		}
	}
	return lines
}

// tail says how a call went, and how much of it is folded away.
func (t *transcript) tail(theme *themes.Theme, e entry, open bool) string {
	var parts []string
	if e.result != "" {
		parts = append(parts, e.mark.Style(theme).Render(string(e.mark)+" "+e.result))
	}
	folded := 0
	for _, detail := range e.detail {
		folded += strings.Count(detail, "\n") + 1
	}
	if folded > 0 && !open {
		parts = append(parts, theme.Muted.Render(fmt.Sprintf("▸ %d", folded)))
	}
	return strings.Join(parts, " ")
}

// lit styles a safe line, with what the search found picked out.
func (t *transcript) lit(theme *themes.Theme, style themes.Style, line string) string {
	lower := strings.ToLower(line)
	if t.query == "" || len(lower) != len(line) {
		return style.Render(line)
	}
	var out strings.Builder
	for at := strings.Index(lower, t.query); at >= 0; at = strings.Index(lower, t.query) {
		end := at + len(t.query)
		out.WriteString(style.Render(line[:at]) + theme.Warn.Reversed().Render(line[at:end]))
		line, lower = line[end:], lower[end:]
	}
	return out.String() + style.Render(line)
}

// opening is more of a text than can fill that many cells, which spares work on the rest of a long one.
func opening(text string, cells int) string {
	const bytesPerCell = 8
	return plain.Head(text, max(cells, 1)*bytesPerCell, "…")
}

// excerpt runs a text together into at most so many lines.
func excerpt(text string, lines, width int) []string {
	return clipLines(widget.Wrap(plain.Line(opening(text, lines*width)), width), lines, width)
}

func clipLines(lines []string, most, width int) []string {
	if most = max(most, 1); len(lines) > most {
		lines[most-1] = widget.Fit(lines[most-1]+" "+lines[most]+"…", width)
		return lines[:most]
	}
	return lines
}
