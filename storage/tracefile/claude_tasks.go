package tracefile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"baton/model/plain"
	"baton/model/trace"

	"github.com/tidwall/gjson"
)

// claudeTasks is the to-do list that TaskCreate and TaskUpdate change one item at a time.
type claudeTasks struct {
	items   []claudeTask
	created int
}

type claudeTask struct {
	trace.Todo
	id   string
	step trace.StepID
}

// maxTasks bounds the list, of which every change keeps a copy.
const maxTasks = 100

// apply makes one change and gives the whole list.
func (t *claudeTasks) apply(step trace.StepID, input gjson.Result) []trace.Todo {
	id, status := input.Get("taskId").String(), input.Get("status").Str
	subject := clip(input.Get("subject").Str, maxTodoBytes)
	at := slices.IndexFunc(t.items, func(task claudeTask) bool { return task.id == id })
	switch {
	case id == "" && subject != "":
		t.created++
		t.items = append(t.items, claudeTask{trace.Todo{Text: subject, Status: trace.TodoPending}, strconv.Itoa(t.created), step})
		t.items = t.items[max(len(t.items)-maxTasks, 0):]
	case at < 0:
	case status == "deleted":
		t.items = slices.Delete(t.items, at, at+1)
	default:
		t.items[at].Text = cmp.Or(subject, t.items[at].Text)
		if status != "" {
			t.items[at].Status = todoStatus(status)
		}
	}
	todos := make([]trace.Todo, len(t.items))
	for i, task := range t.items {
		todos[i] = task.Todo
	}
	return todos
}

// name takes a new item's id from the result of the call that made it.
func (t *claudeTasks) name(step trace.StepID, output string) {
	at := slices.IndexFunc(t.items, func(task claudeTask) bool { return task.step == step })
	if rest, found := strings.CutPrefix(output, "Task #"); found && at >= 0 {
		id, _, _ := strings.Cut(rest, " ")
		t.items[at].id = strings.Clone(id)
	}
}

const notificationTag = "<task-notification>"

func isNotification(text string) bool {
	return hasAnyPrefix(strings.TrimSpace(text), "<", "[SYSTEM", "A background") && strings.Contains(text, notificationTag)
}

var exitCodeInSummary = plain.Pattern(`exit code:? (-?\d+)`)

// notifications reads the news of background agents and commands.
func (r *claudeReader) notifications(text string, at time.Time) {
	for _, notice := range strings.Split(text, notificationTag)[1:] {
		header, result, _ := strings.Cut(notice, "<result>")
		result, _, _ = cutLast(result, "</result>")
		id, status, summary := tagged(header, "task-id"), tagged(header, "status"), tagged(header, "summary")
		if status == "failed" {
			result = cmp.Or(result, summary)
		}
		r.taskEnded(id, tagged(header, "tool-use-id"), status, result, at)
		if r.shells[id] == 0 {
			continue
		}
		if match := exitCodeInSummary().FindStringSubmatch(summary); match != nil {
			r.shellEnded(id, match[1], "")
		}
	}
}

// taskOutput reads the result of asking after a background agent or command.
func (r *claudeReader) taskOutput(output string, at time.Time) {
	id := tagged(output, "task_id")
	r.taskEnded(id, "", tagged(output, "status"), tagged(output, "output"), at)
	r.shellEnded(id, tagged(output, "exit_code"), tagged(output, "output"))
}

func (r *claudeReader) shellEnded(id, exit, output string) {
	code, err := strconv.Atoi(exit)
	if call := r.callAt(r.shells[id]); call != nil && err == nil {
		call.Output = cmp.Or(r.keep(output, r.limits.output()), call.Output)
		setExit(call, code)
	}
}

// taskOutcome is empty for a status that is not an end.
func taskOutcome(status string) trace.Outcome {
	switch status {
	case "completed":
		return trace.Returned
	case "killed", "stopped", "cancelled", "interrupted":
		return trace.Killed
	case "failed", "error":
		return trace.Errored
	}
	return ""
}

// taskEnded settles a background delegation. The same news usually comes twice.
func (r *claudeReader) taskEnded(agentID, callID, status, result string, at time.Time) {
	outcome := taskOutcome(status)
	d := cmp.Or(r.byCall[callID], r.byAgent[agentID])
	if d == nil || outcome == "" {
		return
	}
	r.link(d, agentID)
	said := cmp.Or(d.Report, d.LastWords).Text
	if outcome != d.Outcome || result != "" && said != clip(strings.TrimSpace(result), r.limits.brief()) {
		r.comeBack(d.Boundary, outcome, result, at)
	}
}

// killAll settles the background agents that were still running when the user stopped them all.
func (r *claudeReader) killAll(at time.Time) {
	for _, d := range r.delegations {
		if d.Background && d.Outcome == trace.NeverReturned && (d.thread == nil || !d.thread.replied) {
			r.settle(d.Boundary, trace.Killed, "", 0)
		}
	}
	r.say(r.main.agent, trace.StepNotice, at, "The background agents were stopped.")
}
