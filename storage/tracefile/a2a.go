package tracefile

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

func isA2A(record gjson.Result) bool {
	event := a2aEvent(record)
	return pick(event, "id", "taskId", "task_id").Exists() && (a2aState(event) != "" || event.Get("artifact.parts").Exists()) ||
		record.Get("jsonrpc").Exists() && record.Get("params.message.parts").Exists() ||
		pick(event, "messageId", "message_id").Exists() && event.Get("parts").Exists() || a2aState(event.Get("tasks.0")) != ""
}

// a2aEvent takes a task, an update or a message out of its envelopes.
func a2aEvent(record gjson.Result) gjson.Result {
	for _, wrappers := range [][]string{{"result"}, {"task", "statusUpdate", "artifactUpdate", "status_update", "artifact_update", "message", "msg"}} {
		if inner := pick(record, wrappers...); inner.IsObject() && !record.Get("status").Exists() {
			record = inner
		}
	}
	return record
}

// a2aState spells the states of every version alike, as in "inputrequired".
func a2aState(event gjson.Result) string {
	return strings.TrimPrefix(nameKey(event.Get("status.state").Str), "taskstate")
}

// a2aReader reads A2A tasks, with the requests that made them where those were kept.
type a2aReader struct {
	*builder
	client   trace.AgentID
	tasks    map[string]*a2aTask
	latest   *a2aTask
	requests map[string]gjson.Result // the messages of unanswered requests, by JSON-RPC id
	messages map[string]bool
}

type a2aTask struct {
	*trace.Boundary
	state     string
	said      trace.Quote
	artifacts map[string]trace.StepID
	delivered []trace.StepID
}

func readA2A(l *log) []*builder {
	r := &a2aReader{
		builder: newBuilder(trace.AspectToolCalls), tasks: map[string]*a2aTask{},
		requests: map[string]gjson.Result{}, messages: map[string]bool{},
	}
	r.client = r.named("client")
	var unanswered string
	for record := range l.values(l.name) {
		id := record.Get("id").Raw
		switch {
		case record.Get("method").Exists():
			r.requests[id], unanswered = record.Get("params.message"), id
		case record.Get("error").IsObject():
			r.loose(r.answered(id))
			r.say(r.client, trace.StepError, time.Time{}, record.Get("error.message").Str)
		case a2aEvent(record).Get("tasks").IsArray():
			for _, task := range a2aEvent(record).Get("tasks").Array() {
				r.event(l, task, gjson.Result{})
			}
		case isA2AUser(a2aEvent(record)) && !a2aEvent(record).Get("taskId").Exists():
			r.requests[""], unanswered = a2aEvent(record), ""
		default:
			if !record.Get("jsonrpc").Exists() {
				id = unanswered
			}
			r.event(l, a2aEvent(record), r.answered(id))
		}
	}
	r.loose(r.answered(unanswered))
	r.finishTasks()
	return []*builder{r.builder}
}

func (r *a2aReader) answered(id string) gjson.Result {
	defer delete(r.requests, id)
	return r.requests[id]
}

// loose adds a message that belongs to no task.
func (r *a2aReader) loose(message gjson.Result) {
	if isA2AUser(message) {
		r.say(r.client, trace.StepUser, time.Time{}, a2aText(message))
	} else if message.Exists() {
		r.say(r.named("agent"), trace.StepMessage, time.Time{}, a2aText(message))
	}
}

func isA2AUser(message gjson.Result) bool {
	return strings.HasSuffix(strings.ToLower(message.Get("role").Str), "user")
}

func (r *a2aReader) event(l *log, event, request gjson.Result) {
	id := pick(event, "taskId", "task_id", "id").String()
	switch isMessage := event.Get("role").Exists(); {
	case isMessage && id == "":
		r.loose(request)
		r.loose(event)
		return
	case id == "" || !isMessage && a2aState(event) == "" && !event.Get("artifact").Exists():
		l.warn(trace.WarnUnknownType, event.Get("kind").Str)
		return
	}
	task := r.task(id)
	for _, message := range append(append([]gjson.Result{request}, event.Get("history").Array()...), event) {
		r.message(task, message, time.Time{})
	}
	for _, artifact := range pick(event, "artifacts", "artifact").Array() {
		r.artifact(task, artifact, event.Get("append").Bool() || artifact.Get("append").Bool())
	}
	if state := a2aState(event); state != "" {
		at := moment(event.Get("status.timestamp").Str)
		r.message(task, event.Get("status.message"), at)
		r.changeState(task, state, event.Get("status.state").Str, at)
	}
}

func (r *a2aReader) task(id string) *a2aTask {
	if r.tasks[id] == nil {
		r.identify(id)
		start := r.say(r.client, trace.StepNotice, time.Time{}, "Task "+id)
		r.tasks[id] = &a2aTask{Boundary: r.boundary(trace.Delegation, id, r.client, r.helper("task "+id, "agent"), start), artifacts: map[string]trace.StepID{}}
	}
	r.latest = r.tasks[id]
	return r.latest
}

func (r *a2aReader) message(task *a2aTask, message gjson.Result, at time.Time) {
	text := a2aText(message)
	identity := task.Key + "\x00" + cmp.Or(pick(message, "messageId", "message_id").Str, text)
	if !message.Get("role").Exists() || r.messages[identity] {
		return
	}
	r.messages[identity] = true
	if !isA2AUser(message) {
		if step := r.say(task.Receiver, trace.StepMessage, at, text); step != 0 {
			task.said = trace.Quote{Text: r.run.Step(step).Text, Step: step}
		}
	} else if step := r.say(r.client, trace.StepUser, at, text); task.Brief.Status == trace.BriefNotRecorded {
		r.brief(task.Boundary, text, step)
	}
}

// a2aText gives the parts of a message or an artifact as text, naming any file.
func a2aText(holder gjson.Result) string {
	var parts []string
	for _, part := range pick(holder, "parts", "content").Array() {
		if text := pick(part, "text", "data"); text.Exists() {
			parts = append(parts, text.String())
		} else if pick(part, "file", "raw", "url").Exists() {
			parts = append(parts, "[file "+pick(part, "filename", "file.name", "url", "file.uri", "mediaType", "file.mimeType").Str+"]")
		}
	}
	return strings.Join(parts, "\n")
}

func (r *a2aReader) artifact(task *a2aTask, artifact gjson.Result, extends bool) {
	id, text := pick(artifact, "artifactId", "artifact_id", "index", "name").String(), a2aText(artifact)
	switch step := r.run.Step(task.artifacts[id]); {
	case step != nil && extends:
		step.Text = clip(step.Text+text, r.limits.text(step.Kind))
	case step != nil:
		step.Text = clip(text, r.limits.text(step.Kind))
	case strings.TrimSpace(text) != "":
		task.artifacts[id] = r.add(trace.Step{Kind: trace.StepMessage, Agent: task.Receiver, Text: r.keep(text, r.limits.text(trace.StepMessage))})
		task.delivered = append(task.delivered, r.last())
	}
}

func (r *a2aReader) changeState(task *a2aTask, state, spelled string, at time.Time) {
	if state == task.state {
		return
	}
	task.state, task.End = state, r.say(task.Receiver, trace.StepNotice, at, "State: "+spelled)
	var answer trace.Answer
	switch state {
	case "working":
		answer = trace.AnswerAccepted
	case "inputrequired", "authrequired":
		answer = trace.AnswerAsked
	case "rejected":
		answer = trace.AnswerRejected
	}
	if answer != "" && task.Answer != answer {
		task.Answer, task.AnswerStep = answer, task.End
	}
}

func (r *a2aReader) finishTasks() {
	for _, task := range r.tasks {
		outcome, state := a2aOutcome(task.state)
		if outcome == trace.Returned && len(task.delivered) > 0 {
			var texts []string
			for _, step := range task.delivered {
				texts = append(texts, r.run.Step(step).Text)
			}
			task.said = trace.Quote{Text: strings.Join(texts, "\n"), Step: task.delivered[0]}
		}
		end := task.End
		if r.settle(task.Boundary, outcome, task.said.Text, task.said.Step); outcome != trace.NeverReturned {
			task.End = end
		} else {
			task.End = 0
		}
		if last := r.run.Step(r.last()); task == r.latest && last.Kind != trace.StepError {
			r.run.Ending = trace.Ending{State: state, Quote: cmp.Or(task.Report, task.LastWords)}
		}
	}
}

func a2aOutcome(state string) (trace.Outcome, trace.EndState) {
	switch state {
	case "completed":
		return trace.Returned, trace.EndFinished
	case "failed", "rejected":
		return trace.Errored, trace.EndErrored
	case "canceled", "cancelled":
		return trace.Killed, trace.EndInterrupted
	case "inputrequired", "authrequired":
		return trace.NeverReturned, trace.EndWaiting
	case "submitted", "working":
		return trace.NeverReturned, trace.EndUnfinished
	}
	return trace.OutcomeUnknown, trace.EndUnknown
}
