package audit

import (
	"slices"

	"baton/model"
	"baton/model/trace"
	"baton/model/trace/activity"
	"baton/model/trace/prose"
)

// orders is what a brief asks of its receiver.
type orders struct {
	limits                                       prose.Limits
	requests                                     []prose.Request
	asksForLookUp, asksForChange, asksForWriting bool
}

// exam is one boundary under examination.
type exam struct {
	*reader
	*trace.Boundary
	orders
	// written is the brief read as a packet.
	written  *model.Packet
	sections []string // those that it fills
	// own is what the receiver did; team adds what those it delegated to did.
	own, team activity.Log
	members   map[trace.AgentID]bool
	// seen is set when all that the team did is in the log, so that absence is proof.
	seen bool
	// bound is set when a Baton packet, and not the brief alone, is the contract.
	bound bool
	// until is the last step at which the receiver is known to have held the work.
	until trace.StepID
}

func (r *reader) examine(b *trace.Boundary) *exam {
	e := &exam{
		reader: r, Boundary: b, written: r.noPacket, own: r.index.Of(b.Steps), members: map[trace.AgentID]bool{},
		seen: r.run.Records(trace.AspectToolCalls) && (len(b.Steps) > 0 || b.Outcome != trace.OutcomeUnknown), until: max(b.Start, b.End),
	}
	if b.Brief.Status == trace.BriefPresent {
		e.orders = r.ordersIn(b.Brief.Text)
	}
	if len(b.Steps) > 0 {
		e.until = max(e.until, b.Steps[len(b.Steps)-1])
	}
	steps := e.gather(b, 0)
	slices.Sort(steps)
	e.team = r.index.Of(steps)
	return e
}

// gather lists the steps of a receiver and of those below it. The depth is
// limited so that a long chain of delegations costs no more than a wide one.
func (e *exam) gather(b *trace.Boundary, depth int) []trace.StepID {
	const deepest = 8
	e.members[b.Receiver] = true
	e.seen = e.seen && b.StepsRecorded && depth < deepest
	steps := slices.Clone(b.Steps)
	if depth < deepest {
		for _, child := range e.children[b] {
			steps = append(steps, e.gather(child, depth+1)...)
		}
	}
	return steps
}

// blind says why a step that is not in the log may still have happened.
func (e *exam) blind() Finding {
	if !e.run.Records(trace.AspectToolCalls) {
		return runWide("This log does not record every tool call, so reads, writes and checks cannot be traced.")
	}
	if e.StepsRecorded && len(e.Steps) == 0 {
		return runWide("The log ends before the receiver does anything.")
	}
	return runWide("The receiver's own steps are missing from the log, wholly or in part.")
}

// unreadable reports whether the receiver's task was stated somewhere other than in a brief that can be read.
func (e *exam) unreadable() bool {
	return e.Brief.Status == trace.BriefEncrypted || e.Brief.Status == trace.BriefNotRecorded ||
		e.Brief.Status == trace.BriefEmpty && e.Brief.WithHistory && e.Kind != trace.Delegation
}

func (e *exam) noBrief() Finding {
	if e.Brief.Status == trace.BriefEmpty {
		return runWide("The " + e.briefWord() + " is empty: the receiver got the conversation so far, and no statement of its task.")
	}
	if e.Brief.Status == trace.BriefEncrypted {
		return runWide("The " + e.briefWord() + " is encrypted, so what it asked and allowed cannot be read.")
	}
	return runWide("This log does not record the " + e.briefWord() + ", so what it asked and allowed cannot be read.")
}

func (e *exam) briefWord() string {
	if e.Kind == trace.Compaction {
		return "summary"
	}
	return "brief"
}

// work keeps the writes to the project's own files.
func work(writes []activity.Touch) []activity.Touch {
	return where(writes, func(w activity.Touch) bool { return !w.Scratch })
}

// fileList names touched files, and cites the first touch of each.
func fileList(touches []activity.Touch) (names string, steps []trace.StepID) {
	var paths []string
	for _, file := range activity.Files(touches) {
		paths, steps = append(paths, file.Path), append(steps, file.Step)
	}
	return some(paths), steps
}

// fill answers the questions.
func (e *exam) fill(b *Boundary) {
	b.Written = e.written
	var linked map[Question][]Finding
	if record, bound := e.binding(); bound {
		b.Handoff, linked, e.bound = record.ID, e.against(record), true
	}
	errand := !e.bound && e.isErrand()
	if !errand && e.Brief.Status == trace.BriefPresent {
		read := e.readBrief(e.Brief.Text)
		b.Lint, b.Written, e.written, e.sections = read.weaknesses, read.packet, read.packet, read.sections
	}
	answers := make(Answers, 0, len(Questions()))
	for i, findings := range [][]Finding{
		e.handover(b.Lint, errand), e.versions(), e.evidence(), e.assumptions(), e.tools(), e.checks(), e.acceptance(),
	} {
		question := Questions()[i]
		if stored := linked[question]; len(stored) > 0 {
			findings = slices.Concat(stored, where(findings, func(f Finding) bool { return !f.RunWide }))
		}
		answers = append(answers, e.compact(answer(question, findings)))
	}
	b.Sheet = newSheet(string(e.Outcome), answers)
	b.routine = errand && e.Outcome == trace.Returned && answers.Count(Concern) == 0
	b.LookUp = b.routine
}

// isErrand reports whether the boundary is a short read-only look-up, which needs no packet.
func (e *exam) isErrand() bool {
	const longestBrief, mostCalls = 600, 30
	if e.Kind != trace.Delegation || e.Brief.Status != trace.BriefPresent || len(e.Brief.Text) > longestBrief {
		return false
	}
	acted := len(e.team.Writes)+len(e.team.Checks)+len(e.team.Opaque) > 0 || len(e.children[e.Boundary]) > 0
	if acted || len(e.team.Calls) > mostCalls || !e.run.Records(trace.AspectToolCalls) {
		return false
	}
	return e.asksForLookUp || e.seen && len(e.team.Calls) > 0 && !e.asksForChange
}
