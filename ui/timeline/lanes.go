package timeline

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"baton/model/plain"
	"baton/themes"
	"baton/ui/widget"
)

// narrowLane is the width of a lane that is headed by two letters.
const narrowLane = 3

// lanes assigns agents to columns. If there are more agents than columns, those
// near the cursor have one each, and the rest share the last.
type lanes struct {
	agents []int
	shared bool
	// starts holds the cell at which each column starts.
	starts []int
}

// fit chooses the columns for the rows around the cursor.
func (l *lanes) fit(names []string, rows []*moment, cursor, width, height int) {
	const leastForWords = 56
	columns := max(width/4/narrowLane, 2)
	if l.shared = len(names) > columns; l.shared {
		l.follow(agentsNear(rows, cursor, height, columns-1), columns-1)
		l.space(len(l.agents)+1, func(int) int { return narrowLane })
		return
	}
	l.agents = l.agents[:0]
	for agent := range names {
		l.agents = append(l.agents, agent)
	}
	l.space(len(names), func(agent int) int { return max(widget.Width(plain.Line(names[agent]))+1, narrowLane) })
	if width-widget.Gutter-timeWidth-l.span() < leastForWords {
		l.space(len(names), func(int) int { return narrowLane })
	}
}

// space sets the columns' widths. The last is always narrow, since its name can run on over the words.
func (l *lanes) space(columns int, width func(column int) int) {
	l.starts = append(l.starts[:0], 0)
	for column := range columns - 1 {
		l.starts = append(l.starts, l.starts[column]+width(column))
	}
}

// follow gives each of some agents a column, taking one from another agent only if there is no more.
func (l *lanes) follow(near []int, columns int) {
	l.agents = l.agents[:min(len(l.agents), columns)]
	for _, agent := range near {
		switch {
		case slices.Contains(l.agents, agent):
		case len(l.agents) < columns:
			l.agents = append(l.agents, agent)
		default:
			l.agents[slices.IndexFunc(l.agents, func(a int) bool { return !slices.Contains(near, a) })] = agent
		}
	}
}

// agentsNear lists at most limit agents of the rows within reach of the cursor, nearest first.
func agentsNear(rows []*moment, cursor, reach, limit int) []int {
	var near []int
	for distance := range reach {
		for _, at := range []int{cursor - distance, cursor + distance} {
			if at < 0 || at >= len(rows) || rows[at].isDate() {
				continue
			}
			for _, agent := range []int{rows[at].from, rows[at].to} {
				if agent != nobody && len(near) < limit && !slices.Contains(near, agent) {
					near = append(near, agent)
				}
			}
		}
	}
	return near
}

// span is the cells that the lanes take, with the gap after them.
func (l *lanes) span() int { return l.starts[len(l.starts)-1] + narrowLane }

// x is the cell of an agent's lane.
func (l *lanes) x(agent int) int {
	if column := slices.Index(l.agents, agent); column >= 0 {
		return l.starts[column]
	}
	return l.starts[len(l.starts)-1]
}

// heading names the lanes or, where they are too narrow, abbreviates them and lists the names after them.
// A list too long for that stands above them, where there is height to spare.
func (l *lanes) heading(t *themes.Theme, names []string, width, height int) []string {
	const leastHeight = 12
	margin := strings.Repeat(" ", widget.Gutter+timeWidth)
	var heads string
	var taken, legend []string
	named := !l.shared
	for column, agent := range l.agents[:max(len(l.agents)-1, 0)] {
		named = named && widget.Width(plain.Line(names[agent])) < l.starts[column+1]-l.starts[column]
	}
	for _, agent := range l.agents {
		head := plain.Line(names[agent])
		if legend = append(legend, t.Lane(agent).Render(head)); !named {
			head = initials(head, taken)
		}
		taken, heads = append(taken, head), widget.Pad(heads, l.x(agent))+t.Lane(agent).Bold().Render(head)
	}
	if l.shared {
		heads = widget.Pad(heads, l.x(nobody)) + t.Muted.Render("…")
		legend = append(legend, t.Muted.Render(plain.Count(len(names)-len(l.agents), "other")))
	}
	if named {
		return []string{widget.Fit(margin+heads, width)}
	}
	list := strings.Join(legend, t.Muted.Render(", "))
	if line := margin + widget.Pad(heads, l.span()) + t.Muted.Render("(") + list + t.Muted.Render(")"); widget.Width(line) <= width || height < leastHeight {
		return []string{widget.Fit(line, width)}
	}
	above := widget.Reflow(t.Muted.Render("lanes: ")+list, width-widget.Gutter)
	return append(widget.Indent(strings.Repeat(" ", widget.Gutter), widget.Clip(above, width-widget.Gutter, 2)), widget.Fit(margin+heads, width))
}

var numbered = plain.Pattern(`\d\d?$`)

// initials gives a name two cells that no other lane has, if it can: "pl" for planner, "w2" for worker-2, "12" for worker-12.
func initials(name string, taken []string) string {
	first, size := utf8.DecodeRuneInString(name)
	number := numbered().FindString(name)
	if len(number) == 2 && !slices.Contains(taken, number) {
		return number
	}
	for _, second := range number + name[size:] {
		head := string(first) + string(second)
		if widget.Width(head) <= 2 && (unicode.IsLetter(second) || unicode.IsDigit(second)) && !slices.Contains(taken, head) {
			return head
		}
	}
	return string(first)
}

// cell is one character of the lanes.
type cell struct {
	sign  string
	style *themes.Style
}

// rails draws each lane as it runs past a moment: heavy while its agent owns a task.
func (l *lanes) rails(t *themes.Theme, m *moment) []cell {
	cells := make([]cell, l.span())
	for _, agent := range l.agents {
		if cells[l.x(agent)] = (cell{"│", &t.Faint}); slices.Contains(m.holders, agent) {
			own := t.Lane(agent)
			cells[l.x(agent)] = cell{"┃", &own}
		}
	}
	if l.shared {
		cells[l.x(nobody)] = cell{"┊", &t.Faint}
	}
	return cells
}

// draw adds a moment's sign and arrow to the rails. Only an arrow that moves ownership is heavy.
func (l *lanes) draw(t *themes.Theme, m *moment) []cell {
	cells, style := l.rails(t, m), t.Lane(max(m.from, 0))
	if m.tone != "" {
		style = m.tone.Style(t)
	}
	from, to := l.x(m.from), l.x(m.to)
	if m.from == nobody {
		return cells
	}
	if cells[from] = (cell{m.sign, &style}); m.to == nobody || to == from {
		return cells
	}
	shaft, right, left := "─", "▷", "◁"
	if m.moves {
		shaft, right, left, style = "━", "▶", "◀", t.Lane(m.to)
		cells[to] = cell{"●", &style}
		if cells[from].sign = "┗"; to < from {
			cells[from].sign = "┛"
		}
	}
	for x := min(from, to) + 1; x < max(from, to); x++ {
		cells[x] = cell{shaft, &style}
	}
	if to > from {
		cells[to-1].sign = right
	} else {
		cells[to+1].sign = left
	}
	return cells
}

func paint(cells []cell) string {
	var line strings.Builder
	for len(cells) > 0 {
		n := 1
		for n < len(cells) && cells[n] == cells[0] {
			n++
		}
		if cells[0].style == nil {
			line.WriteString(strings.Repeat(" ", n))
		} else {
			line.WriteString(cells[0].style.Render(strings.Repeat(cells[0].sign, n)))
		}
		cells = cells[n:]
	}
	return line.String()
}
