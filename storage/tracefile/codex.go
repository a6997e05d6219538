package tracefile

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

func isCodex(record gjson.Result) bool {
	switch record.Get("type").Str {
	case "session_meta", "turn_context", "response_item", "event_msg", "compacted":
		return record.Get("payload").IsObject()
	}
	return isCodexHeader(record) || record.Get("record_type").Str == "state"
}

// isCodexHeader knows the first line of the early rollouts, whose items have no envelope.
func isCodexHeader(record gjson.Result) bool {
	return record.Get("instructions").Exists() && record.Get("id").Exists() && record.Get("timestamp").Exists()
}

func isCodexChild(record gjson.Result) bool { return record.Get("payload.source.subagent").Exists() }

// codexReader reads a Codex rollout and those of the threads it spawned.
type codexReader struct {
	*builder
	codexChildren
	log   *log
	turns map[string]bool // every turn read so far, by id
	// sessions are the commands that outlived their call, and polls the calls that ask after them.
	sessions map[string]trace.StepID
	polls    map[trace.StepID]string
}

// codexThread is the state of reading one rollout file.
type codexThread struct {
	agent trace.AgentID
	spawn *codexSpawn // nil for the root
	id    string
	// A forked child's file opens with a copy of its parent's history.
	firstOrdinal int64
	copying      bool
	inTurn       bool
	policy       string
	lastText     map[trace.StepKind]string
	script       trace.StepID // a running call of the exec tool
}

func readCodex(l *log) []*builder {
	r := &codexReader{
		builder: newBuilder(), codexChildren: newCodexChildren(), log: l,
		turns: map[string]bool{}, sessions: map[string]trace.StepID{}, polls: map[trace.StepID]string{},
	}
	widenToSessions(l)
	root := &codexThread{agent: r.agent("main", "main")}
	r.readThread(root, l.name)
	r.run.Key, r.midTurn = root.id, root.inTurn
	r.readChildren(root)
	return []*builder{r.builder}
}

func (r *codexReader) readThread(t *codexThread, name string) {
	t.lastText = map[trace.StepKind]string{}
	for record := range r.log.values(name) {
		kind, payload := record.Get("type").Str, record.Get("payload")
		if kind == "session_meta" {
			r.meta(t, payload)
		} else if !r.copied(t, record, payload) {
			r.record(t, kind, record, payload)
		}
	}
}

func (r *codexReader) meta(t *codexThread, meta gjson.Result) {
	if t.id != "" {
		t.copying = t.spawn != nil && t.firstOrdinal == 0 && meta.Get("id").Str != t.id
		return
	}
	t.id, t.firstOrdinal = strings.Clone(meta.Get("id").Str), meta.Get("subagent_history_start_ordinal").Int()
	name := pick(meta, "agent_path", "source.subagent.thread_spawn.agent_path", "agent_nickname", "source.subagent.thread_spawn.agent_nickname").Str
	if t.spawn != nil {
		t.spawn.giverName = clip(name, maxNameBytes)
		return
	}
	r.run.Dir, r.run.Branch = strings.Clone(meta.Get("cwd").Str), strings.Clone(meta.Get("git.branch").Str)
	if name != "" && name != "/root" {
		r.run.Agents[t.agent].Name = clip(name, maxNameBytes)
	}
}

// copied reports whether a record belongs to the history that a fork inherited.
func (r *codexReader) copied(t *codexThread, record, payload gjson.Result) bool {
	if t.firstOrdinal > 0 {
		ordinal := record.Get("ordinal")
		return ordinal.Exists() && ordinal.Int() < t.firstOrdinal
	}
	switch kind := payload.Get("type").Str; {
	case kind == "task_started" && payload.Get("turn_id").Str != "":
		turn := strings.Clone(payload.Get("turn_id").Str)
		t.copying = t.spawn != nil && r.turns[turn]
		r.turns[turn] = true
	case kind == "message" && t.copying:
		t.copying = strings.TrimSpace(words(payload.Get("content"))) != t.spawn.Brief.Text
	}
	return t.copying
}

func (r *codexReader) record(t *codexThread, kind string, record, payload gjson.Result) {
	at := moment(record.Get("timestamp").Str)
	switch kind {
	case "response_item":
		r.item(t, payload, at)
	case "event_msg":
		r.event(t, payload, at)
	case "turn_context":
		r.turnContext(t, payload)
	case "compacted":
		r.compacted(t, payload, at)
	case "inter_agent_communication":
		r.agentMessage(t, payload, at)
	case "inter_agent_communication_metadata", "world_state", "session_state", "token_usage_record":
	case "":
		if isCodexHeader(record) {
			r.meta(t, record)
		} else if !record.Get("record_type").Exists() {
			r.log.warn(trace.WarnUnknownType, "")
		}
	default:
		if payload.Exists() {
			r.log.warn(trace.WarnUnknownType, kind)
		} else {
			r.item(t, record, at)
		}
	}
}

func (r *codexReader) turnContext(t *codexThread, context gjson.Result) {
	t.policy = clip(pick(context, "sandbox_policy.type", "sandbox_policy.mode", "sandbox_policy").Str, maxNameBytes)
	if t.spawn != nil {
		t.spawn.Policy = cmp.Or(t.spawn.Policy, t.policy)
	}
}

func (r *codexReader) compacted(t *codexThread, payload gjson.Result, at time.Time) {
	boundary := r.compaction("compaction:"+t.id, t.agent, at)
	boundary.Policy = t.policy
	summary := payload.Get("message").Str
	r.brief(boundary, summary, r.say(t.agent, trace.StepSummary, at, summary))
	if summary == "" && payload.Get("replacement_history.#.encrypted_content|0").Exists() {
		boundary.Brief.Status = trace.BriefEncrypted
	}
}

// speak is say for text that may be recorded twice, as an item and as an event.
func (r *codexReader) speak(t *codexThread, kind trace.StepKind, at time.Time, text string) {
	if kind == trace.StepUser && t.spawn != nil {
		kind = trace.StepBrief
	}
	if text = strings.TrimSpace(text); text != "" && text != t.lastText[kind] {
		if kind != trace.StepThinking {
			clear(t.lastText)
		}
		t.lastText[kind] = text
		r.say(t.agent, kind, at, text)
	}
}

func (r *codexReader) item(t *codexThread, item gjson.Result, at time.Time) {
	switch kind := item.Get("type").Str; kind {
	case "message":
		r.message(t, item, at)
	case "reasoning":
		r.speak(t, trace.StepThinking, at, cmp.Or(words(item.Get("summary")), words(item.Get("content"))))
	case "agent_message":
		r.agentMessage(t, item, at)
	case "function_call", "custom_tool_call":
		r.toolCall(t, item, item.Get("name").Str, pick(item, "arguments", "input"), at)
	case "local_shell_call", "tool_search_call":
		r.toolCall(t, item, strings.TrimSuffix(kind, "_call"), pick(item, "action", "arguments"), at)
	case "web_search_call", "image_generation_call": // run by the server, with no output item
		step := r.toolCall(t, item, strings.TrimSuffix(kind, "_call"), pick(item, "action", "revised_prompt"), at)
		if call := r.result(step, "", item.Get("status").Str == "failed"); call != nil {
			call.Hosted = !pick(item, "call_id", "id").Exists()
		}
	case "function_call_output", "custom_tool_call_output", "local_shell_call_output", "tool_search_output":
		r.toolOutput(t, item, at)
	case "ghost_snapshot", "compaction", "compaction_summary", "context_compaction", "compaction_trigger":
	default:
		r.log.warn(trace.WarnUnknownType, kind)
	}
}

func (r *codexReader) message(t *codexThread, item gjson.Result, at time.Time) {
	switch item.Get("role").Str {
	case "assistant":
		r.speak(t, trace.StepMessage, at, words(item.Get("content")))
	case "user":
		var typed []string
		for _, part := range item.Get("content").Array() {
			text := strings.TrimSpace(partText(part))
			if strings.HasPrefix(text, "<subagent_notification>") {
				notice := gjson.Parse(tagged(text, "subagent_notification"))
				r.status(pick(notice, "agent_id", "agent_path").Str, notice.Get("status"), at)
			} else if !isCodexInjected(text) {
				typed = append(typed, text)
			}
		}
		r.speak(t, trace.StepUser, at, codexRequest(strings.Join(typed, "\n")))
	}
}

// isCodexInjected reports whether a user message is context that the harness added.
func isCodexInjected(text string) bool {
	if hasAnyPrefix(text, "# AGENTS.md instructions", "Warning: apply_patch was requested", "<image", "</image>") {
		return true
	}
	tag, _, _ := strings.Cut(strings.TrimPrefix(text, "<"), ">")
	tag, _, _ = strings.Cut(tag, " ")
	return (strings.Contains(tag, "_") || tag == "skill") && strings.HasPrefix(text, "<") && strings.HasSuffix(text, "</"+tag+">")
}

// codexRequest drops the list of open files that an editor puts before the user's words.
func codexRequest(text string) string {
	if _, request, found := strings.Cut(text, "## My request for Codex:"); found {
		return request
	}
	return text
}
