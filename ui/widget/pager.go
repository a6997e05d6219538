package widget

import (
	"fmt"
	"slices"

	"baton/themes"
	"baton/ui/keys"
)

// Pager scrolls over lines that are already wrapped and styled.
type Pager struct {
	lines  []string
	top    int
	height int
}

// SetLines replaces the text and keeps the place.
func (p *Pager) SetLines(lines []string) { p.lines = lines }

// ScrollTo puts a line at the top, or as near to it as the text allows.
func (p *Pager) ScrollTo(line int) { p.top = max(line, 0) }

// Move follows a movement, and reports whether the action was one.
func (p *Pager) Move(action keys.Action) (ok bool) {
	p.top, ok = moved(action, p.top, p.height-2, p.lastTop())
	return ok
}

func (p *Pager) lastTop() int { return max(len(p.lines)-p.height, 0) }

// View gives the lines in view. The last says how many more there are, if any.
func (p *Pager) View(t *themes.Theme, width, height int) []string {
	p.height = max(height, 0)
	p.top = min(p.top, p.lastTop())
	end := min(p.top+p.height, len(p.lines))
	lines := slices.Clone(p.lines[p.top:end])
	if end < len(p.lines) && height > 1 {
		lines[height-1] = Spread("", t.Muted.Render(fmt.Sprintf("↓ %d more lines", len(p.lines)-end+1)), width)
	}
	return lines
}
