package shift

import (
	"strconv"
	"time"

	"baton/model/shift"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// sideBySideFrom is the width from which the selected row's text stands beside the list, and not under it.
const sideBySideFrom = 112

// plan is the room that each part of the pane has.
type plan struct {
	head                      []string
	list                      pane.Frame
	detailWidth, detailHeight int
}

// layout divides the pane, and fills the detail for the selected row.
func (p *Pane) layout() plan {
	at := plan{head: p.head(), list: p.Frame, detailWidth: p.Width}
	room := max(p.Height-len(at.head), 0)
	at.list.Height, at.detailHeight = room, room
	if p.Width >= sideBySideFrom {
		at.list.Width = p.Width * 55 / 100
		at.detailWidth = p.Width - at.list.Width - widget.Width(divider)
	}
	selected, _ := p.list.Selected()
	if p.detail.of != selected.id() {
		p.detail = detail{widget.Pager{Key: keys.For(keys.ShiftRead)}, selected.id()}
	}
	lines := p.describe(selected, at.detailWidth, nil)
	if p.Width >= sideBySideFrom {
		if spaced := p.describe(selected, at.detailWidth, []string{""}); len(spaced) <= room {
			lines = spaced
		}
	} else {
		// The list holds still from row to row, except that a handover takes what it needs to be seen whole.
		at.list.Height = min(len(p.list.Items()), max(room*9/20, 1))
		if selected.part == shift.PartHandover {
			at.list.Height = max(min(at.list.Height, room-1-len(lines)), 1)
		}
		at.detailHeight = max(room-at.list.Height-1, 1)
	}
	p.detail.SetLines(lines)
	p.detail.SetHeight(at.detailHeight)
	return at
}

const divider = " │ "

// View implements pane.Pane.
func (p *Pane) View() string {
	t := p.Theme
	switch {
	case p.slot.Err != nil && !p.ready:
		return widget.Empty(t, p.Width, "The store cannot be read.", p.slot.Err.Error())
	case !p.ready:
		return ""
	case len(p.list.Items()) == 0:
		next := "Press " + keys.For(keys.ShiftSince) + " to look further back, " + keys.For(keys.ShiftHand) + " to hand the shift over, or Esc for the inbox."
		return widget.Join(p.head(), []string{widget.Empty(t, p.Width, "Nothing is open, and nothing has happened in that time.", next)})
	}
	at := p.layout()
	list, text := p.list.View(t, at.list, p.drawer()), p.detail.View(t, at.detailWidth, at.detailHeight)
	list = widget.Fill(list, at.list.Height)
	if p.Width >= sideBySideFrom {
		columns := []widget.Column{{Width: at.list.Width, Lines: list}, {Width: at.detailWidth, Lines: text}}
		return widget.Join(at.head, widget.Columns(t.Faint.Render(divider), columns...))
	}
	return widget.Join(at.head, list, []string{widget.Rule(t, p.Width)}, text)
}

// head says how much needs a decision and of what sort, and what else there is.
func (p *Pane) head() []string {
	t, r, mark := p.Theme, p.report, widget.Warning
	if r.Undecided() == 0 {
		mark = widget.Pass
	}
	lines := []string{widget.Headline(t, mark, r.Verdict(), r.Period(time.Local), p.Width)}
	const cramped, roomy = 14, 26
	selected, _ := p.list.Selected()
	if p.Height < cramped || p.Height < roomy && selected.part == shift.PartHandover {
		return lines
	}
	if tally := r.Tally(); tally != "" {
		lines = append(lines, widget.Indent("  ", widget.Excerpt(tally, p.Width-2, 2))...)
	}
	if rest := r.Rest(); rest != "" && (p.Height >= roomy || len(lines) < 3) {
		lines = append(lines, "  "+t.Muted.Render(widget.Line(rest, p.Width-2)))
	}
	if p.Height >= roomy {
		lines = append(lines, "")
	}
	return lines
}

// drawer draws rows in columns that are as wide as their contents need.
func (p *Pane) drawer() func(row, int, bool) []string {
	t, nameWidth, statusWidths := p.Theme, 0, map[shift.Part]int{}
	for _, r := range p.list.Items() {
		nameWidth, statusWidths[r.part] = max(nameWidth, len(r.Name)), max(statusWidths[r.part], len(r.Status)+len(others(r)))
	}
	return func(r row, width int, selected bool) []string {
		if r.title != "" {
			heading := widget.Section(t, r.title, width)
			if p.Width >= sideBySideFrom && r.id() != p.list.Items()[0].id() {
				return []string{"", heading}
			}
			return []string{heading}
		}
		nameStyle, textStyle := t.Muted, t.Text
		if selected {
			nameStyle, textStyle = t.Accent, t.Strong
		}
		if r.part == shift.PartHandover && p.report.Handover != nil {
			textStyle = t.Warn.Bold()
		}
		line, age := "", ""
		if r.Name != "" {
			line = nameStyle.Render(widget.Pad(r.Name, nameWidth)) + " "
		}
		if r.Status != "" {
			room := min(statusWidths[r.part], width*2/5)
			status := p.statusStyle(r).Render(widget.Line(r.Status, room-len(others(r)))) + t.Muted.Render(others(r))
			line, age = line+widget.Pad(status, room)+"  ", t.Muted.Render(widget.Age(p.report.Now, r.Since))
		}
		return []string{widget.Spread(line+textStyle.Render(widget.Line(r.Text, width)), age, width)}
	}
}

// others counts the concerns that a queued row's status does not name.
func others(r row) string {
	if !r.queued() || len(r.Item.Concerns) < 2 {
		return ""
	}
	return " +" + strconv.Itoa(len(r.Item.Concerns)-1)
}

func (p *Pane) statusStyle(r row) themes.Style {
	switch {
	case r.queued() && r.Item.Reason == shift.WaitsOnYou:
		return p.Theme.Warn
	case r.queued():
		return widget.ReasonMark(r.Item.Reason).Style(p.Theme)
	case r.part == shift.PartFinished && r.Item != nil:
		return widget.StateStyle(p.Theme, r.Item.State)
	}
	return p.Theme.Muted
}
