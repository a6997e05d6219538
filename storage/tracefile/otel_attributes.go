package tracefile

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// attributes are a span's keys and values, out of their OTLP wrappers.
type attributes map[string]gjson.Result

func readAttributes(list gjson.Result) attributes {
	all := attributes{}
	list.ForEach(func(key, value gjson.Result) bool {
		if list.IsArray() {
			key, value = value.Get("key"), anyValue(value.Get("value"), 0)
		}
		all[key.Str] = value
		return true
	})
	return all
}

// anyValue turns OTLP's AnyValue into the JSON that it stands for.
func anyValue(wrapper gjson.Result, depth int) gjson.Result {
	if !wrapper.IsObject() || depth == maxNesting {
		return wrapper
	}
	var items []string
	if list := pick(wrapper, "arrayValue", "array_value"); list.Exists() {
		for _, item := range list.Get("values").Array() {
			items = append(items, cmp.Or(anyValue(item, depth+1).Raw, "null"))
		}
		return gjson.Parse("[" + strings.Join(items, ",") + "]")
	}
	if list := pick(wrapper, "kvlistValue", "kvlist_value"); list.Exists() {
		for _, item := range list.Get("values").Array() {
			items = append(items, item.Get("key").Raw+":"+cmp.Or(anyValue(item.Get("value"), depth+1).Raw, "null"))
		}
		return gjson.Parse("{" + strings.Join(items, ",") + "}")
	}
	return wrapper.Get("*")
}

// first gives the first of the attributes that holds something.
func (a attributes) first(keys ...string) gjson.Result {
	for _, key := range keys {
		if a[key].String() != "" {
			return a[key]
		}
	}
	return gjson.Result{}
}

// numbered reads messages flattened into keys such as prefix.0.suffixrole, and gives a role's last.
func (a attributes) numbered(prefix, suffix, role string) string {
	var said string
	for i := 0; ; i++ {
		key := fmt.Sprintf("%s.%d.%s", prefix, i, suffix)
		speaker, text := a[key+"role"].Str, a.first(key+"content", key+"content.0", key+"contents.0.message_content.text").String()
		if speaker == "" && text == "" {
			return said
		}
		if normalRole(speaker) == role || speaker == "" {
			said = cmp.Or(text, said)
		}
	}
}

// absorbEvent takes the content that older conventions put in a span's events.
func (a attributes) absorbEvent(name string, event attributes) {
	switch name {
	case "gen_ai.user.message", "gen_ai.tool.message":
		a[name] = event["content"]
	case "gen_ai.choice":
		a[name] = event["message"]
	default:
		for key, value := range event {
			if !a[key].Exists() {
				a[key] = value
			}
		}
	}
}

func (a attributes) classify(s *span, name string) {
	operation, kind := a["gen_ai.operation.name"].Str, strings.ToUpper(a["openinference.span.kind"].Str)
	target, isHandoff := strings.CutPrefix(name, "handoff to ")
	switch {
	case operation == "agent_handoff" || a["gen_ai.handoff.to_agent"].Str != "":
		s.role, s.from, s.to = spanHandoff, a["gen_ai.handoff.from_agent"].Str, a["gen_ai.handoff.to_agent"].Str
	case kind == "TOOL" && isHandoff:
		s.role, s.to = spanHandoff, target
	case kind == "TOOL" || operation == "execute_tool":
		a.tool(s, name)
	case kind == "AGENT" || operation == "invoke_agent":
		// One with no name is only a wrapper around the workflow.
		if s.name = a.first("gen_ai.agent.name", "agent.name", "graph.node.id").Str; s.name != "" {
			s.role = spanAgent
		} else {
			s.wrapped = true
		}
		a.conversation(s)
	case kind == "CHAIN":
		s.input = lastSaid(a["input.value"], "user")
	case kind == "LLM" || operation == "chat" || operation == "generate_content" || operation == "text_completion" ||
		a.first("gen_ai.completion.0.role", "gcp.vertex.agent.llm_response").Exists():
		s.role = spanModel
		a.conversation(s)
	}
}

func (a attributes) tool(s *span, name string) {
	s.role = spanTool
	s.name = cmp.Or(a.first("gen_ai.tool.name", "tool.name").Str, strings.TrimPrefix(name, "execute_tool "))
	s.callID = a.first("gen_ai.tool.call.id", "tool.id").Str
	s.input = a.first("gen_ai.tool.call.arguments", "gcp.vertex.agent.tool_call_args", "input.value", "tool_arguments", "gen_ai.tool.message").String()
	s.output = a.first("gen_ai.tool.call.result", "gcp.vertex.agent.tool_response", "output.value", "tool_response", "gen_ai.choice").String()
	if s.name == "transfer_to_agent" {
		s.to = gjson.Get(s.input, "agent_name").Str
	} else if a["gen_ai.transfer.mode"].Str == "pass_control" {
		s.to = a.first("gen_ai.transfer.target.name", "gen_ai.transfer.target.id").Str
	}
}

// conversation finds what an agent or a model was asked, what it said, and the tools it had.
func (a attributes) conversation(s *span) {
	s.input = cmp.Or(
		a.numbered("llm.input_messages", "message.", "user"), a.numbered("gen_ai.prompt", "", "user"),
		lastSaid(a.first("gen_ai.input.messages", "gcp.vertex.agent.llm_request", "input.value"), "user"),
		words(embedded(a["gen_ai.user.message"])))
	s.output = cmp.Or(
		a.numbered("llm.output_messages", "message.", "assistant"), a.numbered("gen_ai.completion", "", "assistant"),
		lastSaid(a.first("gen_ai.output.messages", "gcp.vertex.agent.llm_response", "output.value", "final_result"), "assistant"),
		words(embedded(a["gen_ai.choice"])))
	if strings.HasPrefix(s.output, "ResponseFunctionToolCall(") { // a call that was printed, not words
		s.output = ""
	}
	s.tools = toolNames(embedded(a.first("gen_ai.tool.definitions", "gen_ai.agent.tools")))
	for i := 0; ; i++ {
		schema := a["llm.tools."+strconv.Itoa(i)+".tool.json_schema"]
		if !schema.Exists() {
			return
		}
		s.tools = append(s.tools, toolNames(gjson.Parse("["+schema.Raw+"]"))...)
	}
}
