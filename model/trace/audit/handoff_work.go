package audit

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/trace/activity"
	"baton/model/trace/prose"
)

func (r Record) evidence() []Finding {
	findings := append(r.packetClaims(), r.resultClaims()...)
	if len(findings) == 0 {
		return []Finding{found(OK, "The packet states no fact, and no passed check is claimed.").by(r.saved(), latest[model.Submitted](r).seq)}
	}
	return findings
}

func (r Record) packetClaims() []Finding {
	var findings []Finding
	bare := where(r.Packet.Facts, func(f model.Fact) bool { return f.Evidence == "" })
	facts := plain.Count(len(r.Packet.Facts), "fact")
	switch {
	case len(bare) > 0 && r.Packet.Filled(model.FieldEvidence):
		findings = append(findings, found(Unknown, "The packet lists evidence, but ties none to %d of its %s.", len(bare), facts))
	case len(bare) > 0:
		findings = append(findings, found(Concern, "No evidence is given for %d of the packet's %s, such as %s", len(bare), facts, quote(bare[0].Text)))
	case len(r.Packet.Facts) > 0:
		findings = append(findings, found(OK, "The packet cites evidence for its %s.", facts))
	}
	if passed := where(r.Packet.Verification, func(c model.Check) bool { return c.Status == model.Passed }); len(passed) > 0 {
		findings = append(findings, found(Unknown, "The packet says that %s passed before the handoff; Baton did not see that.", plain.Count(len(passed), "check")))
	}
	for _, claim := range prose.Read(r.Packet.CurrentState).Claims() {
		if claim.Subject == prose.CheckPassed {
			findings = append(findings, found(Unknown, "The packet says %s and Baton did not see that run.", quote(claim.Text)))
		}
	}
	return each(findings, func(f Finding) Finding { return f.by(r.saved()) })
}

func (r Record) resultClaims() []Finding {
	submitted := latest[model.Submitted](r)
	if submitted.seq == 0 {
		return nil
	}
	var findings []Finding
	weigh := func(claim string, run happening[model.CommandRan]) {
		f := found(Unknown, "%s claims %s, and Baton has not run it.", submitted.by, claim)
		if run.seq != 0 && run.change.Passed() {
			f = found(OK, "%s claims %s, and Baton saw %s pass.", submitted.by, claim, code(run.change.Command))
		} else if run.seq != 0 {
			f = found(Concern, "%s claims %s, but Baton saw %s fail.", submitted.by, claim, code(run.change.Command))
		}
		findings = append(findings, f.by(run.seq, submitted.seq))
	}
	for _, check := range submitted.change.Result.Checks {
		if check.Status == model.Passed {
			weigh("a pass of "+checkName(check), r.runOf(check))
		}
	}
	for _, claim := range prose.Read(submitted.change.Result.Summary).Claims() {
		if claim.Subject == prose.CheckPassed && len(findings) == 0 {
			weigh(quote(claim.Text), r.lastRun(func(run model.CommandRan) bool {
				return slices.ContainsFunc(activity.Parse(run.Command), func(a activity.Asked) bool { return a.Kind == claim.Kind })
			}))
		}
	}
	if len(findings) > 0 || submitted.change.Status != model.Success {
		return findings
	}
	run := r.lastRun(func(run model.CommandRan) bool { return slices.Contains(r.Work.Failing, run.Key) })
	if run.seq == 0 {
		run = latest[model.CommandRan](r)
	}
	if run.seq == 0 {
		return []Finding{found(Unknown, "%s claims success, and Baton has observed no check.", submitted.by).by(submitted.seq)}
	}
	weigh("success", run)
	return findings
}

func (r Record) lastRun(matches func(model.CommandRan) bool) happening[model.CommandRan] {
	return newest(where(all[model.CommandRan](r), func(run happening[model.CommandRan]) bool { return matches(run.change) }))
}

func (r Record) runOf(check model.Check) happening[model.CommandRan] {
	return r.lastRun(func(run model.CommandRan) bool { return run.Key == model.TextKey(check.Command) })
}

func checkName(check model.Check) string {
	if check.Command != "" {
		return code(check.Command)
	}
	return quote(check.Text)
}

func (r Record) assumptions() []Finding {
	var findings []Finding
	unproven := where(r.Packet.Facts, func(f model.Fact) bool { return f.Evidence == "" })
	facts := prose.Read(strings.Join(each(unproven, func(f model.Fact) string { return f.Text }), "\n"))
	for _, hedge := range facts.Hedges() {
		findings = append(findings, found(Concern, "A guess is filed under facts: %s", quote(hedge.Text)).by(r.saved()))
	}
	for _, hedge := range assumed(r.Before) {
		if fact, stated := hedge.StatedIn(facts); stated {
			findings = append(findings, found(Concern, "What %s only assumed is now a fact with no evidence: %s", r.Previous, quote(fact)).by(r.saved()))
		}
	}
	submitted := latest[model.Submitted](r)
	for _, hedge := range assumed(r.Packet) {
		if fact, stated := hedge.StatedIn(prose.Read(submitted.change.Result.Summary)); stated {
			findings = append(findings, found(Concern, "The result states an assumption as fact: %s", quote(fact)).by(submitted.seq, r.saved()))
		}
	}
	switch marked := r.Packet.Assumptions; {
	case len(marked) > 0:
		return append(findings, found(OK, "The packet marks %s, first: %s", plain.Count(len(marked), "assumption"), quote(marked[0])).by(r.saved()))
	case marked != nil:
		return append(findings, found(OK, "The packet declares that it assumes nothing.").by(r.saved()))
	}
	return append(findings, found(Unknown, "The packet has no assumptions section, so any that were made are unmarked.").by(r.saved()))
}

func assumed(p model.Packet) []prose.Hedge {
	return first(prose.Read("# Assumptions\n"+strings.Join(p.Assumptions, "\n")).Hedges(), mostHedges)
}

func (r Record) tools() []Finding {
	var findings []Finding
	switch look := latest[model.ScopeChecked](r); {
	case look.seq != 0 && look.change.Outside == 0:
		findings = append(findings, found(OK, "Baton %s.", look.change.Describe()).by(look.seq))
	case look.seq != 0:
		findings = append(findings, found(Concern, "Baton %s", sentence(look.change.Describe())).by(look.seq))
	case r.Acceptance != nil:
		findings = append(findings, found(Unknown, "No comparison of the checkout with the scope is on record.").by(latest[model.Accepted](r).seq))
	default:
		findings = append(findings, found(Unknown, "Nobody has accepted the work, so there is no use to compare.").by(r.saved()))
	}
	breaches := all[model.ToolBreached](r)
	for _, breach := range breaches {
		findings = append(findings, found(Concern, "%s %s", breach.by, sentence(plain.Clip(breach.change.Describe(), 2*longestQuote))).by(breach.seq))
	}
	switch allowed := r.Packet.AllowedTools(); {
	case allowed == nil:
		return append(findings, found(OK, "The packet sets no limit on tools.").by(r.saved()))
	case len(breaches) == 0 && r.Acceptance != nil:
		return append(findings, found(OK, "Allowed: %s. No breach is recorded; Baton sees tool calls only through its hook.", someOrNone(allowed)).by(r.saved()))
	default:
		return append(findings, found(OK, "Allowed: %s.", someOrNone(allowed)).by(r.saved()))
	}
}

func (r Record) checks() []Finding {
	findings := each(r.Packet.Verification, r.check)
	for _, waiver := range all[model.GateOverridden](r) {
		findings = append(findings, found(Concern, "%s %s", waiver.by, sentence(waiver.change.Describe())).by(waiver.seq))
	}
	for _, override := range r.Overrides {
		if override.Action == model.ActionDone && len(all[model.GateOverridden](r)) == 0 {
			findings = append(findings,
				found(Concern, "%s marked it done by override: %s", plain.Line(override.By.Name), quote(override.Why)).by(latest[model.Closed](r).seq))
		}
	}
	if len(findings) == 0 {
		return []Finding{found(OK, "The packet asks for no check.").by(r.saved())}
	}
	return findings
}

func (r Record) check(check model.Check) Finding {
	name, submitted := checkName(check), latest[model.Submitted](r)
	if run := r.runOf(check); run.seq != 0 {
		if !run.change.Passed() {
			return found(Concern, "Baton ran %s, and it failed: %s.", name, run.change.Ending()).by(run.seq)
		}
		return found(OK, "Baton ran %s, and it passed.", name).by(run.seq)
	}
	tick := newest(where(all[model.Ticked](r), func(t happening[model.Ticked]) bool { return slices.Contains(t.change.Texts, check.Text) }))
	switch {
	case tick.seq > submitted.seq && !tick.change.Undo:
		return found(OK, "%s confirmed %s.", tick.by, name).by(tick.seq)
	case submitted.seq != 0:
		return found(Concern, "%s was asked for; a result came in, and Baton has not seen it done.", name).by(submitted.seq, r.saved())
	case r.Acceptance != nil && !r.State.Open():
		return found(Concern, "%s was asked for, and the handoff closed without Baton seeing it done.", name).by(latest[model.Closed](r).seq, r.saved())
	}
	return found(Unknown, "%s is asked for, and has not been run yet.", name).by(r.saved())
}
