package widget

import (
	"fmt"
	"slices"

	"baton/themes"
	"baton/ui/keys"
)

// Pager scrolls over lines that are already wrapped and styled.
type Pager struct {
	// Key, if set, is named as the one that reads on.
	Key string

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

// SetHeight is for asking about a view before it is drawn.
func (p *Pager) SetHeight(height int) { p.height = max(height, 0) }

// AtEnd reports whether the last line is in view.
func (p *Pager) AtEnd() bool { return p.top >= p.lastTop() }

// ReadOn turns the page, skipping no line, and from the end goes back to the start.
func (p *Pager) ReadOn() {
	if p.AtEnd() {
		p.top = 0
		return
	}
	p.top = min(p.top+max(p.height-1, 1), p.lastTop())
}

func (p *Pager) lastTop() int { return max(len(p.lines)-p.height, 0) }

// View gives the lines in view. The last says how many more there are, if any.
func (p *Pager) View(t *themes.Theme, width, height int) []string {
	p.SetHeight(height)
	p.top = min(p.top, p.lastTop())
	end := min(p.top+p.height, len(p.lines))
	lines := slices.Clone(p.lines[p.top:end])
	if end < len(p.lines) && height > 1 {
		count := fmt.Sprintf("%d more lines", len(p.lines)-end+1)
		more := t.Muted.Render("↓ " + count)
		if p.Key != "" {
			more = Hint(t, p.Key, count+" ↓")
		}
		lines[height-1] = Spread("", more, width)
	}
	return lines
}
