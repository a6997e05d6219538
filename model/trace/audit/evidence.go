package audit

import (
	"slices"

	"baton/model/plain"
	"baton/model/trace"
)

func (e *exam) evidence() []Finding {
	var findings []Finding
	if e.Brief.Status == trace.BriefPresent {
		findings = e.pastTestimony("The "+e.briefWord(), trace.Quote{Text: e.Brief.Text, Step: e.Start}).weigh()
	}
	// A compacted agent reports to nobody; its last words are the run's.
	reported := e.Report.Text != "" && e.Kind != trace.Compaction
	if e.Kind == trace.Transfer {
		for _, said := range last(within(e.said[e.Receiver], e.Start, e.until), nearby) {
			findings = append(findings, e.pastTestimony(said.by, said.Quote).weigh()...)
		}
	} else if reported {
		findings = append(findings, e.reportTestimony().weigh()...)
	}
	calls := len(working(e.team.Calls))
	switch {
	case len(findings) > 0:
		return findings
	case !e.run.Records(trace.AspectMessages) && !reported:
		return []Finding{runWide("This log does not record what the agents said, so no claim can be checked.").at(e.Start)}
	case !reported && e.unreadable():
		return []Finding{e.noBrief().at(e.Start)}
	case !reported && e.Outcome.Unfinished():
		return []Finding{found(Unknown, "There is no report to check, and the brief claims no result.").at(e.End, e.Start)}
	case !reported && !e.seen:
		return []Finding{e.blind().at(e.Start)}
	case !reported:
		return []Finding{found(OK, "No check or change is claimed.").at(e.Start)}
	case !e.seen:
		return []Finding{e.blind().at(e.Report.Step)}
	case calls == 0:
		return []Finding{found(Unknown, "The report claims no check or change, and rests on no tool call.").at(e.Report.Step)}
	}
	return []Finding{found(OK, "The report claims no check or change; it follows %s.", plain.Count(calls, "tool call")).at(e.Report.Step)}
}

// reportTestimony holds a receiver to its own deeds, unless it was given the history and may be retelling that.
func (e *exam) reportTestimony() testimony {
	if e.Brief.WithHistory {
		return e.pastTestimony("The report", e.Report)
	}
	return testimony{reader: e.reader, what: "The report", Quote: e.Report, done: e.team, seen: e.seen, own: true}
}

// working leaves out the calls that only pass the work around.
func working(calls []*trace.Step) []*trace.Step {
	return where(calls, func(s *trace.Step) bool { return s.Call.Action != trace.ActionHandoff })
}

// runFindings weighs what the run last told its user, and whether it ran the checks that the user asked for.
func (r *reader) runFindings() []Finding {
	ending := r.run.Ending
	var findings []Finding
	weighed := slices.ContainsFunc(r.run.Boundaries, func(b trace.Boundary) bool { return b.Kind == trace.Transfer && b.Report.Step == ending.Step })
	if ending.State == trace.EndFinished && !weighed {
		findings = r.pastTestimony("The final reply", ending.Quote).weigh()
	}
	for _, aborted := range last(r.run.Aborted, mostFindings) {
		findings = append(findings, found(Concern, "A delegation to %s had started work, and ended as %s: %s",
			plain.Line(aborted.To), aborted.Outcome, quote(aborted.Text)).at(aborted.Step))
	}
	ask := r.prose(r.run.Ask.Text)
	whole := &exam{reader: r, Boundary: &trace.Boundary{}, team: r.index.All, seen: r.run.Records(trace.AspectToolCalls) && r.firstGap == 0}
	for _, request := range ask.Requests() {
		if request.Kind != "" && len(whole.code()) > 0 {
			findings = append(findings, whole.requested(request, "The user").at(r.run.Ask.Step))
		}
	}
	return findings
}
