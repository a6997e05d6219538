package audit

import (
	"path"
	"slices"
	"strings"

	"baton/model"
	"baton/model/lint"
	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/activity"
)

func (e *exam) handover(weaknesses lint.Findings, errand bool) []Finding {
	switch {
	case e.unreadable():
		return []Finding{e.noBrief().at(e.Start)}
	case e.Brief.Status == trace.BriefEmpty:
		return []Finding{found(Concern, "The %s is empty.", e.briefWord()).at(e.Start)}
	}
	size := plain.Count(len(strings.Fields(e.Brief.Text)), "word")
	if errand {
		return []Finding{found(OK, "A read-only look-up of %s, not linted.", size).at(e.Brief.Step, e.Start)}
	}
	text := "A " + e.briefWord() + " of " + size
	if sections := e.sections; len(sections) > 0 {
		text += ", stating " + some(sections)
	}
	if e.Brief.WithHistory {
		text += ", with the conversation so far"
	}
	findings := append([]Finding{found(OK, "%s.", text).at(e.Brief.Step, e.Start)}, e.lintFindings(weaknesses)...)
	if e.Kind == trace.Compaction {
		findings = append(findings, e.forgotten()...)
	}
	return findings
}

// stated names the sections that a packet fills.
func stated(p model.Packet) []string {
	filled := where(model.Fields(), func(f model.Field) bool {
		return f.Group() != model.GroupIdentity && f != model.FieldNotes && p.Filled(f)
	})
	return each(filled, func(f model.Field) string { return strings.ToLower(f.Label()) })
}

// lintFindings keeps apart what is wrong with this brief from what nearly every brief written as prose lacks.
func (e *exam) lintFindings(weaknesses lint.Findings) []Finding {
	var findings []Finding
	informal := false
	for _, weakness := range weaknesses {
		switch absent := !e.written.Has(weakness.Field); {
		case weakness.Severity == lint.Note:
		case absent && e.written.KindGuessed:
			informal = true
		case weakness.Severity == lint.Error:
			findings = append(findings, found(Concern, "Lint: %s", sentence(weakness.Message)).at(e.Brief.Step))
		default:
			findings = append(findings, found(OK, "Lint warns: %s", sentence(weakness.Message)).at(e.Brief.Step))
		}
	}
	if informal && e.Kind != trace.Compaction {
		findings = append(findings, runWide("The brief is free prose that leaves out sections of a packet, such as done criteria."))
	}
	return findings
}

// forgotten looks for the agent's recent edits in the summary that replaced its history.
func (e *exam) forgotten() []Finding {
	const recentWrites = 50
	edited := activity.Files(where(work(last(e.index.Between(0, e.Start).Writes, recentWrites)), func(w activity.Touch) bool {
		return w.Agent == e.Giver && w.Step > e.previousSummary()
	}))
	missing := slices.DeleteFunc(slices.Clone(edited), func(w activity.Touch) bool { return strings.Contains(e.Brief.Text, path.Base(w.Path)) })
	if len(missing) == 0 {
		return nil
	}
	verdict := OK
	if len(missing) == len(edited) {
		verdict = Concern
	}
	names, steps := fileList(missing)
	return []Finding{found(verdict, "The summary does not mention %s, edited before it.", names).at(e.Brief.Step).at(steps...)}
}

func (e *exam) previousSummary() trace.StepID {
	summaries := e.summaries[e.Giver]
	if i := slices.Index(summaries, e.Start); i > 0 {
		return summaries[i-1]
	}
	return 0
}
