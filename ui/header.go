package ui

import (
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/widget"
)

func (r *Root) header() string {
	const gap = 3
	t, width := r.Theme, r.layout.width-2
	status := r.counts()
	if r.lost != nil {
		status = []string{t.Bad.Bold().Render(string(widget.Fail) + " store unreachable, retrying")}
	}
	left := t.Accent.Render("baton") + "  " + t.Strong.Render(widget.Line(r.project, width/4))
	if r.duty != "" {
		left += t.Muted.Render("  on duty: ") + widget.Line(r.duty, width/5)
	}
	right := strings.Join(status, t.Faint.Render(" · "))
	for ; len(status) > 1 && widget.Width(left)+gap+widget.Width(right) > width; right = strings.Join(status, t.Faint.Render(" · ")) {
		status = status[:len(status)-1]
	}
	return " " + widget.Spread(left, right, width)
}

func (r *Root) counts() []string {
	t := r.Theme
	var overdue, inFlight, drafts int
	for i := range r.attention.rows {
		row := &r.attention.rows[i]
		if slices.ContainsFunc(row.Concerns, func(c model.Concern) bool { return c.Reason == model.ReasonOverdue }) {
			overdue++
		}
		switch row.Group {
		case desk.WaitingOnAgents, desk.NeedsSupervisor:
			inFlight++
		case desk.Drafts:
			drafts++
		}
	}
	var counts []string
	if r.attention.waiting > 0 {
		counts = append(counts, t.Warn.Bold().Render(needYou(r.attention.waiting)))
	} else if len(r.attention.rows) > 0 {
		counts = append(counts, t.Good.Render("nothing needs you"))
	}
	if overdue > 0 {
		counts = append(counts, t.Bad.Render(fmt.Sprintf("%d overdue", overdue)))
	}
	if inFlight > 0 {
		counts = append(counts, t.Muted.Render(fmt.Sprintf("%d in flight", inFlight)))
	}
	if drafts > 0 {
		counts = append(counts, t.Muted.Render(plain.Count(drafts, "draft")))
	}
	return counts
}

func needYou(n int) string {
	if n == 1 {
		return "1 needs you"
	}
	return fmt.Sprintf("%d need you", n)
}
