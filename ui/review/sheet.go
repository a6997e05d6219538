package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/model/trace/report"
	"baton/themes"
	"baton/ui/pane"
	"baton/ui/widget"
)

const labelWidth = 14

// row is one line of a sheet: a quotation, a finding or a reviewer's mark.
type row struct {
	id, label string
	// question is set on each finding of an answer.
	question audit.Question
	audit.Finding
	mark *audit.Mark
}

func (r row) isGap() bool { return r.id == "" }

func (r row) cites() []int64 {
	cites := slices.Clone(r.Events)
	for _, step := range r.Steps {
		cites = append(cites, int64(step))
	}
	return cites
}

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

func quoted(label string, q trace.Quote) []row {
	if q.Text == "" {
		return nil
	}
	r := row{id: label, label: label, Finding: audit.Finding{Text: q.Text}}
	if q.Step != 0 {
		r.Steps = []trace.StepID{q.Step}
	}
	return []row{r}
}

func findingRows(id, label string, findings []audit.Finding) []row {
	rows := make([]row, len(findings))
	for i, f := range findings {
		rows[i], label = row{id: fmt.Sprint(id, i), label: label, Finding: f}, ""
	}
	return rows
}

func answerRows(answers audit.Answers) []row {
	var rows []row
	for _, a := range answers {
		findings := append([]audit.Finding{a.Finding}, slices.DeleteFunc(slices.Clone(a.More), func(f audit.Finding) bool { return f.RunWide })...)
		for _, r := range findingRows(string(a.Question), fmt.Sprintf("%d %s", a.Question.Number(), a.Question.Label()), findings) {
			r.question = a.Question
			rows = append(rows, r)
		}
	}
	return rows
}

func markRows(s audit.Sheet) []row {
	var rows []row
	label := "Review"
	for i, text := range report.Marks(s) {
		if mark := s.Review[i]; mark.Kind != audit.MarkCorrection {
			rows = append(rows, row{id: string(mark.Kind) + mark.Value, label: label, Finding: audit.Finding{Text: text}, mark: &mark})
			label = ""
		}
	}
	return rows
}

// parts puts a gap between the groups of rows.
func parts(groups ...[]row) []row {
	var rows []row
	for _, group := range groups {
		if len(rows) > 0 && len(group) > 0 {
			rows = append(rows, row{})
		}
		rows = append(rows, group...)
	}
	return rows
}

func boundaryRows(b audit.Boundary) []row {
	var said []row
	brief := b.Brief.Quote
	if b.Brief.Status != trace.BriefPresent {
		brief = trace.Quote{Text: "(" + report.Unread(b.Brief) + ")", Step: b.Start}
	}
	if b.Kind == trace.Compaction {
		said = quoted("Summary", brief)
	} else {
		said = append(quoted("Brief", brief), quoted(report.Closing(b.Boundary))...)
	}
	return parts(said, answerRows(b.Answers), markRows(b.Sheet))
}

func handoffRows(h *audit.Handoff) []row { return parts(answerRows(h.Answers), markRows(h.Sheet)) }

// runRows tell the run's own story, and what is said once for all its boundaries.
func runRows(a *audit.Audit) []row {
	story := quoted("Ask", trace.Quote{Text: cmp.Or(a.Ask.Text, "The log does not record it."), Step: a.Ask.Step})
	if n := len(a.Interruptions); n > 0 {
		story = append(story, row{id: "Interrupted", label: "Interrupted", Finding: audit.Finding{Text: plain.Count(n, "time"), Steps: a.Interruptions}})
	}
	story = append(story, quoted("Ended", trace.Quote{Text: report.Ended(a.Ending), Step: a.Ending.Step})...)
	story = append(story, findingRows("claim", "", a.Findings)...)
	for _, link := range a.Handoffs {
		story = append(story, quoted(link.ID.String(), trace.Quote{Text: link.Title + " (" + link.State.Phrase() + ")", Step: link.Step})...)
		story = append(story, findingRows(link.ID.String(), "", link.Findings)...)
	}
	if a.Label != nil {
		story = append(story, quoted("Label", trace.Quote{Text: report.Label(a.Label), Step: a.Label.Step})...)
	}
	var general, warnings []audit.Finding
	for _, g := range a.Throughout {
		general = append(general, audit.Finding{Verdict: audit.Unknown, Text: g.Text + " (" + report.Reach(a, g) + ")"})
	}
	for _, warning := range a.Warnings {
		warnings = append(warnings, audit.Finding{Verdict: audit.Unknown, Text: warning.String()})
	}
	limits := append(findingRows("warning", "Warning", warnings), findingRows("general", "Throughout", general)...)
	return parts(story, limits, markRows(audit.Sheet{Review: a.Review}))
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
			height += len(r.draw(t, frame.Width-cursorWidth, d, false))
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
	lines := widget.Paint(style, excerpt(text, r.height(d, selected), room))
	if len(lines) == 0 {
		lines = []string{""}
	}
	if selected && len(r.cites())+len(r.question) > 0 {
		lines = append(lines, widget.Spread(t.Muted.Render(widget.Fit(r.asks(), room)), t.Accent.Render(report.Cites(r.Finding)), room))
	}
	return append([]string{lead + lines[0]}, widget.Indent(strings.Repeat(" ", widget.Width(lead)), lines[1:])...)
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

func markOf(verdict audit.Verdict) widget.Mark { return widget.Mark(verdict.Sign()) }

// verdict sums up a sheet in a line, with how far its review has come.
func verdict(t *themes.Theme, s audit.Sheet, width int) string {
	mark, counts := widget.Pass, []string{"no concern"}
	if n := s.Answers.Count(audit.Concern); n > 0 {
		mark, counts = widget.Fail, []string{plain.Count(n, "concern")}
	} else if s.Answers.Count(audit.OK) == 0 {
		mark, counts = widget.Unsure, []string{"too little on record"}
	}
	counts = append(counts, fmt.Sprintf("%d unknown", s.Answers.Count(audit.Unknown)), fmt.Sprintf("%d ok", s.Answers.Count(audit.OK)))
	left := mark.Style(t).Bold().Render(string(mark)+" "+counts[0]) + t.Muted.Render(" · "+strings.Join(counts[1:], " · "))
	return widget.Spread(left, reviewState(t, s), width)
}

func reviewState(t *themes.Theme, s audit.Sheet) string {
	state := t.Muted.Render("not confirmed")
	switch {
	case s.Confirmed():
		state = t.Good.Render("✓ confirmed")
	case s.Lapsed():
		state = t.Warn.Render("! changed since confirmed")
	}
	if s.Review.Has(audit.MarkDecisive) {
		state = t.Warn.Render("★ decisive") + "  " + state
	}
	return state
}
