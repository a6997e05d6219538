package tracefile

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

func (r *claudeReader) user(thread *claudeThread, record *claudeRecord, at time.Time) {
	var typed []string
	for _, block := range record.Message.Content {
		switch {
		case block.Type == "tool_result":
			r.toolResult(record, block, at)
		case block.Type == "image":
			typed = append(typed, "[image]")
		case block.Type == "text" && !isClaudeInjected(block.Text):
			typed = append(typed, block.Text)
		}
	}
	if text := strings.TrimSpace(strings.Join(typed, "\n")); text != "" {
		r.userText(thread, record, at, text)
	}
}

// isClaudeInjected reports whether a block is wholly context that the harness added.
func isClaudeInjected(text string) bool {
	text = strings.TrimSpace(text)
	return hasAnyPrefix(text, "<system-reminder>", "<ide_", "<local-command-caveat>") && strings.HasSuffix(text, ">") &&
		!strings.Contains(text, notificationTag)
}

func (r *claudeReader) userText(thread *claudeThread, record *claudeRecord, at time.Time, text string) {
	command := r.run.Step(thread.command)
	thread.command = 0
	switch {
	case record.Summary:
		step := r.once(thread, trace.StepSummary, record, at, text)
		if thread.compaction != nil {
			r.brief(thread.compaction, text, step)
			thread.compaction = nil
		}
	case isNotification(text):
		r.notifications(text, at)
		thread.working = true
	case strings.HasPrefix(text, "[Request interrupted by user"):
		r.once(thread, trace.StepInterruption, record, at, text)
		thread.replied = false
	case hasAnyPrefix(text, "<command-name>", "<command-message>"):
		thread.command = r.once(thread, trace.StepUser, record, at, tagged(text, "command-name")+" "+tagged(text, "command-args"))
	case strings.HasPrefix(text, "<local-command-std"):
		if command != nil { // the harness answered it, so it asked nothing of the agent
			command.Kind = trace.StepNotice
		}
	case record.Meta && command != nil: // what the slash command stands for
		command.Text = r.keep(command.Text+"\n\n"+text, r.limits.text(trace.StepUser))
	case record.Meta && thread == r.main, hasAnyPrefix(text, "<bash-", "<teammate-message") && thread == r.main:
		r.once(thread, trace.StepNotice, record, at, text)
	case thread == r.main:
		r.once(thread, trace.StepUser, record, at, text)
	default:
		r.once(thread, trace.StepBrief, record, at, text)
		thread.replied = false
	}
}

func (r *claudeReader) attachment(thread *claudeThread, record *claudeRecord, at time.Time) {
	switch attached := gjson.Parse(record.Attachment); attached.Get("type").Str {
	case "queued_command":
		if text := words(attached.Get("prompt")); isNotification(text) {
			r.notifications(text, at)
		} else if thread == r.main {
			r.once(thread, trace.StepUser, record, at, text)
		}
	case "task_status":
		r.taskEnded(attached.Get("taskId").Str, "", attached.Get("status").Str, "", at)
	case "edited_text_file":
		r.say(thread.agent, trace.StepNotice, at, "Changed outside this agent: "+attached.Get("filename").Str)
	}
}
