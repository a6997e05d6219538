package shift

import (
	"strings"
	"time"

	"baton/model/plain"
	"baton/model/shift"
	"baton/ui/keys"
	"baton/ui/widget"
)

// detail is the selected row's text, and how far it has been read.
type detail struct {
	widget.Pager
	of string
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
