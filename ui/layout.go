package ui

import (
	"slices"

	"baton/ui/keys"
	"baton/ui/pane"
)

// The sizes of terminal at which the layout changes.
const (
	minWidth, minHeight = 40, 10
	twoPanesFrom        = 110
	threePanesFrom      = 160
)

// tab is a pane and the action that shows it.
type tab struct {
	name   pane.Name
	action keys.Action
}

// tabs lists the panes in the order of their digits.
func tabs() []tab {
	return []tab{
		{pane.Inbox, keys.ShowInbox}, {pane.Packet, keys.ShowPacket}, {pane.Timeline, keys.ShowTimeline},
		{pane.Checklist, keys.ShowChecklist}, {pane.Trace, keys.ShowTrace}, {pane.Shift, keys.ShowShift}, {pane.Stats, keys.ShowStats},
	}
}

// fullScreen panes are about the whole store, whatever is selected.
func fullScreen(name pane.Name) bool { return name == pane.Shift || name == pane.Stats }

// layout decides which panes are in view, and where.
type layout struct {
	width, height int
	focus         pane.Name
	// detail is the pane beside the inbox, and companion the one beside the packet when there is room for three.
	detail, companion pane.Name
	// origin is the full-screen view that led here, to which Esc returns.
	origin pane.Name
	// alone is set while the focused pane needs the whole width.
	alone bool
}

func newLayout() layout {
	return layout{focus: pane.Inbox, detail: pane.Packet, companion: pane.Checklist}
}

// place is a column of the screen, border included.
type place struct {
	name  pane.Name
	width int
}

func (l *layout) tooSmall() bool { return l.width < minWidth || l.height < minHeight }

// bodyHeight is the height between header and footer.
func (l *layout) bodyHeight() int { return l.height - 2 }

func (l *layout) places() []place {
	switch {
	case l.tooSmall():
		return nil
	case l.width < twoPanesFrom || fullScreen(l.focus) || l.alone:
		return []place{{l.focus, l.width}}
	case l.width < threePanesFrom:
		side := l.width / 3
		return []place{{pane.Inbox, side}, {l.detail, l.width - side}}
	}
	side := min(l.width*23/100, 56)
	packet := (l.width - side) * 45 / 100
	return []place{{pane.Inbox, side}, {pane.Packet, packet}, {l.companion, l.width - side - packet}}
}

func (l *layout) show(name pane.Name) {
	switch {
	case fullScreen(l.focus):
		l.origin = l.focus
	case name == pane.Inbox:
		l.origin = ""
	}
	l.focus = name
	if fullScreen(name) {
		l.origin = ""
	}
	if name == pane.Inbox || fullScreen(name) {
		return
	}
	if l.detail = name; name != pane.Packet {
		l.companion = name
	}
}

func (l *layout) back() {
	if l.origin != "" {
		l.show(l.origin)
		return
	}
	l.focus = pane.Inbox
}

// cycle goes round the inbox and the panes of one handoff.
func (l *layout) cycle(step int) {
	ring := slices.DeleteFunc(tabs(), func(t tab) bool { return fullScreen(t.name) })
	at := slices.IndexFunc(ring, func(t tab) bool { return t.name == l.focus })
	if at < 0 {
		l.focus = pane.Inbox
		return
	}
	l.show(ring[(at+step+len(ring))%len(ring)].name)
}
