package widget

import (
	"slices"
	"strings"

	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
)

// Gutter is the width left of a row, where the cursor's bar stands.
const Gutter = 2

// List is a cursor over rows of any height. It draws only the rows in view.
type List[T any] struct {
	// ID names an item, so that the cursor can stay on it when the items change.
	ID func(T) string
	// Heading, if set, picks out the items that the cursor passes over.
	Heading func(T) bool

	items  []T
	cursor int
	top    int
	inView int
}

// SetItems replaces the items. The cursor stays on its item or, if that is gone, in its place.
func (l *List[T]) SetItems(items []T) {
	was, had := l.Selected()
	l.items = items
	if !had || !l.Select(l.ID(was)) {
		l.settle(l.cursor, 1)
	}
}

// Items gives every item.
func (l *List[T]) Items() []T { return l.items }

// Selected is the item under the cursor, if there is one.
func (l *List[T]) Selected() (item T, ok bool) {
	if !l.selectable(l.cursor) {
		return item, false
	}
	return l.items[l.cursor], true
}

// Index is the cursor's place among the items.
func (l *List[T]) Index() int { return l.cursor }

// Scrolled reports whether the last view began below the first item.
func (l *List[T]) Scrolled() bool { return l.top > 0 }

// Select moves the cursor to the item with the id, and reports whether there is one.
func (l *List[T]) Select(id string) bool {
	at := slices.IndexFunc(l.items, func(item T) bool { return l.ID(item) == id })
	if !l.selectable(at) {
		return false
	}
	l.cursor = at
	return true
}

// Move follows a movement, and reports whether the action was one.
func (l *List[T]) Move(action keys.Action) bool {
	to, ok := moved(action, l.cursor, l.inView-1, len(l.items)-1)
	if to < l.cursor {
		l.settle(to, -1)
	} else {
		l.settle(to, 1)
	}
	return ok
}

// moved is where a movement leads from at, between 0 and last.
func moved(action keys.Action, at, page, last int) (to int, ok bool) {
	switch action {
	case keys.Up:
		at--
	case keys.Down:
		at++
	case keys.PageUp:
		at -= max(page, 1)
	case keys.PageDown:
		at += max(page, 1)
	case keys.Top:
		at = 0
	case keys.Bottom:
		at = last
	default:
		return at, false
	}
	return max(min(at, last), 0), true
}

func (l *List[T]) selectable(at int) bool {
	return at >= 0 && at < len(l.items) && (l.Heading == nil || !l.Heading(l.items[at]))
}

// settle puts the cursor on the nearest item from at, looking first in the given direction.
func (l *List[T]) settle(at, direction int) {
	l.cursor = max(min(at, len(l.items)-1), 0)
	for _, step := range []int{direction, -direction} {
		for i := l.cursor; i >= 0 && i < len(l.items); i += step {
			if l.selectable(i) {
				l.cursor = i
				return
			}
		}
	}
}

// View draws the rows in view, scrolling as little as keeps the cursor among
// them. Draw gives an item's lines for a width; the list adds the cursor.
func (l *List[T]) View(t *themes.Theme, frame pane.Frame, draw func(item T, width int, selected bool) []string) []string {
	if len(l.items) == 0 || frame.Height <= 0 {
		return nil
	}
	drawn := map[int][]string{}
	row := func(i int) []string {
		if _, done := drawn[i]; !done {
			drawn[i] = l.row(t, frame, i, draw)
		}
		return drawn[i]
	}
	l.scroll(frame.Height, row)

	var lines []string
	next, filled := l.top, 0
	for ; next < len(l.items) && len(lines) < frame.Height; next++ {
		shown := len(lines) < frame.Height-1
		if lines = append(lines, row(next)...); shown && l.selectable(next) {
			filled = len(lines)
		}
	}
	l.inView = next - l.top
	if len(lines) > frame.Height || next < len(l.items) {
		lines = lines[:frame.Height]
		if frame.Height > 2 {
			if 0 < filled && filled < frame.Height {
				clear(lines[filled:]) // a heading waits until a row of its own is in view
			}
			lines[frame.Height-1] = Spread("", t.Muted.Render("↓ more"), frame.Width)
		}
	}
	return lines
}

func (l *List[T]) scroll(height int, row func(int) []string) {
	// firstFitting is the highest row from which everything down to last fits in room.
	firstFitting := func(last, room int) int {
		first := last
		for room -= len(row(last)); first > 0 && len(row(first-1)) <= room; first-- {
			room -= len(row(first - 1))
		}
		return first
	}
	l.top = min(l.top, l.cursor)
	for l.top > 0 && l.top <= l.cursor && !l.selectable(l.top-1) {
		l.top-- // bring the row's heading along
	}
	last := len(l.items) - 1
	if l.cursor < last {
		l.top = max(l.top, firstFitting(l.cursor, height-1))
	} else {
		l.top = max(l.top, firstFitting(last, height))
	}
	if last-l.top < height {
		l.top = min(l.top, firstFitting(last, height))
	}
}

func (l *List[T]) row(t *themes.Theme, frame pane.Frame, i int, draw func(T, int, bool) []string) []string {
	if !l.selectable(i) {
		return draw(l.items[i], frame.Width, false)
	}
	lines := draw(l.items[i], frame.Width-Gutter, i == l.cursor)
	switch {
	case i != l.cursor:
		return Indent(strings.Repeat(" ", Gutter), lines)
	case !frame.Focused:
		return Indent(Cursor(t, false), lines)
	}
	lines = Indent(Cursor(t, true), lines)
	for n, line := range lines {
		lines[n] = t.Highlight(Pad(line, frame.Width))
	}
	return lines
}

// Cursor fills the gutter of the selected row.
func Cursor(t *themes.Theme, focused bool) string {
	if focused {
		return t.Accent.Render("▌") + " "
	}
	return t.Muted.Render("▎") + " "
}
