package tracefile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"baton/model/trace"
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
