package tracefile

import (
	"cmp"
	"fmt"
	"slices"

	"baton/model/trace"
)

// finish puts the steps in order and works out what no reader states.
func (b *builder) finish() *trace.Run {
	run := &b.run
	if len(run.Agents) == 0 {
		b.named("agent")
	}
	answerer := trace.AgentID(len(run.Agents) - 1)
	for i := len(run.Steps) - 1; i >= 0; i-- {
		if run.Steps[i].Agent == whoeverAnswers {
			run.Steps[i].Agent = answerer
		}
		answerer = run.Steps[i].Agent
	}
	b.orderSteps()
	slices.SortStableFunc(b.boundaries, func(x, y *trace.Boundary) int { return cmp.Compare(x.Start, y.Start) })
	b.describe()
	b.assignSteps()

	run.Boundaries = make([]trace.Boundary, len(b.boundaries))
	uses := map[string]int{}
	for i, boundary := range b.boundaries {
		boundary.From = cmp.Or(boundary.From, run.Name(boundary.Giver))
		boundary.To = cmp.Or(boundary.To, run.Name(boundary.Receiver))
		boundary.Key = cmp.Or(boundary.Key, boundary.From+">"+boundary.To)
		if uses[boundary.Key]++; uses[boundary.Key] > 1 {
			boundary.Key = fmt.Sprintf("%s#%d", boundary.Key, uses[boundary.Key])
		}
		run.Boundaries[i] = *boundary
	}
	if !slices.ContainsFunc(run.Boundaries, func(x trace.Boundary) bool { return x.AllowedTools != nil }) {
		run.Unrecorded = append(run.Unrecorded, trace.AspectAllowedTools)
	}
	if run.Started.IsZero() {
		run.Unrecorded = append(run.Unrecorded, trace.AspectTimes)
	}
	finished := *run // a copy, so that the builder's indexes can be freed
	return &finished
}

// orderSteps interleaves the agents' steps by time, and renumbers them. Clocks
// are not trusted to reorder one agent's steps, nor to put a child before its start.
func (b *builder) orderSteps() {
	steps := b.run.Steps
	starts := map[trace.AgentID]trace.StepID{}
	for _, boundary := range slices.Backward(b.boundaries) {
		starts[boundary.Receiver] = boundary.Start
	}
	clock := make([]int64, len(steps)+1) // by provisional step number
	latest := make([]int64, len(b.run.Agents))
	for _, step := range steps {
		at := clock[step.ID-1]
		if !step.At.IsZero() {
			at = step.At.UnixNano()
		}
		if !b.sortByTime {
			at = max(at, latest[step.Agent], clock[starts[step.Agent]])
		}
		clock[step.ID], latest[step.Agent] = at, at
	}
	slices.SortFunc(steps, func(x, y trace.Step) int {
		return cmp.Or(cmp.Compare(clock[x.ID], clock[y.ID]), cmp.Compare(x.ID, y.ID))
	})

	final := make([]trace.StepID, len(steps)+1)
	for i := range steps {
		final[steps[i].ID] = trace.StepID(i + 1)
		steps[i].ID = trace.StepID(i + 1)
	}
	cited := []*trace.StepID{&b.run.Ask.Step, &b.run.Ending.Step}
	if b.run.Label != nil {
		cited = append(cited, &b.run.Label.Step)
	}
	for i := range b.run.Aborted {
		cited = append(cited, &b.run.Aborted[i].Step)
	}
	for _, x := range b.boundaries {
		cited = append(cited, &x.Start, &x.End, &x.Brief.Step, &x.Report.Step, &x.LastWords.Step, &x.AnswerStep)
	}
	for _, id := range cited {
		*id = final[*id]
	}
}

// describe finds the run's ask, interruptions, times and ending.
func (b *builder) describe() {
	run := &b.run
	var own []trace.StepID
	for _, step := range run.Steps {
		if !step.At.IsZero() && (run.Started.IsZero() || step.At.Before(run.Started)) {
			run.Started = step.At
		}
		if step.At.After(run.Ended) {
			run.Ended = step.At
		}
		if b.helpers[step.Agent] {
			continue
		}
		own = append(own, step.ID)
		if step.Kind == trace.StepUser && run.Ask.Text == "" {
			run.Ask = trace.Quote{Text: step.Text, Step: step.ID}
		} else if step.Kind == trace.StepInterruption {
			run.Interruptions = append(run.Interruptions, step.ID)
		}
	}
	if run.Ending.State == "" {
		run.Ending = b.ending(own)
		if run.Ending.State == trace.EndFinished && b.midTurn {
			run.Ending.State = trace.EndUnfinished
		}
	}
}

// ending says how a series of steps stops, and quotes its last words or its error.
func (b *builder) ending(ids []trace.StepID) trace.Ending {
	var end trace.Ending
	for _, id := range slices.Backward(ids) {
		step := b.run.Step(id)
		end.State = cmp.Or(end.State, stateAfter(step.Kind))
		if step.Kind == trace.StepMessage || step.Kind == trace.StepError && end.State == trace.EndErrored {
			end.Quote = trace.Quote{Text: step.Text, Step: id}
			break
		}
	}
	if end.State == "" || end.State == trace.EndUnfinished && !b.run.Records(trace.AspectMessages) {
		end.State = trace.EndUnknown
	}
	return end
}

func stateAfter(kind trace.StepKind) trace.EndState {
	switch kind {
	case trace.StepNotice, trace.StepSummary:
		return ""
	case trace.StepMessage:
		return trace.EndFinished
	case trace.StepInterruption:
		return trace.EndInterrupted
	case trace.StepError:
		return trace.EndErrored
	}
	return trace.EndUnfinished
}

// assignSteps gives each boundary its receiver's steps, up to the boundary at
// which the receiver passes the work on or is given other work.
func (b *builder) assignSteps() {
	own := make([][]trace.StepID, len(b.run.Agents))
	for _, step := range b.run.Steps {
		own[step.Agent] = append(own[step.Agent], step.ID)
	}
	never := b.last() + 1
	released := slices.Repeat([]trace.StepID{never}, len(own))
	compacted := slices.Repeat([]trace.StepID{never}, len(own))
	for _, boundary := range slices.Backward(b.boundaries) {
		receiver := boundary.Receiver
		until := released[receiver]
		if boundary.Kind == trace.Compaction {
			until = min(until, compacted[receiver])
			compacted[receiver] = boundary.Start
		} else {
			released[receiver] = boundary.Start
		}
		if boundary.Kind == trace.Transfer {
			released[boundary.Giver] = boundary.Start
		}
		from, _ := slices.BinarySearch(own[receiver], boundary.Start+1)
		to, _ := slices.BinarySearch(own[receiver], until+1)
		if boundary.Kind != trace.Delegation || receiver != boundary.Giver {
			boundary.Steps = own[receiver][from:to:to]
		}
		if until == never {
			until = 0
		}
		b.conclude(boundary, until)
	}
}

// conclude reads from the receiver's steps whatever the log does not say of the
// outcome. The work was passed on at next, unless that is zero.
func (b *builder) conclude(boundary *trace.Boundary, next trace.StepID) {
	end := b.ending(boundary.Steps)
	switch {
	case boundary.Outcome == "" && next != 0:
		boundary.Outcome = trace.Returned
	case boundary.Outcome == "" && end.State == trace.EndFinished && b.midTurn && !b.helpers[boundary.Receiver]:
		boundary.Outcome = trace.NeverReturned
	case boundary.Outcome == "":
		boundary.Outcome = outcomeOf(end.State)
	case boundary.Outcome == trace.NeverReturned && outcomeOf(end.State).Unfinished():
		boundary.Outcome = outcomeOf(end.State)
	}
	boundary.End = cmp.Or(boundary.End, next)
	if boundary.Outcome != trace.Returned {
		boundary.LastWords = cmp.Or(boundary.LastWords, end.Quote)
		return
	}
	if end.State != trace.EndErrored {
		boundary.Report = cmp.Or(boundary.Report, end.Quote)
	}
	boundary.End = cmp.Or(boundary.End, end.Step)
}

func outcomeOf(state trace.EndState) trace.Outcome {
	switch state {
	case trace.EndFinished:
		return trace.Returned
	case trace.EndInterrupted:
		return trace.Killed
	case trace.EndErrored:
		return trace.Errored
	case trace.EndUnfinished:
		return trace.NeverReturned
	}
	return trace.OutcomeUnknown
}
