package mcpserver

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"baton/cmd/internal/project"
	"baton/model"
	"baton/storage/storetest"
)

type client struct {
	*mcp.ClientSession
	t *testing.T
}

func connect(t *testing.T) client {
	t.Setenv("HOME", t.TempDir())
	server, err := newServer(Options{Project: project.Options{Dir: t.TempDir(), Store: storetest.SQLite(t)}})
	if err != nil {
		t.Fatal(err)
	}
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), serverEnd, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), clientEnd, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return client{session, t}
}

// call checks the reply's error code, which is empty for a success, and that its text holds the words.
func (c client) call(name, arguments string, code model.Code, words ...string) reply {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil {
		c.t.Fatal(err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	var r reply
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		c.t.Fatal(err)
	}
	missing := slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	if result.IsError != (code != "") || code != "" && (r.Error.Code != code || r.Next == "") || missing {
		c.t.Fatalf("%s gives %.2000s\nwant the code %q and %q", name, text, code, words)
	}
	return r
}

func (c client) holdWork(extraFields string) {
	c.call("offer", `{"as": "planner", "to": "executor", "packet": {"kind": "continuation", "current_state": "parsed",
		"next_action": "Add the retry test"`+extraFields+`}}`, "")
	c.call("accept", `{"as": "executor", "id": "H-1", "revision": 1, "next_action": "I will add a test of the retry"}`, "", `"state":"accepted"`)
}

func TestNoToolIsASupervisors(t *testing.T) {
	c := connect(t)
	var names []string
	for tool, err := range c.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, tool.Name)
	}
	if got, want := strings.Join(names, " "), "accept brief check effect escalate inbox memory offer record repair resume submit"; got != want {
		t.Errorf("the tools are %s", got)
	}
}

func TestARefusedPacketIsMendedByItsMissingFields(t *testing.T) {
	c := connect(t)
	packet := `{"as": "planner", "to": "executor", "packet": {"kind": "continuation", "current_state": "parsed"}}`
	c.call("offer", packet, model.CodeLint, `"field":"next_action"`, "kept as the draft H-1")
	c.call("offer", packet, model.CodeLint, "kept as the draft H-1")
	c.call("offer", `{"as": "planner", "id": "H-1", "packet": {"next_action": "Add the retry test"}}`, "", `"state":"offered"`)
	c.call("repair", `{"as": "executor", "id": "H-1", "why": "which retry?", "fields": ["next_action"]}`, "")
	c.call("inbox", `{"as": "planner"}`, "", "Mend what repair.why names")
	c.call("offer", `{"as": "planner", "id": "H-1", "markdown": "## Next action\nAdd the webhook retry test"}`, "", `"revision":3`, `"state":"offered"`)
	c.call("brief", `{"as": "executor", "id": "H-1"}`, "", "parsed", "webhook retry test", "accept with revision 3")
}

func TestARetriedOfferMakesOneHandoff(t *testing.T) {
	c := connect(t)
	packet := `{"as": "planner", "to": "anyone", "packet": "{\"current_state\": \"parsed\", \"next_action\": \"Add the retry test\"}"}`
	c.call("offer", packet, "", `"id":"H-1"`)
	c.call("offer", packet, "", `"id":"H-1"`, `"repeated":true`)
	c.call("inbox", `{"as": "somebody"}`, "", "Call brief")
}

func TestArgumentsThatAreNotUsedMayBeNullOrEmpty(t *testing.T) {
	c := connect(t)
	for _, unused := range []string{`"packet": null, "id": null, "draft": null`, `"packet": { }, "id": ""`, `"packet": ""`} {
		c.call("offer", `{"as": "planner", "to": "executor", "markdown": "State: parsed\nNext action: Add the retry test", `+unused+`}`, "", `"id":"H-1"`)
	}
}

func TestADraftIsOfferedOnlyByWhoMay(t *testing.T) {
	c := connect(t)
	c.holdWork("")
	c.call("resume", `{"as": "fresh", "task": "H-1", "to": "fresh"}`, "", "only executor or a supervisor can offer")
	c.call("inbox", `{"as": "executor", "id": "H-2"}`, "", "Call offer with this id")
}

func TestBadArgumentsSayWhatToSend(t *testing.T) {
	c := connect(t)
	c.call("inbox", `{}`, model.CodeUsage, "name yourself")
	c.call("brief", `{"as": "a"}`, model.CodeUsage, "give its id")
	c.call("brief", `{"as": "a", "id": 12}`, model.CodeUsage, "H-12")
	c.call("brief", `{"as": "a", "id": "H-9"}`, model.CodeNotFound, "inbox lists handoffs")
	c.call("accept", `{"as": "a", "id": "H-1", "risks": "none"}`, model.CodeUsage, "risks must be an array")
	c.call("submit", `{"as": "a", "id": "H-1", "checks": ["go test"]}`, model.CodeUsage, "each item of checks must be an object")
	c.call("record", `{"as": "a", "choice": "retry", "why": "it is cheap"}`, model.CodeUsage, "give its id")
	c.call("escalate", `{"as": "a", "id": "H-1", "reason": "stuck"}`, model.CodeUsage, "this tool takes as, run, worktree, id, why, to")
	c.call("inbox", fmt.Sprintf(`{"as": "a", "worktree": %q}`, t.TempDir()), model.CodeUsage, "is no worktree")
}

func TestALongBriefSaysWhatItLeftOut(t *testing.T) {
	c := connect(t)
	c.holdWork(`, "evidence": ["` + strings.Repeat("a long line of the log. ", 1000) + `the very end"]`)
	r := c.call("brief", `{"as": "executor", "id": "H-1"}`, "", "Add the retry test", "call brief again")
	if len(r.Brief) > usualBriefBytes || !slices.Contains(r.LeftOut, "evidence") {
		t.Fatalf("%d bytes, leaving out %v", len(r.Brief), r.LeftOut)
	}
	c.call("brief", `{"as": "executor", "id": "H-1", "sections": ["evidence"], "max_bytes": 40000}`, "", "the very end")
}

func TestEffectsMemoryAndResults(t *testing.T) {
	c := connect(t)
	c.holdWork(`, "memory": {"may_write": true, "must_cite": true}, "expected_output_schema": {"type": "object", "required": ["order"]}`)
	const on = `{"as": "executor", "id": "H-1", `
	c.call("effect", on+`"action": "begin", "key": "refund-42"}`, "", "Act now")
	c.call("effect", on+`"action": "begin", "key": "refund-42"}`, model.CodeConflict, "Do not act")
	c.call("effect", on+`"action": "end", "key": "refund-42"}`, "")
	c.call("memory", on+`"action": "write", "key": "window", "value": "72 hours"}`, model.CodeForbidden)
	c.call("memory", on+`"action": "write", "key": "window", "value": "72 hours", "source": "docs/provider.md"}`, "", "advisory")
	c.call("memory", on+`"action": "promote", "key": "window"}`, model.CodeForbidden)
	c.call("record", on+`"step": "refund the order", "status": "verified"}`, "")
	c.call("resume", `{"as": "fresh", "task": "H-1"}`, "", "refund-42", "72 hours", "refund the order")
	c.call("submit", on+`"status": "success", "summary": "all fine"}`, model.CodeResult, "Call submit again")
	c.call("submit", on+`"status": "success", "output": {"order": 9007199254740993}}`, "")
	c.call("inbox", `{"as": "planner", "id": "H-1"}`, "", "9007199254740993", "Review the result")
}
