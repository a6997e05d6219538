package ui

import (
	"fmt"
	"strconv"
	"strings"

	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/pane"
	"baton/ui/widget"
)

// titleHeight is the lines that name the handoff above a pane: two, and a gap.
const titleHeight = 3

// View implements tea.Model. Bubble Tea calls it after every message, and one key can lead to a dozen.
func (r *Root) View() string {
	if r.drawn == "" {
		r.drawn = r.draw()
	}
	return r.drawn
}

func (r *Root) draw() string {
	l := &r.layout
	if l.width == 0 {
		return ""
	}
	if l.tooSmall() {
		lines := widget.Wrap(fmt.Sprintf("Baton needs %dx%d; this terminal is %dx%d. Enlarge it, or press q.", minWidth, minHeight, l.width, l.height), l.width)
		return widget.Join(lines[:min(len(lines), max(l.height, 1))])
	}
	body := r.boxes()
	if dialog, open := r.keyed().(pane.Dialog); open {
		box := strings.Split(dialog.View(r.Theme, l.width-l.width/20, len(body)), "\n")
		body = widget.Overlay(r.Theme.Behind, body, box, l.width)
	}
	footer := r.footer()
	return widget.Inert(widget.Join([]string{r.header()}, body[:len(body)+1-len(footer)], footer))
}

// boxes sets the panes in view side by side.
func (r *Root) boxes() []string {
	var boxes [][]string
	for _, at := range r.layout.places() {
		boxes = append(boxes, r.box(at))
	}
	lines, parts := make([]string, r.layout.bodyHeight()), make([]string, len(boxes))
	for row := range lines {
		for i, box := range boxes {
			parts[i] = box[row]
		}
		lines[row] = strings.Join(parts, "")
	}
	return lines
}

func (r *Root) box(at place) []string {
	s := r.seat(at.name)
	lines := strings.Split(s.View(), "\n")
	if r.titled(at) {
		row, _ := r.inbox.Row(s.shown)
		lines = append(r.title(row, s.frame.Width), lines...)
	}
	border := r.Theme.Faint
	if s.frame.Focused {
		border = r.Theme.Focus
	}
	return widget.Box(border, r.tabBar(at), lines, at.width, r.layout.bodyHeight())
}

func (r *Root) frame(at place) pane.Frame {
	frame := pane.Frame{Width: at.width - widget.BoxWidth, Height: r.layout.bodyHeight() - widget.BoxHeight, Focused: at.name == r.layout.focus}
	if r.titled(at) {
		frame.Height -= titleHeight
	}
	return frame
}

// titled reports whether the selected handoff is named above the pane. Once on a screen is enough.
func (r *Root) titled(at place) bool {
	if at.name == pane.Inbox || fullScreen(at.name) || r.inbox.Selected() == 0 || r.seat(at.name).detached() {
		return false
	}
	return at.name == pane.Packet || r.layout.width < threePanesFrom || r.seat(pane.Packet).detached()
}

func (r *Root) title(row desk.Row, width int) []string {
	t := r.Theme
	if row.ID == 0 {
		return make([]string, titleHeight)
	}
	facts := []string{widget.StateStyle(t, row.State).Render(plain.Words(row.State))}
	if len(row.Overrides) > 0 {
		facts = append(facts, t.Warn.Render("overridden"))
	}
	if row.To != "" {
		facts = append(facts, widget.Line(row.Giver(), width/4)+t.Muted.Render(" → ")+widget.Line(row.To, width/4))
	}
	facts = append(facts, t.Muted.Render("rev ")+strconv.Itoa(row.Revision))
	if row.Owner.Name != "" {
		facts = append(facts, t.Muted.Render("owner ")+widget.Line(row.Owner.Name, width/4))
	}
	line := strings.Join(facts, t.Faint.Render(" · "))
	if more := line + t.Faint.Render(" · ") + t.Muted.Render(string(row.Kind)); widget.Width(more) <= width {
		line = more
	}
	return []string{t.Accent.Render(row.ID.String()) + "  " + t.Strong.Render(widget.Line(row.Title, width)), line, ""}
}

// tabBar names the panes that can stand in a place. Where room is short, the others shrink to their digits.
func (r *Root) tabBar(at place) string {
	t, alone := r.Theme, len(r.layout.places()) == 1
	fixed := func(name pane.Name) bool {
		return !alone && (name == pane.Inbox || name == pane.Packet && r.layout.width >= threePanesFrom)
	}
	var bar string
	for _, named := range []func(pane.Name) bool{
		func(pane.Name) bool { return true },
		func(name pane.Name) bool { return !fullScreen(name) },
		func(pane.Name) bool { return false },
	} {
		var labels []string
		for digit, tab := range tabs() {
			switch label := fmt.Sprintf("%d %s", digit, r.tabName(tab.name)); {
			case tab.name == at.name && at.name == r.layout.focus:
				labels = append(labels, t.Accent.Reversed().Render("["+label+"]"))
			case tab.name == at.name:
				labels = append(labels, t.Strong.Render("["+label+"]"))
			case fixed(tab.name) || fixed(at.name):
			case named(tab.name):
				labels = append(labels, t.Muted.Render(label))
			default:
				labels = append(labels, t.Muted.Render(strconv.Itoa(digit)))
			}
		}
		if bar = strings.Join(labels, "  "); widget.Width(bar) <= at.width-widget.BoxWidth-2 {
			break
		}
	}
	return bar
}

func (r *Root) tabName(name pane.Name) string {
	if drafter, ok := r.seat(name).Pane.(pane.Drafter); ok && drafter.Unsaved() != "" {
		return string(name) + "*"
	}
	return string(name)
}
