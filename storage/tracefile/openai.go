package tracefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

func isOpenAIAgents(record gjson.Result) bool {
	return slices.ContainsFunc(openAIItems(record), func(item gjson.Result) bool {
		object := item.Get("object").Str
		return object == "trace" || object == "trace.span"
	})
}

// openAIItems gives a record and whatever an exporter has wrapped in it.
func openAIItems(record gjson.Result) []gjson.Result {
	wrapped := pick(record, "data", "spans", "items", "item")
	if wrapped.Type != gjson.JSON {
		return []gjson.Result{record}
	}
	if record.Get("object").Str == "trace" {
		return append(wrapped.Array(), record)
	}
	return wrapped.Array()
}

// readOpenAIAgents reads the traces and spans that the OpenAI Agents SDK exports.
func readOpenAIAgents(l *log) []*builder {
	b := newBuilder()
	var spans []*span
	for record := range l.values(l.name) {
		for _, item := range openAIItems(record) {
			switch object := item.Get("object").Str; object {
			case "trace.span":
				spans = append(spans, openAISpan(item))
			case "trace":
				b.run.Title = cmp.Or(b.run.Title, clip(item.Get("workflow_name").Str, maxNameBytes))
			default:
				l.warn(trace.WarnUnknownType, object)
			}
		}
	}
	(&spanReader{builder: b}).read(l, spans)
	return []*builder{b}
}

func openAISpan(item gjson.Result) *span {
	data := item.Get("span_data")
	s := &span{
		trace: item.Get("trace_id").Str, id: item.Get("id").Str, parent: item.Get("parent_id").Str,
		start: moment(item.Get("started_at").Str), end: moment(item.Get("ended_at").Str),
		name:    data.Get("name").Str,
		failure: strings.TrimSpace(pick(item, "error.message", "error").String() + " " + item.Get("error.data").String()),
	}
	switch data.Get("type").Str {
	case "agent":
		s.role, s.name = spanAgent, cmp.Or(s.name, "agent")
		s.tools = toolNames(data.Get("tools"))
	case "handoff":
		s.role, s.from, s.to = spanHandoff, data.Get("from_agent").Str, data.Get("to_agent").Str
	case "function":
		s.role, s.input, s.output = spanTool, data.Get("input").String(), data.Get("output").String()
	case "generation", "response":
		s.role = spanModel
		s.input, s.output = lastSaid(data.Get("input"), "user"), lastSaid(pick(data, "output", "response.output"), "assistant")
	}
	return s
}
