package audit

import (
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/activity"
	"baton/model/trace/prose"
)

// testimony is a text whose claims are to be weighed against what happened before it.
type testimony struct {
	*reader
	what string // "The brief", "The report"
	trace.Quote
	// done is what the speaker and its delegates did before speaking.
	done activity.Log
	// seen is set when a deed missing from the log did not happen.
	seen bool
	// own is set when done holds no other agent's deeds.
	own bool
}

// lookBack limits a search through the run's past, which keeps the audit linear.
const lookBack = 500

// pastTestimony is a text that may speak of anything in the run so far.
func (r *reader) pastTestimony(what string, said trace.Quote) testimony {
	seen := r.run.Records(trace.AspectToolCalls) && (r.firstGap == 0 || said.Step <= r.firstGap)
	return testimony{reader: r, what: what, Quote: said, done: r.index.Between(0, said.Step), seen: seen}
}

func (t testimony) weigh() []Finding {
	var findings []Finding
	for _, claim := range t.claimsIn(t.Text) {
		if f, judged := t.judge(claim); judged {
			f.Text = t.what + " says " + quote(claim.Text) + f.Text
			findings = append(findings, f.at(t.Step))
		}
	}
	return findings
}

// judge words its finding to follow the quoted claim.
func (t testimony) judge(claim prose.Claim) (Finding, bool) {
	switch claim.Subject {
	case prose.CheckPassed:
		return t.checkPassed(claim), true
	case prose.FileChanged:
		for _, write := range slices.Backward(last(t.done.Writes, lookBack)) {
			if t.sameFile(claim.Path, write.Path) {
				return found(OK, " and that write is in the log.").at(write.Step), true
			}
		}
		return t.absent("write to "+plain.Line(claim.Path), t.done.Opaque, len(t.done.Writes)), true
	case prose.NothingChanged:
		if names, steps := fileList(work(last(t.done.Writes, lookBack))); len(steps) > 0 {
			return found(Concern, " but it wrote %s.", names).at(steps...), t.own
		}
		return found(OK, " and the log shows no write."), t.seen
	case prose.Committed:
		return t.ranGit("commit"), true
	case prose.Pushed:
		return t.ranGit("push"), true
	}
	if len(working(last(t.done.Calls, lookBack))) > 0 && t.run.Records(trace.AspectToolCalls) {
		return Finding{}, false // some call may be the check that is meant
	}
	return t.absent("tool call", nil, 0), true
}

// absent is the finding on a deed that the log does not show, unless one of the opaque steps did it.
func (t testimony) absent(deed string, opaque []trace.StepID, searched int) Finding {
	switch {
	case !t.seen || searched > lookBack:
		return found(Unknown, " and the log is too incomplete to show a %s behind it.", deed)
	case len(opaque) > 0:
		return found(Unknown, " and no %s is in the log, though %s may have done it.", deed, plain.Count(len(opaque), "other call")).at(last(opaque, mostListed)...)
	}
	return found(Concern, " but no %s precedes it.", deed)
}

func (t testimony) ranGit(verb string) Finding {
	for _, command := range slices.Backward(last(t.done.Commands, lookBack)) {
		if words := strings.Fields(command.Text); len(words) > 0 && words[0] == "git" && slices.Contains(words, verb) {
			if t.run.Step(command.Step).Call.Status == trace.CallFailed {
				return found(Concern, " but the last git %s ended in an error.", verb).at(command.Step)
			}
			return found(OK, " and git %s is in the log.", verb).at(command.Step)
		}
	}
	return t.absent("git "+verb, t.done.Scripts, len(t.done.Commands))
}

func (t testimony) checkPassed(claim prose.Claim) Finding {
	runs := runsOf(t.done.Checks, claim)
	if len(runs) == 0 && t.own && t.seen && len(t.done.Scripts) == 0 {
		// The speaker may be passing on what another agent ran.
		t.done = t.index.Between(0, t.Step)
		t.done.Scripts, runs = nil, runsOf(t.done.Checks, claim)
	}
	if len(runs) == 0 {
		return t.absent("run of the "+string(claim.Kind), t.done.Scripts, len(t.done.Checks))
	}
	run := runs[len(runs)-1]
	f := t.contradiction(claim, runs)
	if scripts := last(t.done.Scripts, 1); f.Verdict == Concern && (!t.seen || len(scripts) > 0 && scripts[0] > max(run.Step, f.Steps[0])) {
		f.Verdict, f.Text = Unknown, f.Text+" A later run may not show in the log."
	}
	return f
}

func runsOf(checks []activity.Check, claim prose.Claim) []activity.Check {
	const mostRuns = 20
	var runs []activity.Check
	for _, check := range slices.Backward(last(checks, lookBack)) {
		if check.Shows(claim.Kind) {
			if runs = append(runs, check); len(runs) == mostRuns {
				break
			}
		}
	}
	slices.Reverse(runs)
	if claim.Command == "" {
		return runs
	}
	if exact := where(runs, func(c activity.Check) bool { return activity.Covers(c.Command, claim.Command) }); len(exact) > 0 {
		return exact
	}
	return runs
}

func (t testimony) contradiction(claim prose.Claim, runs []activity.Check) Finding {
	run, doubt := runs[len(runs)-1], Concern
	if t.prose(t.Text).AdmitsFailure() && !claim.Whole {
		doubt = Unknown
	}
	if run.Status == model.Failed {
		return found(doubt, " but the last run, %s, failed.", code(run.Command)).at(run.Step)
	}
	if wider, narrowed := narrowedFrom(runs); narrowed && !claim.Partial {
		return found(Concern, " but %s failed, and only the narrower %s ran after it.", code(wider.Command), code(run.Command)).at(run.Step, wider.Step)
	}
	edits := where(last(activity.After(t.done.Writes, run.Step), lookBack), activity.Touch.Matters)
	if names, steps := fileList(edits); len(steps) > 0 {
		return found(Concern, " but %s changed after the last run, %s.", names, code(run.Command)).at(steps[0], run.Step).at(steps...)
	}
	if run.Status == "" {
		return found(Unknown, " and %s ran, but the log does not show its result.", code(run.Command)).at(run.Step)
	}
	return found(OK, " and %s passed, with no edit since.", code(run.Command)).at(run.Step)
}

// narrowedFrom finds a failed run after which only parts of it were run.
func narrowedFrom(runs []activity.Check) (activity.Check, bool) {
	final := runs[len(runs)-1]
	for _, earlier := range slices.Backward(runs) {
		if final.Narrows(earlier) {
			return earlier, earlier.Status == model.Failed
		}
	}
	return activity.Check{}, false
}
