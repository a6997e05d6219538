package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"baton/model"
	"baton/model/conduct"
	"baton/model/shell"
	"baton/model/toolrule"
)

// The limits on a payload. The shell parser recurses, and a stack overflow would exit 2, which blocks.
const (
	maxPayloadBytes = 32 << 20
	maxCommandBytes = 256 << 10
	maxBrackets     = 20_000
)

// payload is what Claude Code and Codex send. A tool's input and response have no fixed shape.
type payload struct {
	Event     string `json:"hook_event_name"`
	Session   string `json:"session_id"`
	Subagent  string `json:"agent_id"`
	AgentType string `json:"agent_type"`
	Dir       string `json:"cwd"`

	Tool     string          `json:"tool_name"`
	CallID   string          `json:"tool_use_id"`
	Input    json.RawMessage `json:"tool_input"`
	Response json.RawMessage `json:"tool_response"`
	Error    json.RawMessage `json:"error"`

	LastMessage    string `json:"last_assistant_message"`
	StopHookActive bool   `json:"stop_hook_active"`
}

func readPayload(in io.Reader) (p payload, err error) {
	data, err := io.ReadAll(io.LimitReader(in, maxPayloadBytes+1))
	if len(data) > maxPayloadBytes {
		_, _ = io.Copy(io.Discard, in) // spares the agent a broken pipe
		return p, model.Errorf(model.CodeInvalid, "the payload is larger than %d MB", maxPayloadBytes>>20)
	}
	if err = cmp.Or(err, json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &p)); err != nil {
		return p, model.Errorf(model.CodeInvalid, "the payload is not a hook's JSON object: %w", err)
	}
	if p.Session == "" || p.Event == "" {
		return p, model.Errorf(model.CodeInvalid, "the payload lacks session_id or hook_event_name")
	}
	if toolrule.IsShell(p.Tool) && tooLargeToParse(p.command()) {
		return p, model.Errorf(model.CodeInvalid, "the command has more than %d KB or %d brackets", maxCommandBytes>>10, maxBrackets)
	}
	return p, cmp.Or(model.CheckName("session's id", p.Session), model.CheckName("agent's id", p.Subagent))
}

func tooLargeToParse(line string) bool {
	return len(line) > maxCommandBytes || strings.Count(line, "(")+strings.Count(line, "{")+strings.Count(line, "[") > maxBrackets
}

func (p payload) agent() model.Agent { return model.Agent{Session: p.Session, Subagent: p.Subagent} }

// input gives the first of these arguments that the tool was given as text.
func (p payload) input(names ...string) string { return firstText(gjson.ParseBytes(p.Input), names...) }

func firstText(object gjson.Result, names ...string) string {
	for _, name := range names {
		if text := object.Get(name).Str; text != "" {
			return text
		}
	}
	return ""
}

// command is a shell line or a patch. Codex may send a command as its arguments.
func (p payload) command() string {
	command := gjson.GetBytes(p.Input, "command")
	if !command.IsArray() {
		return p.input("command", "cmd")
	}
	var args []string
	for _, arg := range command.Array() {
		args = append(args, arg.String())
	}
	if !toolrule.IsShell(p.Tool) {
		return strings.Join(args, "\n")
	}
	return shell.Join(args)
}

func (p payload) call() conduct.Call {
	id, _ := model.ParseID(p.input("id")) // most tools have no such argument
	return conduct.Call{
		Tool: p.Tool, Command: p.command(),
		Path:   p.input("file_path", "notebook_path", "path"),
		Target: p.input("url", "subagent_type", "agent_type", "skill"),
		Claim:  conduct.Claim{Handoff: id, Owner: model.Owner{Name: strings.TrimSpace(p.input("as")), Run: p.input("run")}},
	}
}

// reply is all that a finished call gave back: its JSON as sent, and the text inside that.
func (p payload) reply() string {
	return string(p.Response) + "\n" + textIn(gjson.ParseBytes(p.Response)) + "\n" + textIn(gjson.ParseBytes(p.Error))
}

// textIn finds the text in a string, a shell's output or a list of content blocks.
func textIn(value gjson.Result) string {
	var parts []string
	for _, path := range []string{"@this", "stdout", "stderr", "output", "message", "content", "#.text", "content.#.text"} {
		for _, part := range value.Get(path).Array() {
			if part.Str != "" {
				parts = append(parts, part.Str)
			}
		}
	}
	return strings.Join(parts, "\n")
}

// delegation is what a call that starts a subagent shows, before it is made or after.
func (p payload) delegation() model.Delegation {
	response := gjson.ParseBytes(p.Response)
	if response.Type == gjson.String && gjson.Parse(response.Str).IsObject() {
		response = gjson.Parse(response.Str)
	}
	seen := model.Delegation{
		Call: p.CallID, Subagent: firstText(response, "agentId", "agent_id"), Receiver: p.input("subagent_type", "agent_type"),
		Title: p.input("description", "task_name"), Brief: p.input("prompt", "message"),
	}
	switch status := response.Get("status").Str; {
	case p.Event == postToolUseFailure:
		seen.Outcome, seen.Report = model.DelegationErrored, textIn(gjson.ParseBytes(p.Error))
	case status == "failed", status == "error":
		seen.Outcome, seen.Report = model.DelegationErrored, cmp.Or(response.Get("error").Str, textIn(response))
	case status == "completed":
		seen.Outcome, seen.Report = model.DelegationReturned, textIn(response)
	}
	return seen
}

// ending is what a subagent shows of itself as it hands back its report.
func (p payload) ending(report string) model.Delegation {
	return model.Delegation{Subagent: p.Subagent, Outcome: model.DelegationReturned, Report: report, HandedBack: p.Tool == conduct.HandbackTool}
}
