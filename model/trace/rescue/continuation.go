package rescue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"baton/model"
	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/activity"
	"baton/model/trace/audit"
	"baton/model/trace/report"
)

// Continuation drafts the packet that a run would have left, had it handed over where its log ends.
func Continuation(a *audit.Audit) model.Packet {
	index := activity.NewIndex(a.Run)
	d := draft{model.Packet{
		Kind: model.Continuation, Title: plain.Clip("Continue: "+cmp.Or(a.Title, a.Ask.Text, string(a.Format)+" run"), longestTitle),
		Goal: plain.Clip(a.Ask.Text, longestText), CurrentState: state(a),
	}}
	if len(a.Agents) > 0 {
		d.From = plain.Clip(a.Name(0), model.MaxName)
	}
	if d.Goal != "" {
		d.infer("the goal is the user's first request (step %d), and still stands", a.Ask.Step)
	}
	d.addWork(index.All)
	d.addTodos(index.All)
	d.addUnfinished(a)
	for _, text := range concerns("the end of the run", a.Findings) {
		d.risk("", text)
	}
	for _, b := range a.Boundaries {
		d.addAnswers(b)
	}
	d.chooseNext()
	d.note("Later requests from the user", laterRequests(a.Run))
	d.note("Last words in the log", a.Ending.Text)
	return d.Packet
}

func state(a *audit.Audit) string {
	text := fmt.Sprintf("The %s run ended %s after %s", a.Format, report.Ending(a.Ending.State), plain.Count(len(a.Steps), "step"))
	if a.Branch != "" {
		text += ", on branch " + plain.Line(a.Branch)
	}
	return text + ". This packet was drafted from its log."
}

// addWork lists the files written and the last result of each check.
func (d *draft) addWork(log activity.Log) {
	newestFirst := slices.Clone(log.Writes)
	slices.Reverse(newestFirst)
	files := slices.DeleteFunc(activity.Files(newestFirst), func(w activity.Touch) bool { return w.Scratch })
	for _, file := range slices.Backward(files[:min(len(files), mostItems)]) {
		d.Artifacts = append(d.Artifacts, model.Artifact{Name: plain.Line(file.Path), Note: fmt.Sprintf("last written at step %d", file.Step)})
	}
	if len(files) > mostItems {
		d.risk(model.MissingData, plain.Count(len(files)-mostItems, "more file")+" written earlier in the run: see git status")
	}
	if len(files) > 0 {
		d.infer("the files are still as the run left them")
	}
	var checks []model.Check
	for _, run := range slices.Backward(log.Checks) {
		command := plain.Line(run.Command)
		if len(checks) < mostChecks && !slices.ContainsFunc(checks, func(c model.Check) bool { return c.Command == command }) {
			checks = append(checks, lastResult(run, command, log.Writes))
		}
	}
	slices.Reverse(checks)
	d.Verification = append(d.Verification, checks...)
}

func lastResult(run activity.Check, command string, writes []activity.Touch) model.Check {
	check := model.Check{Command: command, Status: run.Status, Text: fmt.Sprintf("Last run at step %d", run.Step)}
	switch {
	case run.Status == "":
		check.Status, check.Text = model.NotRun, check.Text+", with no result in the log"
	case run.Status == model.Passed && slices.ContainsFunc(activity.After(writes, run.Step), activity.Touch.Matters):
		check.Status, check.Text = model.NotRun, fmt.Sprintf("Passed at step %d, but files changed after it", run.Step)
	}
	return check
}

// addTodos takes each agent's last to-do list.
func (d *draft) addTodos(log activity.Log) {
	lists := map[trace.AgentID][]trace.Todo{}
	var agents []trace.AgentID
	for _, step := range log.Calls {
		if step.Call.Todos != nil {
			if lists[step.Agent] == nil {
				agents = append(agents, step.Agent)
			}
			lists[step.Agent] = step.Call.Todos
		}
	}
	statuses := map[trace.TodoStatus]model.StepStatus{trace.TodoCompleted: model.StepDone, trace.TodoInProgress: model.StepInProgress}
	for _, agent := range agents {
		for _, todo := range lists[agent] {
			text := plain.Clip(todo.Text, longestItem)
			d.Progress = append(d.Progress, model.Step{Text: text, Status: cmp.Or(statuses[todo.Status], model.StepUntouched)})
			if todo.Status != trace.TodoCompleted {
				d.RequiredChange = append(d.RequiredChange, text)
			}
		}
	}
	if len(agents) > 0 {
		d.infer("the run's own to-do list is true; nobody checked the items that it ticked")
	}
}

func (d *draft) addUnfinished(a *audit.Audit) {
	listed := len(d.RequiredChange) > 0
	for _, b := range a.Boundaries {
		if !b.Outcome.Unfinished() || b.Kind != trace.Delegation {
			continue
		}
		task := cmp.Or(report.Subject(b.Boundary), "its task")
		d.risk(model.MissingData, fmt.Sprintf("No report from %s (%s, step %d) on: %s", plain.Line(b.To), report.Outcome(b.Outcome), b.Start, task))
		if !listed && len(d.RequiredChange) < mostItems {
			d.RequiredChange = append(d.RequiredChange, "Finish what "+plain.Line(b.To)+" was asked: "+task)
		}
	}
	if !listed && len(d.RequiredChange) > 0 {
		d.infer("the delegated work that never came back is still wanted")
	}
}

func (d *draft) chooseNext() {
	var final model.Check
	if len(d.Verification) > 0 {
		final = d.Verification[len(d.Verification)-1]
	}
	switch {
	case final.Status == model.Failed:
		d.NextAction = "Run `" + final.Command + "` and mend what fails"
		d.infer("the next action is the check that failed last")
	case len(d.RequiredChange) > 0:
		d.NextAction = d.RequiredChange[0]
		d.infer("the next action is the first open item")
	case final.Status == model.NotRun:
		d.NextAction = "Run `" + final.Command + "` on the files as they are now"
		d.infer("the next action is the check whose result is out of date")
	default:
		d.NextAction = "Compare the work so far with the goal, and list what is left"
		d.infer("the log names no open item, so the next action is a review")
	}
}

func laterRequests(run *trace.Run) string {
	const most = 10
	var requests []string
	for _, step := range run.Steps {
		if step.Kind == trace.StepUser && step.ID > run.Ask.Step {
			requests = append(requests, fmt.Sprintf("step %d: %s", step.ID, plain.Clip(step.Text, longestItem-20)))
		}
	}
	return strings.Join(requests[max(len(requests)-most, 0):], "\n")
}
