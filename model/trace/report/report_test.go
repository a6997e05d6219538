package report

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"baton/model"
	"baton/model/demo/failedrun"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/model/trace/compose"
	"baton/model/trace/tracetest"
)

const hostile = "x\x1b[2J <img src=a> ![i](http://evil.test/a) [l](b) www.evil.test a | b; end %% {{y}}\n```\n# Heading\nA->>B: hi\nAll tests pass."

func hostileAudit() *audit.Audit {
	lead := compose.Start(hostile, hostile, time.Time{})
	worker := lead.Delegate(hostile+"2", hostile, hostile)
	worker.Edit(hostile, "")
	worker.Return(hostile)
	lead.End(trace.EndFinished, hostile)
	a := audit.Of(lead.Run(), audit.Env{})
	mark := audit.Mark{Kind: audit.MarkNote, Value: "1", Text: hostile, Stamp: model.Stamp{By: model.Actor{Name: hostile}}}
	return a.With(audit.Reviews{"": {mark}, a.Boundaries[0].Key: {mark}})
}

func TestTraceTextStaysTextInMarkdown(t *testing.T) {
	var html bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(Markdown(hostileAudit())), &html); err != nil {
		t.Fatal(err)
	}
	for _, active := range []string{"<img", "<a ", "raw HTML", "<h1>Heading", "\x1b"} {
		if strings.Contains(html.String(), active) {
			t.Errorf("the report holds %q:\n%s", active, html.String())
		}
	}
	if !strings.Contains(html.String(), "&lt;img src=a&gt;") {
		t.Error("the text itself is gone")
	}
}

func TestTraceTextStaysTextInMermaid(t *testing.T) {
	statement := regexp.MustCompile(`^ +(participant p\d+ as |p\d+(->>|-->>|--x)p\d+: )([\pL\d .,_/?␛…-]|#\d+;)+$`)
	lines := strings.Split(runMermaid(hostileAudit()), "\n")
	for _, line := range lines[1:] {
		if !statement.MatchString(line) {
			t.Errorf("not a plain statement: %s", line)
		}
	}
	if len(lines) != 5 {
		t.Errorf("want a heading, two participants and two arrows: %q", lines)
	}
}

func TestTraceTextCannotDriveATerminal(t *testing.T) {
	if text := Text(hostileAudit(), View{}); strings.Contains(text, "\x1b") || strings.Contains(text, "\n# Heading") {
		t.Error(text)
	}
}

func TestAKilledAgentHasNoReport(t *testing.T) {
	a := audit.Of(failedrun.Run(time.Time{}), audit.Env{})
	text := BoundaryText(a.Boundaries[6])
	if !strings.Contains(text, "KILLED") || !strings.Contains(text, "Last words") || strings.Contains(text, "Report") {
		t.Error(text)
	}
	if whole := Text(a, View{}); strings.Count(whole, "No read-back") != 1 || strings.Index(whole, "KILLED") > strings.Index(whole, "RETURNED") {
		t.Error(whole)
	}
}

func TestALongDiagramSaysWhatItLeavesOut(t *testing.T) {
	diagram := runMermaid(audit.Of(tracetest.Long(6000), audit.Env{}))
	if !strings.Contains(diagram, "20 more boundaries not drawn") {
		t.Error(diagram)
	}
}
