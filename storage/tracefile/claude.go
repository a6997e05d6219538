package tracefile

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"time"
	"unsafe"

	"baton/model/trace"

	"github.com/tidwall/gjson"
)

func isClaude(record gjson.Result) bool {
	switch record.Get("type").Str {
	case "user", "assistant", "system", "progress", "attachment":
		return pick(record, "sessionId", "session_id").Exists() && pick(record, "uuid", "message.role").Exists() ||
			record.Get("uuid").Exists() && record.Get("parentUuid").Exists()
	}
	return false
}

func isClaudeChild(record gjson.Result) bool { return record.Get("isSidechain").Bool() }

// claudeReader reads a Claude Code session and its subagents.
type claudeReader struct {
	*builder
	claudeChildren
	log       *log
	main      *claudeThread
	sessions  []string // a resumed session begins with records of the one before
	firstUUID string
	policy    string
	said      map[uint64]bool
	seed      maphash.Seed
	tasks     claudeTasks
	// shells are the commands that went on in the background, by task id.
	shells map[string]trace.StepID
}

// claudeThread is one agent's conversation.
type claudeThread struct {
	agent      trace.AgentID
	compaction *trace.Boundary // awaiting its summary
	command    trace.StepID    // a slash command, if that was the last thing typed
	calls      int
	working    bool // its last reply was not a final one
	replied    bool // its last reply is known to be final
	hasLog     bool
}

func readClaude(l *log) []*builder {
	r := &claudeReader{
		builder: newBuilder(), claudeChildren: newClaudeChildren(l), log: l,
		said: map[uint64]bool{}, seed: maphash.MakeSeed(), shells: map[string]trace.StepID{},
	}
	r.main = &claudeThread{agent: r.agent("main", "main")}
	r.readFile(l.name, r.threadOf)
	if l.session.inFolder && r.childLogOnly && r.last() > 0 && r.run.Steps[0].Text == warmupPrompt {
		return nil
	}
	r.finishChildren()
	r.midTurn = r.main.working
	if len(r.sessions) > 0 {
		r.run.Key = r.sessions[len(r.sessions)-1] + "/" + r.firstUUID
	}
	return []*builder{r.builder}
}

func (r *claudeReader) readFile(name string, threadOf func(*claudeRecord) *claudeThread) {
	record := &claudeRecord{}
	r.log.records(name, func(raw []byte, _ bool) verdict {
		// Copying each line would add a third to the time. The buffer is reused,
		// so whatever outlives this call must go through clip or strings.Clone.
		if !record.read(unsafe.String(unsafe.SliceData(raw), len(raw))) {
			return damaged
		}
		if name == r.log.name {
			r.noteSession(record)
		}
		if thread := threadOf(record); thread != nil {
			r.record(thread, record)
		}
		return taken
	})
}

func (r *claudeReader) noteSession(record *claudeRecord) {
	if record.UUID == "" {
		return
	}
	if r.firstUUID == "" {
		r.firstUUID, r.childLogOnly = strings.Clone(record.UUID), record.Sidechain
	}
	if record.SessionID != "" && !r.inSession(record.SessionID) {
		r.sessions = append(r.sessions, strings.Clone(record.SessionID))
	}
	if r.run.Dir == "" {
		r.run.Dir, r.run.Branch = strings.Clone(record.Dir), strings.Clone(record.Branch)
	}
}

func (r *claudeReader) inSession(id string) bool { return slices.Contains(r.sessions, id) }

func (r *claudeReader) record(thread *claudeThread, record *claudeRecord) {
	if record.PermissionMode != "" && record.PermissionMode != r.policy {
		r.policy = strings.Clone(record.PermissionMode)
	}
	at := moment(record.Timestamp)
	switch record.Type {
	case "assistant":
		r.assistant(thread, record, at)
	case "user":
		r.user(thread, record, at)
	case "system":
		r.system(thread, record, at)
	case "progress":
		r.progress(record)
	case "attachment":
		r.attachment(thread, record, at)
	case "queue-operation":
		r.notifications(claudeText(record.Content), at)
	case "custom-title":
		r.run.Title = clip(record.get("customTitle").Str, maxNameBytes)
	case "ai-title":
		r.run.Title = cmp.Or(r.run.Title, clip(record.get("aiTitle").Str, maxNameBytes))
	case "result":
		if thread.working = false; record.get("is_error").Bool() {
			r.say(thread.agent, trace.StepError, at, pick(gjson.Parse(record.raw), "result", "subtype").Str)
		}
	case "summary", "permission-mode":
	default:
		if !isClaudeBookkeeping(record.Type) {
			r.log.warn(trace.WarnUnknownType, record.Type)
		}
	}
}

// once is say for text that a resumed session or a progress record may repeat.
func (r *claudeReader) once(thread *claudeThread, kind trace.StepKind, record *claudeRecord, at time.Time, text string) trace.StepID {
	if record.UUID != "" {
		key := maphash.Comparable(r.seed, [2]string{record.UUID, text})
		if r.said[key] {
			return 0
		}
		r.said[key] = true
	}
	return r.say(thread.agent, kind, at, text)
}

func (r *claudeReader) assistant(thread *claudeThread, record *claudeRecord, at time.Time) {
	message := record.Message
	if record.APIError {
		r.once(thread, trace.StepError, record, at, message.Content.text())
		thread.replied = false
		return
	}
	if message.Model == "<synthetic>" { // the harness speaking in the model's place
		r.once(thread, trace.StepNotice, record, at, message.Content.text())
		return
	}
	thread.command = 0
	thread.working = message.StopReason == "tool_use" || message.StopReason == "max_tokens"
	thread.replied = message.StopReason == "end_turn"
	for _, block := range message.Content {
		switch block.Type {
		case "text":
			r.once(thread, trace.StepMessage, record, at, block.Text)
		case "thinking":
			r.once(thread, trace.StepThinking, record, at, block.Text)
		case "tool_use", "server_tool_use":
			r.toolUse(thread, block, at)
		default:
			if block.CallID != "" { // a server's tool answers within the reply
				r.toolResult(record, block, at)
			}
		}
	}
}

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

func (r *claudeReader) system(thread *claudeThread, record *claudeRecord, at time.Time) {
	switch record.get("subtype").Str {
	case "compact_boundary":
		thread.compaction = r.compaction(record.UUID, thread.agent, at)
		thread.compaction.Policy = r.policy
		if trigger := record.get("compactMetadata.trigger").Str; trigger != "" {
			thread.compaction.Title = trigger + " compaction"
		}
	case "api_error":
		cause := pick(record.get("error"), "error.error.message", "error.message", "formatted", "message", "status")
		r.say(thread.agent, trace.StepError, at, "API error: "+cmp.Or(cause.String(), "no reply"))
	case "local_command":
		if command := r.run.Step(thread.command); command != nil {
			command.Kind, thread.command = trace.StepNotice, 0
		}
	case "agents_killed":
		r.killAll(at)
	case "task_notification":
		r.taskEnded(record.get("task_id").Str, record.get("tool_use_id").Str, record.get("status").Str, "", at)
	}
}

func (r *claudeReader) attachment(thread *claudeThread, record *claudeRecord, at time.Time) {
	switch record.get("attachment.type").Str {
	case "queued_command":
		if text := words(record.get("attachment.prompt")); isNotification(text) {
			r.notifications(text, at)
		} else if thread == r.main {
			r.once(thread, trace.StepUser, record, at, text)
		}
	case "task_status":
		status := record.get("attachment")
		r.taskEnded(status.Get("taskId").Str, "", status.Get("status").Str, "", at)
	case "edited_text_file":
		r.say(thread.agent, trace.StepNotice, at, "Changed outside this agent: "+record.get("attachment.filename").Str)
	}
}
