package tracefile

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

func isLangGraph(record gjson.Result) bool {
	return slices.ContainsFunc(messageLists(record, 0), func(list gjson.Result) bool {
		return slices.ContainsFunc(list.Array(), isChatMessage)
	})
}

// messageLists finds the messages in a state, a streamed update or a checkpoint.
func messageLists(value gjson.Result, depth int) []gjson.Result {
	const deepest = 4
	if depth == 0 && isChatMessage(value) {
		return []gjson.Result{value}
	}
	var lists []gjson.Result
	value.ForEach(func(key, child gjson.Result) bool {
		if key.Str == "messages" {
			lists = append(lists, child)
		} else if child.Type == gjson.JSON && depth < deepest {
			lists = append(lists, messageLists(child, depth+1)...)
		}
		return true
	})
	return lists
}

// langGraphReader reads a list of LangChain or OpenAI chat messages.
type langGraphReader struct {
	*builder
	holder    string                     // the latest transfer's target
	transfers map[string]*trace.Boundary // by call id
	current   *trace.Boundary
	worked    bool // the holder's own tool calls appear
}

func readLangGraph(l *log) []*builder {
	r := &langGraphReader{builder: newBuilder(), transfers: map[string]*trace.Boundary{}}
	seen := map[string]bool{} // streamed updates repeat the history
	for record := range l.values(l.name) {
		lists := messageLists(record, 0)
		if len(lists) == 0 && pick(record, "type", "role").Exists() {
			l.warn(trace.WarnUnknownType, pick(record, "type", "role").String())
		}
		for _, list := range lists {
			var identities []string
			for _, message := range list.Array() {
				message = flatMessage(message)
				id, content := message.Get("id").Str, message.Raw
				if roleOf(message) == "user" { // a checkpoint also holds the input as it was given, with no id
					content = message.Get("content").Raw
				}
				if seen[cmp.Or(id, content)] {
					continue
				}
				r.message(l, message)
				if id != "" || list.IsArray() {
					identities = append(identities, cmp.Or(id, content), content)
				}
			}
			for _, identity := range identities {
				seen[identity] = true
			}
		}
	}
	return []*builder{r.builder}
}

func (r *langGraphReader) message(l *log, message gjson.Result) {
	var untimed time.Time
	content, name := message.Get("content"), message.Get("name").Str
	r.identify(message.Get("id").Str)
	switch roleOf(message) {
	case "user":
		if name != "" && r.last() > 0 && normalRole(name) != "user" { // a worker's reply, dressed as a human's
			r.say(r.named(name), trace.StepMessage, untimed, words(content))
		} else {
			r.say(whoeverAnswers, trace.StepUser, untimed, words(content))
		}
		for _, block := range content.Array() {
			r.toolMessage(block.Get("tool_use_id").Str, block)
		}
	case "assistant":
		agent := r.named(cmp.Or(name, r.holder))
		if !isHandBack(message) {
			r.say(agent, trace.StepMessage, untimed, words(content))
		}
		r.toolCalls(agent, name, message)
	case "tool":
		r.toolMessage(message.Get("tool_call_id").Str, message)
	case "":
		l.warn(trace.WarnUnknownType, pick(message, "type", "role").String())
	}
}

// isHandBack knows the message that the supervisor library writes for a worker that has finished.
func isHandBack(message gjson.Result) bool {
	return message.Get("response_metadata.__is_handoff_back").Bool() || strings.HasPrefix(message.Get("content").Str, "Transferring back to ")
}

func (r *langGraphReader) toolCalls(agent trace.AgentID, speaker string, message gjson.Result) {
	calls := message.Get("tool_calls").Array()
	if len(calls) == 0 { // these repeat tool_calls where that is filled in
		calls = append(message.Get("additional_kwargs.tool_calls").Array(), message.Get(`content.#(type=="tool_use")#`).Array()...)
	}
	for _, call := range calls {
		id, tool := call.Get("id").Str, pick(call, "name", "function.name").Str
		arguments := pick(call, "args", "function.arguments", "input")
		step := r.call(agent, time.Time{}, id, tool, arguments)
		if target, ok := transferTarget(tool, arguments); ok && step != 0 {
			r.transfer(id, step, target, briefIn(arguments)).From = clip(speaker, maxNameBytes)
		} else if step != 0 {
			r.worked = true
		}
	}
}

// transferTarget reads the receiver from the name that frameworks give a handoff tool.
func transferTarget(tool string, arguments gjson.Result) (string, bool) {
	if tool == "transfer_to_agent" {
		return cmp.Or(embedded(arguments).Get("agent_name").Str, "agent"), true
	}
	if target, found := strings.CutPrefix(tool, "transfer_back_to_"); found {
		return target, true
	}
	return strings.CutPrefix(tool, "transfer_to_")
}

func (r *langGraphReader) transfer(id string, step trace.StepID, target, brief string) *trace.Boundary {
	// By default a supervisor keeps only a worker's last message.
	if r.current != nil && !r.worked && strings.HasPrefix(r.callAt(step).Tool, "transfer_back_to_") {
		r.current.StepsRecorded = false
	}
	boundary := r.boundary(trace.Transfer, id, r.run.Step(step).Agent, r.named(target), step)
	boundary.To = clip(target, maxNameBytes)
	r.brief(boundary, brief, step)
	boundary.Brief.WithHistory = true
	r.transfers[boundary.Key], r.current, r.holder, r.worked = boundary, boundary, boundary.To, false
	return boundary
}

func (r *langGraphReader) toolMessage(id string, message gjson.Result) {
	step, failed := r.calls[id], message.Get("status").Str == "error" || message.Get("is_error").Bool()
	call := r.result(step, outputText(message.Get("content")), failed)
	if call == nil {
		return
	}
	boundary := r.transfers[id]
	target := message.Get("response_metadata.__handoff_destination").Str
	switch {
	case boundary == nil && target != "": // a handoff tool with a name of its own
		call.Action = trace.ActionHandoff
	case boundary == nil:
	case failed:
		r.settle(boundary, trace.Errored, call.Output, step)
		r.holder = r.run.Name(boundary.Giver)
	case target != "":
		boundary.To, boundary.Receiver, r.holder = clip(target, maxNameBytes), r.named(target), target
	}
}
