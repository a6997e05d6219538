package tracefile

import (
	"cmp"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

func (r *codexReader) event(t *codexThread, event gjson.Result, at time.Time) {
	switch event.Get("type").Str {
	case "task_started", "turn_started":
		t.inTurn = true
		clear(t.lastText)
	case "task_complete", "turn_complete":
		t.inTurn = false
		r.say(t.agent, trace.StepError, at, event.Get("error.message").Str)
		if reply := event.Get("last_agent_message").Str; reply != "" && t.lastText[trace.StepMessage] == "" {
			r.speak(t, trace.StepMessage, at, reply)
		}
	case "turn_aborted":
		t.inTurn = false
		r.say(t.agent, trace.StepInterruption, at, "The turn was "+cmp.Or(event.Get("reason").Str, "aborted")+".")
	case "error":
		r.say(t.agent, trace.StepError, at, event.Get("message").Str)
	case "user_message":
		if t.lastText[trace.StepUser] == "" && t.lastText[trace.StepBrief] == "" {
			r.speak(t, trace.StepUser, at, codexRequest(event.Get("message").Str))
		}
	case "thread_name_updated":
		r.run.Title = cmp.Or(r.run.Title, clip(event.Get("thread_name").Str, maxNameBytes))
	case "exec_command_end":
		r.commandEnded(t, event.Get("call_id").Str, event)
	case "patch_apply_end":
		if call := r.callAt(r.calls[event.Get("call_id").Str]); call != nil && event.Get("success").Type == gjson.False {
			call.Status = trace.CallFailed
		}
	case "collab_agent_spawn_end":
		r.spawned(event.Get("call_id").Str, event.Get("new_thread_id").Str, "", event.Get("new_agent_nickname").Str)
	case "sub_agent_activity":
		r.activity(t, event, at)
	case "item_completed":
		r.completedItem(t, event.Get("item"), at)
	}
}

func (r *codexReader) completedItem(t *codexThread, item gjson.Result, at time.Time) {
	switch item.Get("type").Str {
	case "SubAgentActivity":
		r.activity(t, item, at)
	case "CommandExecution":
		r.commandEnded(t, item.Get("id").Str, item)
	case "CollabAgentToolCall":
		r.spawned(item.Get("id").Str, item.Get("receiver_thread_ids.0").Str, "", item.Get("receiver_agents.0.agent_nickname").Str)
	}
}
