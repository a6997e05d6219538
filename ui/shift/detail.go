package shift

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"baton/model/plain"
	"baton/model/shift"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/widget"
)

// detail is the selected row's text, and how far it has been read.
type detail struct {
	of          string
	lines       []string
	top, height int
}

func (d *detail) allSeen() bool { return d.top+d.height >= len(d.lines) }

// readOn turns the page, whose last line was taken by the count of those to come.
func (d *detail) readOn() {
	if d.allSeen() {
		d.top = 0
		return
	}
	d.top = min(d.top+max(d.height-1, 1), len(d.lines)-d.height)
}

func (d *detail) view(t *themes.Theme, width int) []string {
	d.top = max(min(d.top, len(d.lines)-d.height), 0)
	lines := slices.Clone(d.lines[d.top:min(d.top+d.height, len(d.lines))])
	if !d.allSeen() && len(lines) > 1 {
		more := fmt.Sprintf("%d more lines", len(d.lines)-d.top-d.height+1)
		lines[len(lines)-1] = widget.Spread("", widget.Hint(t, keys.For(keys.ShiftRead), more+" ↓"), width)
	}
	return lines
}

// describe gives a row's whole text, with a gap before each label.
func (p *Pane) describe(r row, width int, gap []string) []string {
	t, lead := p.Theme, ""
	if r.Name != "" {
		lead = t.Accent.Render(r.Name) + "  "
	}
	lines := widget.Hang(lead, r.Text, t.Strong, width)
	if r.Item != nil {
		lines = append(lines, widget.Paint(t.Muted, widget.Wrap(whereabouts(*r.Item), width))...)
	}
	var last shift.Fact
	for _, fact := range r.Facts {
		label, style := fact.Label, t.Text
		if label == last.Label {
			label = ""
		} else {
			lines = append(lines, gap...)
		}
		if fact.Background {
			style = t.Muted
		}
		lines, last = append(lines, widget.Labelled(t, label, style, width, shortened(fact.Text))...), fact
	}
	return lines
}

// shortened keeps a pasted log from making every frame slow.
func shortened(text string) string {
	const longest = 6000
	return plain.Head(text, longest, "… ("+keys.For(keys.ShiftOpen)+" shows the rest)")
}

func whereabouts(item shift.Item) string {
	h := item.Handoff
	parts := []string{h.Giver() + " → " + h.Receiver(), plain.Words(h.State), "owner " + item.Owner}
	if !item.SnoozedUntil.IsZero() {
		parts = append(parts, item.Reasons(), "snoozed until "+item.SnoozedUntil.In(time.Local).Format("Mon 15:04"))
	}
	return strings.Join(parts, " · ")
}
