package tracefile

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

func isOTel(record gjson.Result) bool {
	return pick(record, "resourceSpans", "resource_spans", "batches", "scopeSpans", "trace.resourceSpans", "result.resourceSpans").IsArray() ||
		isOTelSpan(record) || isOTelSpan(pick(record, "spans.0", "data.0.spans.0"))
}

func isOTelSpan(value gjson.Result) bool {
	return pick(value, "spanId", "span_id", "spanID", "context.span_id").Exists() && pick(value, "name", "operationName", "startTimeUnixNano", "start_time").Exists()
}

// readOTel reads OpenTelemetry spans with GenAI or OpenInference attributes:
// OTLP, and also the flat lists of the Python SDK and Jaeger's exports.
func readOTel(l *log) []*builder {
	var spans []*span
	var gather func(value gjson.Result, depth int)
	gather = func(value gjson.Result, depth int) {
		value.ForEach(func(key, child gjson.Result) bool {
			switch {
			case child.Type != gjson.JSON || depth == maxNesting || key.Str == "resource" || key.Str == "scope":
			case child.IsObject() && isOTelSpan(child):
				spans = append(spans, otelSpan(child))
			default:
				gather(child, depth+1)
			}
			return true
		})
	}
	for record := range l.values(l.name) {
		if isOTelSpan(record) {
			spans = append(spans, otelSpan(record))
		} else {
			gather(record, 0)
		}
	}
	b := newBuilder()
	(&spanReader{builder: b, loose: true}).read(l, spans)
	return []*builder{b}
}

func otelSpan(item gjson.Result) *span {
	a := readAttributes(pick(item, "attributes", "tags"))
	s := &span{
		trace:  pick(item, "traceId", "trace_id", "traceID", "context.trace_id").String(),
		id:     pick(item, "spanId", "span_id", "spanID", "context.span_id").String(),
		parent: pick(item, "parentSpanId", "parent_span_id", "parent_id", "references.0.spanID").String(),
		start:  spanTime(pick(item, "startTimeUnixNano", "start_time_unix_nano", "start_time", "startTime")),
		end:    spanTime(pick(item, "endTimeUnixNano", "end_time_unix_nano", "end_time", "endTime")),
	}
	if microseconds := item.Get("duration"); s.end.IsZero() && microseconds.Exists() {
		s.end = s.start.Add(time.Duration(microseconds.Int()) * time.Microsecond)
	}
	for _, event := range pick(item, "events", "span_events").Array() {
		a.absorbEvent(pick(event, "name", "event_name").Str, readAttributes(event.Get("attributes")))
	}
	status := cmp.Or(pick(item, "status.code", "status.status_code", "status_code").String(), a["otel.status_code"].Str)
	if status == "2" || strings.HasSuffix(strings.ToUpper(status), "ERROR") {
		s.failure = cmp.Or(pick(item, "status.message", "status.description").Str, a.first("exception.message", "error.type").Str, "failed")
	}
	a.classify(s, pick(item, "name", "operationName").Str)
	return s
}

// spanTime reads a time written as ISO 8601, or as nanoseconds or microseconds since 1970.
func spanTime(value gjson.Result) time.Time {
	const nanosecondsFrom, microsecondsFrom = 1e17, 1e14 // both fall in 1973
	switch count := value.Int(); {
	case count <= 0:
		return moment(value.Str)
	case count >= microsecondsFrom && count < nanosecondsFrom:
		return time.UnixMicro(count).UTC()
	default:
		return time.Unix(0, count).UTC()
	}
}
