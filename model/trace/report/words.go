// Package report words an audit for people: as text for a terminal, and as a
// post-mortem in Markdown. Whatever came from the trace stays inert in both.
package report

import (
	"cmp"
	"fmt"
	"strings"

	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
)

// Outcome is a boundary's outcome in words.
func Outcome(o trace.Outcome) string { return plain.Words(o) }

// Route says between whom the work passed.
func Route(b *trace.Boundary) string {
	if b.Kind == trace.Compaction {
		return plain.Line(b.From) + " compacted"
	}
	return plain.Line(b.From) + " → " + plain.Line(b.To)
}

// Subject says in one line what a boundary was about. It may be empty.
func Subject(b *trace.Boundary) string {
	const longest = 200
	if b.Brief.Status != trace.BriefPresent || b.Kind == trace.Compaction {
		return plain.Line(b.Title)
	}
	return plain.Clip(cmp.Or(b.Title, b.Brief.Text), longest)
}

// Unread says why a brief that is not present cannot be read.
func Unread(brief trace.Brief) string {
	text := plain.Words(brief.Status)
	if brief.WithHistory {
		return text + "; the receiver also got the conversation so far"
	}
	return text
}

// Closing gives what the receiver said last, under a label that never calls a killed agent's words its report.
func Closing(b *trace.Boundary) (label string, words trace.Quote) {
	switch {
	case b.Outcome == trace.Returned && b.Kind == trace.Delegation:
		return "Report", b.Report
	case b.Outcome == trace.Returned:
		return "Reply", b.Report
	case b.Outcome == trace.Errored:
		return "Error", b.LastWords
	}
	return "Last words", b.LastWords
}

// Ending says how a run ended.
func Ending(state trace.EndState) string {
	switch state {
	case trace.EndFinished:
		return "with a final reply"
	case trace.EndInterrupted:
		return "interrupted by the user"
	case trace.EndErrored:
		return "in an error"
	case trace.EndWaiting:
		return "waiting for input"
	case trace.EndUnfinished:
		return "in the middle of work"
	}
	return "in a way that the log does not show"
}

// Ended says how a run ended, and with what words.
func Ended(ending trace.Ending) string {
	return plain.Join(": ", Ending(ending.State), ending.Text)
}

// totals sums a run up.
func totals(a *audit.Audit) string {
	parts := []string{plain.Count(a.StepCount, "step"), plain.Count(a.ToolCalls, "tool call"), plain.Count(len(a.Boundaries), "boundary")}
	if a.Ended.After(a.Started) && !a.Started.IsZero() {
		parts = append(parts, plain.Age(a.Ended.Sub(a.Started)))
	}
	return strings.Join(parts, " · ")
}

// Tally counts what needs a reviewer's eye.
func Tally(a *audit.Audit) string {
	unfinished, concerned := 0, 0
	for _, b := range a.Boundaries {
		if b.Outcome.Unfinished() {
			unfinished++
		}
		if b.Answers.Count(audit.Concern) > 0 {
			concerned++
		}
	}
	if len(a.Boundaries) == 0 {
		return "The work never changed hands."
	}
	return fmt.Sprintf("%s: %d unfinished, %d with concerns.", plain.Count(len(a.Boundaries), "boundary"), unfinished, concerned)
}

// Cites lists the steps or events that a finding points at.
func Cites(f audit.Finding) string {
	return cmp.Or(numbered("step", f.Steps), numbered("event", f.Events))
}

func numbered[T trace.StepID | int64](noun string, numbers []T) string {
	if len(numbers) == 0 || numbers[0] == 0 {
		return ""
	}
	if len(numbers) > 1 {
		noun += "s"
	}
	return noun + " " + strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}

// Steps lists some steps, as in "steps 4, 9".
func Steps(steps ...trace.StepID) string { return numbered("step", steps) }

// Reach says for how many boundaries a run-wide finding holds.
func Reach(a *audit.Audit, g audit.General) string {
	return fmt.Sprintf("%d of %d", g.Boundaries, len(a.Boundaries))
}

// Label words the mistake that a data set's authors marked.
func Label(l *trace.Label) string {
	return fmt.Sprintf("The data set blames %s: %s", plain.Line(l.Agent), plain.Line(l.Reason))
}

// specific keeps the findings that are not said once for the whole run.
func specific(a audit.Answer) []audit.Finding {
	var findings []audit.Finding
	for _, f := range a.Findings() {
		if !f.RunWide {
			findings = append(findings, f)
		}
	}
	return findings
}

// Cited is a finding with what it points at, or with the reviewer who made it.
func Cited(f audit.Finding) string {
	if f.CorrectedBy != "" {
		return cited(f.Text, "corrected by "+plain.Line(f.CorrectedBy))
	}
	return cited(f.Text, Cites(f))
}

// signed is a reviewer's mark with its author and time.
func signed(mark audit.Mark) string { return cited(mark.String(), mark.By.Name+", "+when(mark.At)) }

// Marks words a review, a line for each mark.
func Marks(s audit.Sheet) []string {
	lines := make([]string, len(s.Review))
	for i, mark := range s.Review {
		if lines[i] = signed(mark); mark.Kind == audit.MarkConfirmed && s.Lapsed() {
			lines[i] += ", but the answers have changed since"
		}
	}
	return lines
}

// linked says which handoff a run mentions, and where.
func linked(link audit.Link) string {
	return cited(fmt.Sprintf("%s “%s” is %s", link.ID, link.Title, link.State.Phrase()), Steps(link.Step))
}

func cited(text, cites string) string {
	if cites == "" {
		return text
	}
	return text + " (" + cites + ")"
}
