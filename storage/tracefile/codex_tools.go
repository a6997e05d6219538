package tracefile

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/plain"
	"baton/model/trace"
)

func (r *codexReader) toolCall(t *codexThread, item gjson.Result, tool string, arguments gjson.Result, at time.Time) trace.StepID {
	id := pick(item, "call_id", "id").Str
	step := r.call(t.agent, at, id, tool, arguments)
	if step == 0 {
		return 0
	}
	clear(t.lastText)
	switch arguments = embedded(arguments); tool {
	case "spawn_agent":
		r.attemptSpawn(t, id, arguments, step)
	case "wait":
		if !arguments.Get("cell_id").Exists() { // otherwise it waits for a script
			r.callAt(step).Action = trace.ActionHandoff
		}
	case "write_stdin":
		r.polls[step] = strings.Clone(arguments.Get("session_id").String())
	case "close_agent", "interrupt_agent":
		r.closing[step] = strings.Clone(pick(arguments, "target", "id").Str)
	case "exec":
		if arguments.Type == gjson.String {
			t.script = step
			r.readScript(r.callAt(step), arguments.Str)
		}
	}
	return step
}

var scriptCommand = plain.Pattern(`\b(?:cmd|command)["']?\s*:\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`)")

// readScript digs the commands and patches out of JavaScript given to the exec tool.
func (r *codexReader) readScript(call *trace.Call, script string) {
	var commands []string
	if strings.Contains(script, "exec_command") || strings.Contains(script, "shell") {
		for _, match := range scriptCommand().FindAllStringSubmatch(script, -1) {
			commands = append(commands, unquoteScript(match[1]))
		}
	}
	call.Command, call.Paths = r.keep(strings.Join(commands, "\n"), r.limits.command()), patchedFiles(script)
	call.Input = r.keep(script, r.limits.input())
	switch {
	case call.Paths != nil:
		call.Action = trace.ActionWrite
	case commands == nil:
		call.Action = trace.ActionOther
	}
}

func unquoteScript(literal string) string {
	if literal[0] == '"' {
		return gjson.Parse(literal).Str
	}
	return strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\n`, "\n").Replace(literal[1 : len(literal)-1])
}

func (r *codexReader) toolOutput(t *codexThread, item gjson.Result, at time.Time) {
	id := item.Get("call_id").Str
	step := r.calls[id]
	call := r.callAt(step)
	if call == nil {
		return
	}
	output := outputText(pick(item, "output.content", "output", "tools"))
	fields := jsonText(output)
	exit, failed := call.Exit, call.Status == trace.CallFailed // an event may have come first
	r.result(step, cmp.Or(fields.Get("output").Str, output), failed || isCodexFailure(output))
	code, exited := exitStatus(output)
	switch {
	case isCodexRefusal(output):
		call.Status, call.Exit = trace.CallDenied, nil
	case exit != nil:
		setExit(call, *exit)
	case exited && call.Action != trace.ActionOther:
		setExit(call, code)
	case strings.HasPrefix(output, "aborted"), strings.HasPrefix(output, "Script running"):
		call.Status = trace.CallNoResult
	}
	if step == t.script {
		t.script = 0
	}
	r.followSession(step, output)
	if call.Action == trace.ActionHandoff || r.attempts[id] != nil {
		r.collaboration(id, step, fields, at)
	}
}

func isCodexFailure(output string) bool {
	return hasAnyPrefix(output, "Script failed", "Script error", "apply_patch verification failed", "failed ", "execution error", "unsupported call", "exec_command failed")
}

func isCodexRefusal(output string) bool {
	opening, _, _ := strings.Cut(output, "\n")
	return !strings.HasPrefix(opening, "{") && strings.Contains(opening, "rejected by user") || hasAnyPrefix(opening, "patch rejected", "approval policy is")
}

// followSession carries a long command's later output and exit status back to the call that started it.
func (r *codexReader) followSession(step trace.StepID, output string) {
	header, body, _ := strings.Cut(output, "\nOutput:")
	if started := r.callAt(r.sessions[r.polls[step]]); started != nil {
		started.Output = r.keep(started.Output+body, r.limits.output())
		if code, exited := exitStatus(header); exited {
			setExit(started, code)
		}
		return
	}
	if _, id, running := strings.Cut(header, "Process running with session ID "); running {
		id, _, _ = strings.Cut(id, "\n")
		r.sessions[strings.Clone(id)] = step
		if call := r.callAt(step); call.Exit == nil {
			call.Status = trace.CallNoResult
		}
	}
}

// commandEnded takes an exit status from an event. A script fails if any of its commands does.
func (r *codexReader) commandEnded(t *codexThread, id string, event gjson.Result) {
	call, code := r.callAt(r.calls[id]), event.Get("exit_code")
	if call == nil {
		if call = r.callAt(t.script); call == nil || call.Status == trace.CallFailed {
			return
		}
	}
	if code.Type == gjson.Number {
		setExit(call, int(code.Int()))
	}
}
