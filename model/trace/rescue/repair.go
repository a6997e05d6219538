package rescue

import (
	"cmp"
	"fmt"
	"slices"

	"baton/model"
	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/activity"
	"baton/model/trace/audit"
	"baton/model/trace/prose"
	"baton/model/trace/report"
)

// Repair drafts the packet that a boundary's brief should have been. It keeps
// the sections that the brief had, and fills others from what then happened.
func Repair(a *audit.Audit, b audit.Boundary) model.Packet {
	d := draft{*b.Written}
	d.Risks, d.Assumptions = slices.Clip(d.Risks), slices.Clip(d.Assumptions) // the audit keeps its own
	text := ""
	if b.Brief.Status == trace.BriefPresent {
		text = b.Brief.Text
	}
	brief, index := prose.Read(text), activity.NewIndex(a.Run)
	did := index.Of(b.Steps)
	if d.Kind == "" || d.KindGuessed {
		d.Kind, d.KindGuessed = model.Dispatch, false
		if b.Kind == trace.Compaction {
			d.Kind = model.Continuation
		}
	}
	d.From, d.To = plain.Clip(b.From, model.MaxName), plain.Clip(b.To, model.MaxName)
	d.Title = plain.Clip(cmp.Or(b.Title, d.Title, report.Subject(b.Boundary), report.Route(b.Boundary)), longestTitle)
	d.Notes = nil // the whole brief follows instead
	for _, hedge := range brief.Hedges() {
		if !b.Written.Filled(model.FieldAssumptions) && len(d.Assumptions) < mostItems {
			d.Assumptions = append(d.Assumptions, plain.Clip(hedge.Text, longestItem))
		}
	}
	d.fillGoal(a, b, brief)
	d.fillScope(brief.Limits(index), did)
	d.fillChecks(brief, did)
	if b.Outcome.Unfinished() {
		d.risk("", fmt.Sprintf("The last attempt did not finish (%s), and may have left its work half done", report.Outcome(b.Outcome)))
	}
	d.addAnswers(b)
	d.note(fmt.Sprintf("The brief as it was given at step %d", b.Start), text)
	return d.Packet
}

func (d *draft) fillGoal(a *audit.Audit, b audit.Boundary, brief prose.Text) {
	switch {
	case d.Filled(model.FieldGoal):
	case len(brief) > 0 && b.Kind != trace.Compaction:
		d.Goal = plain.Clip(brief[0].Text, longestItem)
		d.infer("the goal is the brief's first sentence")
	case a.Ask.Text != "":
		d.Goal = plain.Clip(a.Ask.Text, longestText)
		d.infer("the goal is the user's request (step %d), since no brief states one", a.Ask.Step)
	}
	if d.FirstAction() != "" {
		return
	}
	for _, order := range brief.Orders() {
		if len(d.RequiredChange) < mostItems {
			d.RequiredChange = append(d.RequiredChange, plain.Clip(order, longestItem))
		}
	}
	if len(d.RequiredChange) > 0 {
		d.infer("the required change is what the brief orders")
	} else if d.Goal != "" {
		d.RequiredChange = []string{plain.Clip(d.Goal, longestItem)}
		d.infer("the required change is the goal itself")
	}
}

func (d *draft) fillScope(limits prose.Limits, did activity.Log) {
	if !d.Filled(model.FieldScope) {
		d.Scope = distinct(limits.Named)
		source := "that the brief names"
		if d.Scope == nil {
			for _, write := range did.Writes {
				if !write.Scratch {
					d.Scope = append(d.Scope, write.Path)
				}
			}
			d.Scope, source = distinct(d.Scope), "that the receiver wrote"
		}
		if d.Scope != nil {
			d.infer("the scope is the files %s", source)
		}
	}
	if limits.ReadOnly != "" {
		d.Constraints = append(slices.Clip(d.Constraints), plain.Clip(limits.ReadOnly, longestItem))
	}
	if d.Has(model.FieldOutOfScope) {
		return
	}
	if d.OutOfScope = distinct(limits.Forbidden); d.OutOfScope == nil && d.Scope != nil {
		d.OutOfScope = []string{"Any file that is not in scope"}
		d.infer("nothing outside the scope may change")
	}
}

func (d *draft) fillChecks(brief prose.Text, did activity.Log) {
	if !d.Filled(model.FieldVerification) && !brief.AsksForWriting() {
		for _, request := range brief.Requests() {
			check := model.Check{Command: plain.Line(request.Command)}
			if check.Command == "" {
				check.Text = plain.Clip(request.Text, longestItem)
			}
			d.Verification = append(d.Verification, check)
		}
	}
	commanded := func(c model.Check) bool { return c.Command != "" }
	if !slices.ContainsFunc(d.Verification, commanded) && len(did.Checks) > 0 {
		run := did.Checks[len(did.Checks)-1]
		d.Verification = append(slices.Clip(d.Verification), model.Check{Command: plain.Line(run.Command)})
		d.infer("the work is verified by the check that the receiver ran at step %d", run.Step)
	}
	if d.Filled(model.FieldDoneCriteria) {
		return
	}
	for _, check := range d.Verification {
		if commanded(check) {
			d.DoneCriteria = append(d.DoneCriteria, "`"+check.Command+"` exits 0 after the last edit")
		}
	}
	if d.DoneCriteria != nil {
		d.infer("the work is done when its checks pass")
	}
}

func distinct(names []string) []string {
	var kept []string
	for _, name := range names {
		if name = plain.Line(name); len(kept) < mostItems && !slices.Contains(kept, name) {
			kept = append(kept, name)
		}
	}
	return kept
}
