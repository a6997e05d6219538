package review

import (
	"slices"

	"baton/model/trace/audit"
	"baton/model/trace/report"
	"baton/themes"
	"baton/ui/pane"
	"baton/ui/widget"
)

const labelWidth = 14

// sheet lists what is known of one subject.
type sheet struct{ widget.List[row] }

func newSheet(rows []row) *sheet {
	s := &sheet{widget.List[row]{ID: func(r row) string { return r.id }, Heading: row.isGap}}
	s.SetItems(rows)
	if i := slices.IndexFunc(rows, func(r row) bool { return r.Verdict == audit.Concern }); i >= 0 {
		s.Select(rows[i].id)
	}
	return s
}

// density is how much of a row shows while the cursor is elsewhere.
type density int

const (
	whole density = iota
	concernsWhole
	oneLine
)

// view shows as much of each row as lets them all fit. The selected one is always whole.
func (s *sheet) view(t *themes.Theme, frame pane.Frame) []string {
	const roomForSelected = 3
	d := whole
	for ; d < oneLine; d++ {
		height := roomForSelected
		for _, r := range s.Items() {
			height += len(r.draw(t, frame.Width-widget.Gutter, d, false))
		}
		if height <= frame.Height {
			break
		}
	}
	return s.View(t, frame, func(r row, width int, selected bool) []string { return r.draw(t, width, d, selected) })
}

// preview shows the rows with no cursor. Short of room it keeps to each question's leading finding.
func preview(t *themes.Theme, rows []row, width, height int) []string {
	draw := func(rows []row, d density) (lines []string) {
		for _, r := range rows {
			lines = append(lines, r.draw(t, width, d, false)...)
		}
		return lines
	}
	leading := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.isGap() || r.question != "" && r.label == "" })
	answers := slices.DeleteFunc(slices.Clone(leading), func(r row) bool { return r.question == "" })
	for _, try := range []struct {
		rows []row
		density
	}{{rows, whole}, {rows, concernsWhole}, {leading, concernsWhole}, {answers, concernsWhole}, {leading, oneLine}, {answers, oneLine}} {
		if lines := draw(try.rows, try.density); len(lines) > 0 && len(lines) <= height {
			return lines
		}
	}
	lines := draw(leading, oneLine)
	if len(lines) == 0 || height < 1 {
		return nil
	}
	return append(lines[:height-1], widget.Spread("", t.Muted.Render("enter shows all"), width))
}

// withEvidence fills what room some lines leave with what the sheet's selected row cites.
func (s *sheet) withEvidence(t *themes.Theme, lines []string, from source, frame pane.Frame) []string {
	const leastRoom = 5
	r, _ := s.Selected()
	cites, room := r.cites(), frame.Height-len(lines)-2
	if room < leastRoom || len(cites) == 0 || from.count == 0 {
		return lines
	}
	slices.Sort(cites)
	lines = append(lines, "", widget.Section(t, "Cited "+from.noun+"s", frame.Width))
	return append(lines, newTranscript(from).extract(t, cites, frame.Width, room)...)
}

func (r row) draw(t *themes.Theme, width int, d density, selected bool) []string {
	if r.isGap() {
		return []string{""}
	}
	label, style := t.Muted, t.Text
	switch {
	case r.RunWide:
		style = t.Muted
	case r.Verdict == audit.Concern:
		label = t.Strong
	}
	lead := widget.Pad(label.Render(r.label), labelWidth)
	if r.Verdict != "" {
		lead += markOf(r.Verdict).Render(t) + " "
	}
	room, text := max(width-widget.Width(lead), 8), r.Text
	if r.CorrectedBy != "" {
		text = r.CorrectedBy + " corrects: " + text
	}
	lines := widget.Paint(style, widget.Excerpt(text, room, r.height(d, selected)))
	if selected && len(r.cites())+len(r.question) > 0 {
		lines = append(lines, widget.Spread(t.Muted.Render(widget.Fit(r.asks(), room)), t.Accent.Render(report.Cites(r.Finding)), room))
	}
	return widget.Lead(lead, lines)
}

func (r row) asks() string {
	if r.question == "" {
		return ""
	}
	return r.question.Text()
}

func (r row) height(d density, selected bool) int {
	const quotation, finding = 4, 10
	switch quoting := r.Verdict == "" && r.mark == nil; {
	case quoting && (selected || d == whole):
		return quotation
	case selected, d == whole, d == concernsWhole && r.Verdict == audit.Concern:
		return finding
	}
	return 1
}
