package tracefile

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

func (r *claudeReader) toolUse(thread *claudeThread, block claudeBlock, at time.Time) {
	input := gjson.Parse(block.Input)
	step := r.call(thread.agent, at, block.ID, block.Name, input)
	if step == 0 {
		return
	}
	thread.calls++
	switch block.Name {
	case "Task", "Agent":
		r.delegate(thread, block.ID, input, step)
	case "TaskCreate", "TaskUpdate":
		r.callAt(step).Todos = r.tasks.apply(step, input)
	case "TaskStop", "KillShell":
		r.stops[step] = strings.Clone(pick(input, "task_id", "shell_id").Str)
	}
}

func (r *claudeReader) toolResult(record *claudeRecord, block claudeBlock, at time.Time) {
	step := r.calls[block.CallID]
	call := r.callAt(step)
	if call == nil || call.Status != trace.CallNoResult {
		return
	}
	if call.Action != trace.ActionHandoff { // a report is kept at greater length
		block.Content = trimQuoted(block.Content, r.limits.result(call.Action))
	}
	output := claudeText(block.Content)
	r.result(step, output, block.IsError)
	if block.IsError && isClaudeRefusal(output) {
		call.Status = trace.CallDenied
	}
	switch call.Tool {
	case "Task", "Agent":
		r.delegationResult(r.byCall[block.CallID], record, output, block.IsError, at)
	case "Bash", "PowerShell":
		r.shellResult(step, output, block.IsError)
	case "TaskCreate":
		r.tasks.name(step, output)
	case "TaskOutput", "AgentOutputTool", "BashOutput":
		r.taskOutput(output, at)
	case "TaskStop", "KillShell":
		if !block.IsError {
			r.taskEnded(r.stops[step], "", "killed", "", at)
		}
	}
}

func isClaudeRefusal(output string) bool {
	opening, _, _ := strings.Cut(output, "\n")
	return hasAnyPrefix(opening, "The user doesn't want to", "Permission to use", "Permission for this", "Claude requested permissions",
		"This command requires approval", "User rejected", "PreToolUse:", "Hook PreToolUse", "<tool_use_error>Sibling tool call", "<tool_use_error>Cancelled")
}

// shellResult trusts the error flag, since only a failure's output opens with its exit status.
func (r *claudeReader) shellResult(step trace.StepID, output string, failed bool) {
	call := r.callAt(step)
	opening, _, _ := strings.Cut(output, "\n")
	_, id, background := strings.Cut(opening, " with ID: ")
	switch {
	case failed:
	case background && strings.HasPrefix(opening, "Command "):
		id, _, _ = strings.Cut(id, ".")
		call.Status, call.Exit, r.shells[strings.Clone(id)] = trace.CallNoResult, nil, step
	default:
		setExit(call, 0)
	}
}
