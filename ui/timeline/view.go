package timeline

import (
	"fmt"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/widget"
)

const timeWidth = len("15:04 ")

// View implements pane.Pane.
func (p *Pane) View() string {
	t := p.Theme
	switch {
	case p.id == 0:
		return widget.Empty(t, p.Width, "No handoff is selected.", "Press "+keys.For(keys.New)+" to write a packet. Its decisions and changes of owner appear here.")
	case p.loading.Err != nil && p.history == nil:
		return widget.Join(widget.Fail.Say(t, p.loading.Err.Error(), p.Width))
	case p.history == nil:
		return ""
	}
	head := []string{p.headline()}
	if terms := p.filter.terms(p.id); len(terms) > 0 {
		count := fmt.Sprintf("%d of %d: %s", p.shown, len(p.history.moments), strings.Join(terms, " · "))
		head = append(head, widget.Spread(t.Accent.Render(widget.Line(count, p.Width)), widget.Hint(t, keys.For(keys.Back), "shows all"), p.Width))
	}
	if _, selected := p.rows.Selected(); !selected {
		return widget.Join(head, []string{widget.Empty(t, p.Width, "Nothing matches.", "Press "+keys.For(keys.TimelineDecide)+" to add a decision.")})
	}
	p.lanes.fit(p.history.agents, p.rows.Items(), p.rows.Index(), p.Width, p.Height)
	head = append(head, p.lanes.heading(t, p.history.agents, p.Width, p.Height)...)

	frame := p.Frame
	frame.Height -= len(head)
	return widget.Join(head, p.rows.WithDetail(t, frame, p.linesUpTo(p.Height), p.draw, p.detail))
}

// linesUpTo counts the rows' lines, but stops at a limit.
func (p *Pane) linesUpTo(limit int) int {
	rows, lines := p.rows.Items(), 0
	if len(rows) >= limit {
		return limit
	}
	for _, m := range rows {
		lines += len(p.draw(m, p.Width-widget.Gutter, false))
	}
	return lines
}

// headline leads with what needs settling, and then sums up the ledger.
func (p *Pane) headline() string {
	h, mark := p.history, widget.Mark(entrySign(model.EntryDecision))
	var parts []string
	add := func(n int, noun, after string) {
		if n > 0 {
			parts = append(parts, plain.Count(n, noun)+after)
		}
	}
	add(h.openConflicts, "open conflict", "")
	if add(h.inDoubt, "effect", " in doubt"); len(parts) > 0 {
		mark = widget.Warning
	}
	if add(h.live[model.EntryDecision], "decision", ""); h.live[model.EntryDecision] == 0 {
		parts = append(parts, "no decision yet")
	}
	add(h.live[model.EntryDeadEnd], "dead end", "")
	add(h.live[model.EntryConstraint], "constraint", "")
	add(h.handovers, "change", " of owner")
	for len(parts) > 1 && widget.Width(strings.Join(parts, " · "))+2 > p.Width {
		parts = parts[:len(parts)-1]
	}
	return widget.Headline(p.Theme, mark, strings.Join(parts, " · "), "in "+h.context, p.Width)
}

func (p *Pane) draw(m *moment, width int, _ bool) []string {
	t := p.Theme
	if m.isDate() {
		return []string{t.Heading.Render(strings.ToUpper(m.At.Local().Format("Mon 2 Jan 2006")))}
	}
	room := width - timeWidth - p.lanes.span()
	tag := p.tag(m, room/2)
	style := t.Text
	switch {
	case m.isEntry() && !m.entry.Live(), m.sort == revisions, m.sort == otherEvents:
		style = t.Muted
	case m.isEntry(), m.moves:
		style = t.Strong
	}
	subject := t.Lane(max(m.lane, 0))
	if m.byBaton() {
		subject = t.Strong
	}
	lead := subject.Render(widget.Line(m.subject(), room/3)) + " "
	first, rest := widget.Line(m.words(), 2*room), ""
	if m.isEntry() || m.sort == rulings || m.sort == conflicts {
		// These are what the timeline is read for, so they may take a second line.
		whole := first
		first = widget.Wrap(whole, room-widget.Width(lead)-widget.Width(tag)-1)[0]
		rest = strings.TrimPrefix(whole, first)
	}
	lines := []string{t.Muted.Render(m.At.Local().Format("15:04 ")) + paint(p.lanes.draw(t, m)) + widget.Spread(lead+style.Render(first), tag, room)}
	more := func(style themes.Style, text string) {
		lines = append(lines, strings.Repeat(" ", timeWidth)+paint(p.lanes.rails(t, m))+"  "+style.Render(widget.Line(text, room-2)))
	}
	if rest != "" {
		more(style, rest)
	}
	if entered, _ := m.Change.(model.Entered); entered.Reason != "" {
		more(t.Muted, "because "+entered.Reason)
	}
	return lines
}

// tag ends a row: its standing, and the id of its entry or, where the context has several, its handoff.
func (p *Pane) tag(m *moment, room int) string {
	t := p.Theme
	var parts []string
	if standing, urgent := m.standing(); urgent {
		parts = append(parts, t.Warn.Render(standing))
	} else if standing != "" {
		parts = append(parts, t.Muted.Render(standing))
	}
	switch {
	case m.isEntry():
		parts = append(parts, t.Code.Render(m.entry.ID.String()))
	case p.history.handoffs == 1 || m.Handoff == 0:
	case m.Handoff == p.id:
		parts = append(parts, t.Accent.Render(m.Handoff.String()))
	default:
		parts = append(parts, t.Muted.Render(m.Handoff.String()))
	}
	return widget.Fit(strings.Join(parts, " "), room)
}
