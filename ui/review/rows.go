package review

import (
	"cmp"
	"fmt"
	"slices"

	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/model/trace/report"
)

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
