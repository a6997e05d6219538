package timeline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"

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
	width  int
}

// fit chooses the columns for the rows around the cursor. An agent keeps its column for as long as it can.
func (l *lanes) fit(names []string, rows []*moment, cursor, room, height int) {
	columns := max(room/narrowLane, 2)
	if l.width, l.shared = narrowLane, len(names) > columns; !l.shared {
		l.agents = l.agents[:0]
		longest := 0
		for agent, name := range names {
			l.agents, longest = append(l.agents, agent), max(longest, widget.Width(plain.Line(name)))
		}
		if (longest+1)*len(names) <= room {
			l.width = max(longest+1, narrowLane)
		}
		return
	}
	near := agentsNear(rows, cursor, height, columns-1)
	l.agents = l.agents[:min(len(l.agents), columns-1)]
	for _, agent := range near {
		switch {
		case slices.Contains(l.agents, agent):
		case len(l.agents) < columns-1:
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

func (l *lanes) columns() int {
	if l.shared {
		return len(l.agents) + 1
	}
	return len(l.agents)
}

// span is the cells that the lanes take, with the gap after them.
func (l *lanes) span() int { return l.columns() * l.width }

// x is the cell of an agent's lane.
func (l *lanes) x(agent int) int {
	if column := slices.Index(l.agents, agent); column >= 0 {
		return column * l.width
	}
	return len(l.agents) * l.width
}

// heading names the lanes. Where they have only two letters each, a legend follows.
func (l *lanes) heading(t *themes.Theme, names []string) string {
	var heads strings.Builder
	var taken, legend []string
	for _, agent := range l.agents {
		name := plain.Line(names[agent])
		head := name
		if widget.Width(name) >= l.width {
			head = initials(name, taken)
			legend = append(legend, t.Lane(agent).Render(head)+" "+t.Muted.Render(name))
		}
		taken = append(taken, head)
		heads.WriteString(widget.Pad(t.Lane(agent).Bold(true).Render(head), l.width))
	}
	if l.shared {
		heads.WriteString(widget.Pad(t.Muted.Render("…"), l.width))
		legend = append(legend, t.Muted.Render("… "+plain.Count(len(names)-len(l.agents), "other")))
	}
	return heads.String() + strings.Join(legend, "  ")
}

// initials gives a name two cells that no other lane has, if it can: "pl" for planner, "w2" for worker-2.
func initials(name string, taken []string) string {
	letters := []rune(name)
	first, last := string(letters[0]), letters[len(letters)-1]
	rest := letters[1:]
	if unicode.IsDigit(last) {
		rest = append([]rune{last}, rest...)
	}
	for _, second := range rest {
		head := first + string(second)
		if widget.Width(head) <= 2 && (unicode.IsLetter(second) || unicode.IsDigit(second)) && !slices.Contains(taken, head) {
			return head
		}
	}
	return first
}

// cell is one character of the lanes.
type cell struct {
	sign  string
	style *lipgloss.Style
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
		cells[from].sign, cells[to] = shaft, cell{"●", &style}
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
