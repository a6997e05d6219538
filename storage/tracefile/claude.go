package tracefile

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"time"
	"unsafe"

	"github.com/tidwall/gjson"

	"baton/model/trace"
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

// isClaudeBookkeeping knows the record types that say nothing about the work.
func isClaudeBookkeeping(recordType string) bool {
	switch recordType {
	case "file-history-snapshot", "file-history-delta", "last-prompt", "mode", "tag", "agent-name", "agent-color",
		"agent-setting", "pr-link", "worktree-state", "attribution-snapshot", "content-replacement", "task-summary",
		"speculation-accept", "bridge-session", "marble-origami-commit", "marble-origami-snapshot", "fork-context-ref",
		"saved_hook_context", "stream_event", "rate_limit_event", "tool_progress", "tool_use_summary",
		"cost-state", "frame-link", "atis-latch", "tools-used", "relocated", "continued-in", "session-owner", "dev-mods",
		"api-request", "api-request-blob", "api-request-shape", "started", "launched":
		return true
	}
	return false
}
