package checklist

import (
	"strings"

	"baton/themes"
	"baton/ui/keys"
	"baton/ui/widget"
)

// View implements pane.Pane.
func (p *Pane) View() string {
	t := p.Theme
	switch {
	case p.id == 0:
		return widget.Empty(t, p.Width, "No handoff is selected.", "Press "+keys.For(keys.New)+" to write a packet. Its gates appear here.")
	case p.running():
		return widget.Join(p.live())
	case p.dossier == nil && p.loading.Err != nil:
		return widget.Join(widget.Fail.Say(t, p.loading.Err.Error(), p.Width))
	case p.dossier == nil:
		return ""
	}
	frame := p.Frame
	frame.Height-- // the headline
	look, lines := p.density(frame.Height)
	draw := func(r row, width int, _ bool) []string { return r.draw(t, width, look) }
	describe := func(r row, width, height int) []string { return r.detail(width, height) }
	return widget.Join([]string{p.headline()}, p.rows.WithDetail(t, frame, lines, draw, describe))
}

// density is how much room the rows take: how many lines each may have, and whether a gap sets headings off.
type density struct {
	lines  int
	spaced bool
}

// density picks the most generous that lets every row be in view, and counts the lines.
func (p *Pane) density(height int) (density, int) {
	rows := p.rows.Items()
	room := widget.ListHeight(height, height)
	if len(rows) < room {
		for _, d := range []density{{3, true}, {2, true}, {1, true}} {
			lines := 0
			for _, r := range rows {
				lines += len(r.draw(p.Theme, r.width(p.Width), d))
			}
			if lines <= room {
				return d, lines
			}
		}
	}
	return density{lines: 1}, len(rows)
}

// width is what a list of the given width leaves the row.
func (r row) width(of int) int {
	if r.isHeading() {
		return of
	}
	return of - widget.Gutter
}

func (r row) draw(t *themes.Theme, width int, d density) []string {
	if r.isHeading() {
		return r.drawHeading(t, width, d)
	}
	label := t.Text
	if r.reason != "" && r.reason != unconfirmed {
		label = t.Strong
	}
	lead := r.mark.Render(t) + " " + label.Render(r.label)
	if r.file.Path != "" {
		lead = "  " + lead
	}
	columns := []widget.Column{{Width: leadWidth(width) - 1, Lines: []string{lead}}}
	room := width - leadWidth(width)
	if r.said != "" {
		half := (room - 2) / 2
		columns = append(columns, widget.Column{Width: half + 1, Lines: widget.Excerpt(r.text, half, d.lines)},
			widget.Column{Width: half, Lines: widget.Paint(r.saidStyle(t), widget.Excerpt(r.said, half, d.lines))})
		return widget.Columns(" ", columns...)
	}
	word := r.mark.Style(t).Render(widget.Line(r.word, room/2))
	room -= widget.Width(word) + 2
	text := widget.Excerpt(r.text, room, d.lines)
	if r.gate.Command != "" || r.file.Path != "" {
		text = widget.Paint(t.Code, text)
	}
	return widget.Columns(" ", append(columns, widget.Column{Width: room + 1, Lines: text}, widget.Column{Width: widget.Width(word), Lines: []string{word}})...)
}

func (r row) saidStyle(t *themes.Theme) themes.Style {
	if r.mark == widget.Pass {
		return t.Text
	}
	return r.mark.Style(t)
}

func (r row) drawHeading(t *themes.Theme, width int, d density) []string {
	line := t.Heading.Render(widget.Line(strings.ToUpper(r.label), width))
	if r.said != "" {
		lead := leadWidth(width-widget.Gutter) + widget.Gutter
		half := (width - lead - 2) / 2
		line = widget.Pad(line, lead) + t.Muted.Render(widget.Pad(r.text, half+2)+widget.Line(r.said, half))
	}
	if d.spaced {
		return []string{"", line}
	}
	return []string{line}
}

// leadWidth is the room for a row's mark and label.
func leadWidth(width int) int { return min(20, width/3) }
