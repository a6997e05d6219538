package audit

import (
	"slices"
	"sort"
	"strings"

	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/activity"
	"baton/model/trace/prose"
)

// Limits on how far a hedge is followed, which keep the audit linear.
const (
	mostHedges = 12
	nearby     = 12
)

func (e *exam) assumptions() []Finding {
	brief, report := utterance{trace.Quote{Step: e.Start}, "the " + e.briefWord()}, utterance{e.Report, "the report"}
	if e.Brief.Status == trace.BriefPresent {
		brief.Text = e.Brief.Text
	}
	if e.Kind == trace.Compaction {
		report = utterance{}
	}
	afterBrief := append(first(within(e.said[e.Receiver], e.Start, e.until), nearby), report)
	before, heirs := last(upTo(e.heard[e.Giver], e.Start), nearby), []utterance{brief}
	if brief.Text == "" && e.Kind == trace.Transfer {
		// With no brief, the giver's last words are what was handed over.
		before, heirs = last(before, 2), afterBrief
	}
	var findings []Finding
	for _, earlier := range before {
		if earlier.Text != brief.Text {
			findings = append(findings, where(e.follow(earlier, heirs), func(f Finding) bool { return f.Verdict != OK })...)
		}
	}
	findings = append(findings, e.follow(brief, afterBrief)...)
	if e.Kind == trace.Delegation {
		findings = append(findings, e.follow(report, first(within(e.told[e.Giver], e.Report.Step, trace.StepID(len(e.run.Steps))), nearby))...)
	}
	switch {
	case len(findings) > 0:
		return findings
	case e.unreadable():
		return []Finding{e.noBrief().at(e.Start)}
	}
	return []Finding{found(OK, "No assumption is marked, and no hedged statement comes back as fact.").at(e.Start)}
}

// follow lists the hedges of a text, and what became of each.
func (e *exam) follow(source utterance, later []utterance) []Finding {
	var findings []Finding
	for _, hedge := range e.hedgesIn(source.Text) {
		f, restated := e.restated(hedge, source, later)
		switch {
		case restated:
			findings = append(findings, f)
		case hedge.Marked:
			findings = append(findings, found(OK, "%s marks an assumption: %s", plain.Capital(source.by), quote(hedge.Text)).at(source.Step))
		}
	}
	return findings
}

func (e *exam) restated(hedge prose.Hedge, source utterance, later []utterance) (Finding, bool) {
	for _, u := range later {
		fact, stated := hedge.StatedIn(e.prose(u.Text))
		if !stated {
			continue
		}
		f := found(Concern, "%s states as fact %s which %s only guessed: %s", u.by, quote(fact), source.by, quote(hedge.Text)).at(u.Step, source.Step)
		if strings.HasPrefix(f.Text, "the ") {
			f.Text = plain.Capital(f.Text)
		}
		if step := lookedInto(hedge, e.index.Between(source.Step, u.Step)); step != 0 {
			f.Verdict, f.Text = Unknown, f.Text+" A tool call in between may have settled it."
			return f.at(step), true
		}
		if e.mayHideCalls(source.Step, u.Step) {
			f.Verdict, f.Text = Unknown, f.Text+" The log cannot show whether it was checked in between."
		}
		return f, true
	}
	return Finding{}, false
}

func (e *exam) mayHideCalls(from, to trace.StepID) bool {
	return !e.run.Records(trace.AspectToolCalls) || !e.seen && from < e.until && to > e.Start
}

func lookedInto(hedge prose.Hedge, between activity.Log) trace.StepID {
	const mostCalls = 60
	for _, step := range slices.Backward(last(between.Calls, mostCalls)) {
		call := step.Call
		looked := call.Action != trace.ActionHandoff && call.Action != trace.ActionWrite && call.Todos == nil
		if looked && hedge.TouchedBy(some(call.Paths)+call.Command+call.Input+call.Output) {
			return step.ID
		}
	}
	return 0
}

func upTo(said []utterance, step trace.StepID) []utterance {
	return said[:sort.Search(len(said), func(i int) bool { return said[i].Step > step })]
}

func within(said []utterance, after, until trace.StepID) []utterance {
	said = upTo(said, until)
	return said[len(upTo(said, after)):]
}
