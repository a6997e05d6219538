package review

import (
	"fmt"
	"slices"
	"strings"

	"baton/themes"
	"baton/ui/widget"
)

const foldedLines = 3

func (t *transcript) lines(theme *themes.Theme, row int) []string {
	i := t.index(row)
	if _, done := t.drawn[i]; !done {
		e := t.at(i)
		margin := t.margin(theme, e)
		body := t.body(theme, e, t.open(i), max(t.width-widget.Gutter-widget.Width(margin), 8))
		t.drawn[i] = widget.Lead(margin, body)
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
		lines = widget.Excerpt(label+widget.Opening(e.text, room, 1), room, 1)
	default:
		lines = widget.Excerpt(label+e.text, room, foldedLines)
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
