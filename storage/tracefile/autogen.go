package tracefile

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

func isAutoGen(record gjson.Result) bool {
	return record.Get("agent_states").IsObject() || slices.ContainsFunc(autoGenMessages(record), isAutoGenMessage)
}

func isAutoGenMessage(message gjson.Result) bool {
	kind := message.Get("type").Str
	return message.Get("source").Type == gjson.String && message.Get("content").Exists() &&
		(strings.HasSuffix(kind, "Message") || strings.HasSuffix(kind, "Event") || message.Get("models_usage").Exists())
}

// autoGenMessages finds the shared thread of a task result or a saved state.
// Each agent's own context repeats it, and serves only when there is no other.
func autoGenMessages(record gjson.Result) []gjson.Result {
	if list := pick(record, "messages", "message_thread", "task_result.messages", "llm_context.messages", "llm_messages"); list.IsArray() {
		return list.Array()
	}
	states := record.Get("agent_states")
	if !states.IsObject() {
		return []gjson.Result{record}
	}
	var thread, context []gjson.Result
	states.ForEach(func(_, state gjson.Result) bool {
		thread = state.Get("message_thread").Array()
		if own := pick(state, "agent_state.llm_context.messages", "agent_state.llm_messages", "llm_messages").Array(); len(own) > len(context) {
			context = own
		}
		return len(thread) == 0
	})
	if len(thread) == 0 {
		return context
	}
	return thread
}

// autoGenReader reads an AutoGen AgentChat conversation.
type autoGenReader struct {
	*builder
	swarm   bool // it has handoff messages, so a change of speaker is not a boundary
	speaker string
	spoke   trace.StepID // the speaker's latest step
	// coming is the source of the next message that is no mere event, and next the place after it.
	coming string
	next   int
}

func readAutoGen(l *log) []*builder {
	r := &autoGenReader{builder: newBuilder()}
	var messages []gjson.Result
	var stopReason string
	seen := map[string]bool{} // a streamed run's result repeats its messages
	for record := range l.values(l.name) {
		found := autoGenMessages(record)
		if reason := pick(record, "stop_reason", "task_result.stop_reason"); reason.Exists() {
			stopReason = reason.Str
		}
		if len(found) > 1 && len(found) >= len(messages) && len(messages) > 0 && found[0].Raw == messages[0].Raw {
			messages = nil
			clear(seen)
		}
		for _, message := range found {
			if id := message.Get("id").Str; id == "" || !seen[id] {
				seen[id], messages = true, append(messages, message)
			}
		}
	}
	r.swarm = slices.ContainsFunc(messages, func(message gjson.Result) bool { return autoGenKind(message) == "HandoffMessage" })
	for i, message := range messages {
		if r.next <= i {
			r.awaitSpeaker(messages, i)
		}
		r.message(l, message)
	}
	r.stop(stopReason)
	return []*builder{r.builder}
}

// awaitSpeaker looks ahead, since an agent's events are its turn only if it goes on to speak.
func (r *autoGenReader) awaitSpeaker(messages []gjson.Result, from int) {
	r.coming, r.next = "", len(messages)
	if i := slices.IndexFunc(messages[from:], func(m gjson.Result) bool { return strings.Contains(autoGenKind(m), "Message") }); i >= 0 {
		r.coming, r.next = messages[from+i].Get("source").Str, from+i+1
	}
}

// autoGenKind gives a message's type, which early versions did not write.
func autoGenKind(message gjson.Result) string {
	switch kind := message.Get("type").Str; {
	case kind != "":
		return kind
	case message.Get("target").Exists():
		return "HandoffMessage"
	case message.Get("source").Exists():
		return "TextMessage"
	}
	return ""
}

func (r *autoGenReader) message(l *log, message gjson.Result) {
	kind, _, _ := strings.Cut(autoGenKind(message), "[") // StructuredMessage[Order]
	source, content := message.Get("source").Str, message.Get("content")
	at := moment(message.Get("created_at").Str)
	r.identify(message.Get("id").Str)
	switch {
	case kind == "ModelClientStreamingChunkEvent", kind == "SelectSpeakerEvent", kind == "SelectorEvent",
		kind == "UserInputRequestedEvent", kind == "MemoryQueryEvent", kind == "SystemMessage":
	case !strings.HasSuffix(kind, "Message") && !hasAnyPrefix(kind, "ToolCall", "Thought", "Code"):
		l.warn(trace.WarnUnknownType, kind)
	case kind == "HandoffMessage":
		r.handoff(message, at)
	case content.Get("0.call_id").Exists():
		for _, result := range content.Array() {
			r.result(r.calls[result.Get("call_id").Str], result.Get("content").String(), result.Get("is_error").Bool())
		}
	case source == "user":
		r.say(whoeverAnswers, trace.StepUser, at, words(content))
	case kind != "ToolCallSummaryMessage" || source != r.speaker:
		if r.swarm || source == r.coming {
			r.turn(source, at)
		}
		r.act(r.named(source), kind, message, at)
	}
}

// turn notes who holds the floor.
func (r *autoGenReader) turn(source string, at time.Time) {
	if r.speaker != "" && source != r.speaker && !r.swarm {
		giver := r.named(r.speaker)
		if r.spoke == 0 {
			r.spoke = r.say(giver, trace.StepNotice, at, "Said nothing.")
		}
		r.boundary(trace.Transfer, "", giver, r.named(source), r.spoke).Brief.WithHistory = true
		r.spoke = 0
	}
	r.speaker = source
}

func (r *autoGenReader) act(agent trace.AgentID, kind string, message gjson.Result, at time.Time) {
	content, before := message.Get("content"), r.last()
	r.say(agent, trace.StepThinking, at, message.Get("thought").Str)
	switch {
	case content.Get("0.arguments").Exists():
		for _, call := range content.Array() {
			r.call(agent, at, call.Get("id").Str, call.Get("name").Str, call.Get("arguments"))
		}
	case kind == "ThoughtEvent":
		r.say(agent, trace.StepThinking, at, words(content))
	case kind == "CodeExecutionEvent":
		r.say(agent, trace.StepNotice, at, "Exit code: "+message.Get("result.exit_code").String()+"\n"+message.Get("result.output").Str)
	default:
		r.say(agent, trace.StepMessage, at, words(content))
	}
	if r.last() > before {
		r.spoke = r.last()
	}
}

func (r *autoGenReader) handoff(message gjson.Result, at time.Time) {
	source, target, text := message.Get("source").Str, message.Get("target").Str, message.Get("content").Str
	kind, brief := trace.StepMessage, text
	if source == "user" {
		kind = trace.StepUser
	} else if text == "" || strings.Contains(text, "adopting the role of") {
		kind, brief = trace.StepNotice, ""
	}
	if call := r.callAt(r.last()); call != nil && strings.HasPrefix(call.Tool, "transfer_to_") {
		call.Action = trace.ActionHandoff
	}
	step := r.say(r.named(source), kind, at, cmp.Or(strings.TrimSpace(text), "Handed off to "+target+"."))
	boundary := r.boundary(trace.Transfer, "", r.named(source), r.named(target), step)
	r.brief(boundary, brief, step)
	boundary.Brief.WithHistory = true
	r.speaker = target
}

// stop records why the team stopped, where that was not of its own accord.
func (r *autoGenReader) stop(reason string) {
	if r.last() == 0 {
		return
	}
	step := r.say(r.run.Step(r.last()).Agent, trace.StepNotice, time.Time{}, reason)
	quote := trace.Quote{Text: clip(reason, r.limits.output()), Step: step}
	switch {
	case r.swarm && r.speaker == "user":
		r.run.Ending = trace.Ending{State: trace.EndWaiting, Quote: quote}
	case hasAnyPrefix(reason, "Maximum number", "Max rounds", "Timeout", "Token usage"):
		r.run.Ending = trace.Ending{State: trace.EndUnfinished, Quote: quote}
	case strings.HasPrefix(reason, "External"):
		r.run.Ending = trace.Ending{State: trace.EndInterrupted, Quote: quote}
	}
}
