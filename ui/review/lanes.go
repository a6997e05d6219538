package review

import (
	"slices"
	"strconv"
	"strings"

	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/themes"
	"baton/ui/widget"
)

// The cells of a lane.
const (
	idle      = ' '
	holding   = '─'
	acting    = '━'
	chosen    = '█'
	compacted = '◆'
	lost      = '✗'
)

// lanes shows who held the work when: a row for each agent name, along the run's steps.
type lanes struct {
	audit  *audit.Audit
	number []int // by agent
	names  []string
	// cells is drawn once for a width.
	cells [][]rune
	width int
}

// laneNumbers gives agents of one name one lane, in order of appearance.
func laneNumbers(run *trace.Run) []int {
	numbers, byName := make([]int, len(run.Agents)), map[string]int{}
	for i, agent := range run.Agents {
		if _, known := byName[agent.Name]; !known {
			byName[agent.Name] = len(byName)
		}
		numbers[i] = byName[agent.Name]
	}
	return numbers
}

func newLanes(a *audit.Audit) *lanes {
	l := &lanes{audit: a, number: laneNumbers(a.Run)}
	var sharing []int
	for i, lane := range l.number {
		if lane == len(l.names) {
			l.names, sharing = append(l.names, plain.Line(a.Agents[i].Name)), append(sharing, 0)
		}
		sharing[lane]++
	}
	for lane, count := range sharing {
		if count > 1 {
			l.names[lane] += " ×" + strconv.Itoa(count)
		}
	}
	return l
}

// span gives the cells that some steps cover, which are at least one.
func (l *lanes) span(first, last trace.StepID) (from, to int) {
	steps := max(len(l.audit.Steps), 1)
	from = min(max(int(first)-1, 0)*l.width/steps, l.width-1)
	return from, min(max(int(last)*l.width/steps, from+1), l.width)
}

func (l *lanes) held(b *trace.Boundary) (from, to int) {
	last := max(b.Start, b.End)
	if len(b.Steps) > 0 {
		last = max(last, b.Steps[len(b.Steps)-1])
	}
	if b.Kind == trace.Compaction {
		last = b.Start
	}
	return l.span(b.Start, last)
}

func (l *lanes) layOut(width int) {
	l.width, l.cells = width, make([][]rune, len(l.names))
	for lane := range l.cells {
		l.cells[lane] = slices.Repeat([]rune{idle}, width)
	}
	fill := func(agent trace.AgentID, from, to int, cell rune) {
		for x := from; x < to; x++ {
			l.cells[l.number[agent]][x] = cell
		}
	}
	for _, b := range l.audit.Boundaries {
		from, to := l.held(b.Boundary)
		if fill(b.Receiver, from, to, holding); b.Kind == trace.Delegation {
			fill(b.Giver, from, to, holding)
		}
	}
	for i := range l.audit.Steps {
		step := &l.audit.Steps[i]
		from, to := l.span(step.ID, step.ID)
		fill(step.Agent, from, to, acting)
	}
	for _, b := range l.audit.Boundaries {
		switch from, to := l.held(b.Boundary); {
		case b.Outcome.Unfinished():
			fill(b.Receiver, to-1, to, lost)
		case b.Kind == trace.Compaction:
			fill(b.Receiver, from, from+1, compacted)
		}
	}
}

// view draws at most height lanes, among them the selected boundary's.
func (l *lanes) view(t *themes.Theme, selected *trace.Boundary, width, height int) []string {
	nameWidth := 0
	for _, name := range l.names {
		nameWidth = min(max(nameWidth, widget.Width(name)), width/4)
	}
	if cells := max(width-nameWidth-1, 1); cells != l.width {
		l.layOut(cells)
	}
	var lines []string
	for _, lane := range l.inView(selected, height) {
		cells, name := l.cells[lane], t.Lane(lane)
		if selected != nil && l.number[selected.Receiver] == lane {
			cells, name = slices.Clone(cells), name.Bold()
			from, to := l.held(selected)
			for x := from; x < to; x++ {
				if cells[x] != lost && cells[x] != compacted {
					cells[x] = chosen
				}
			}
		}
		lines = append(lines, widget.Pad(name.Render(widget.Fit(l.names[lane], nameWidth)), nameWidth)+" "+paintLane(t, t.Lane(lane), cells))
	}
	return lines
}

// inView keeps the first lane, which is the run's own agent, and a window that holds the receiver's.
func (l *lanes) inView(selected *trace.Boundary, height int) []int {
	height, first := min(height, len(l.names)), 1
	if selected != nil {
		first = max(l.number[selected.Receiver]-(height-2), 1)
	}
	var shown []int
	for i := range height {
		shown = append(shown, min(i, 1)*(first+i-1))
	}
	return shown
}

func paintLane(t *themes.Theme, own themes.Style, cells []rune) string {
	stretches := strings.Split(string(cells), string(lost))
	return strings.Join(widget.Paint(own, stretches), t.Bad.Render(string(lost)))
}
