package tracefile

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

// codexChildren follows spawned threads, in both generations of spawn_agent.
type codexChildren struct {
	attempts map[string]*codexSpawn  // by call id
	spawns   []*codexSpawn           // the attempts that made a child
	byName   map[string]*codexSpawn  // by thread id and by path
	closing  map[trace.StepID]string // the child that each closing call names
}

type codexSpawn struct {
	*trace.Boundary // nil until something names the child
	parent          *codexThread
	step            trace.StepID
	arguments       gjson.Result
	threadID, path  string
	nickname        string
	giverName       string // what the child's own file calls it
}

func newCodexChildren() codexChildren {
	return codexChildren{attempts: map[string]*codexSpawn{}, byName: map[string]*codexSpawn{}, closing: map[trace.StepID]string{}}
}

// attemptSpawn waits to see a child, because a refusal is plain prose with no error flag.
func (r *codexReader) attemptSpawn(t *codexThread, callID string, arguments gjson.Result, step trace.StepID) {
	r.attempts[callID] = &codexSpawn{parent: t, step: step, arguments: arguments}
}

// spawned takes what an output or an event says of an attempt's child.
func (r *codexReader) spawned(callID, threadID, path, nickname string) {
	s := r.attempts[callID]
	if s == nil || threadID == "" && path == "" {
		return
	}
	if s.Boundary == nil {
		r.openSpawn(s, callID)
	}
	s.threadID, s.path, s.nickname = cmp.Or(s.threadID, threadID), cmp.Or(s.path, path), cmp.Or(s.nickname, nickname)
	r.run.Agents[s.Receiver].Name = clip(cmp.Or(s.path, s.nickname, s.threadID), maxNameBytes)
	r.byName[s.threadID], r.byName[s.path] = s, s
	delete(r.byName, "")
}

func (r *codexReader) openSpawn(s *codexSpawn, callID string) {
	s.Boundary = r.boundary(trace.Delegation, callID, s.parent.agent, r.helper(callID, ""), s.step)
	s.Outcome, s.Background = trace.NeverReturned, true
	s.Title = clip(pick(s.arguments, "task_name", "agent_type").Str, maxNameBytes)
	if above := s.parent.spawn; above != nil {
		s.From = above.giverName
	}
	if brief := pick(s.arguments, "message", "items"); brief.Exists() || s.arguments.IsObject() {
		r.brief(s.Boundary, words(brief), s.step)
	} else if strings.Contains(s.arguments.Str, `"`+fernetPrefix) { // arguments that do not parse
		s.Brief.Status = trace.BriefEncrypted
	}
	s.Brief.WithHistory = s.arguments.Get("fork_context").Bool() ||
		s.arguments.Get("task_name").Exists() && s.arguments.Get("fork_turns").String() != "none"
	r.spawns = append(r.spawns, s)
}

// collaboration reads the output of a call that starts, awaits or closes a child.
func (r *codexReader) collaboration(callID string, step trace.StepID, output gjson.Result, at time.Time) {
	if s := r.attempts[callID]; s != nil {
		r.spawned(callID, output.Get("agent_id").Str, output.Get("task_name").Str, output.Get("nickname").Str)
		if s.Boundary == nil && s.step == step {
			r.callAt(step).Status = trace.CallFailed
		}
		return
	}
	if name, closing := r.closing[step]; closing {
		if s := cmp.Or(r.byName[name], r.byName["/root/"+name]); s != nil && output.IsObject() {
			r.status(cmp.Or(s.threadID, s.path), pick(output, "previous_status", "status"), at)
			r.stopped(s, at)
		}
		return
	}
	output.Get("status").ForEach(func(name, status gjson.Result) bool {
		r.status(name.Str, status, at)
		return true
	})
}

// status takes the parent's news of a child, which is often repeated.
func (r *codexReader) status(name string, status gjson.Result, at time.Time) {
	s := r.byName[name]
	switch {
	case s == nil:
	case status.Get("completed").Exists():
		r.hear(s.Boundary, trace.Returned, status.Get("completed").Str, at)
	case strings.EqualFold(status.Get("errored").Str, "interrupted"), status.Str == "shutdown", status.Str == "interrupted":
		r.stopped(s, at)
	case status.Get("errored").Exists():
		r.hear(s.Boundary, trace.Errored, status.Get("errored").Str, at)
	}
}

// stopped marks a child as killed, unless it had already ended.
func (r *codexReader) stopped(s *codexSpawn, at time.Time) {
	if s.Outcome == trace.NeverReturned {
		r.comeBack(s.Boundary, trace.Killed, "", at)
	}
}

func (r *codexReader) activity(t *codexThread, activity gjson.Result, at time.Time) {
	threadID := activity.Get("agent_thread_id").Str
	switch activity.Get("kind").Str {
	case "started":
		callID, path := cmp.Or(pick(activity, "id", "event_id", "call_id").Str, threadID), activity.Get("agent_path").Str
		if r.attempts[callID] == nil && r.byName[threadID] == nil && r.byName[path] == nil { // spawned from inside a script
			r.attemptSpawn(t, callID, gjson.Result{}, r.say(t.agent, trace.StepNotice, at, "Started "+cmp.Or(path, threadID)+"."))
		} else if known := r.byName[path]; r.attempts[callID] == nil && known != nil {
			callID = known.Key
		}
		r.spawned(callID, threadID, path, "")
	case "interrupted":
		if s := r.byName[threadID]; s != nil {
			r.stopped(s, at)
		}
	case "completed":
		if s := r.byName[threadID]; s != nil && s.Outcome == trace.NeverReturned {
			s.Outcome = trace.Returned
		}
	}
}

// agentMessage reads what one thread sent to another.
func (r *codexReader) agentMessage(t *codexThread, message gjson.Result, at time.Time) {
	text := words(message.Get("content"))
	header, body, found := strings.Cut(text, "Payload:")
	if !found {
		header, body = "", text
	}
	body = strings.TrimSpace(body)
	shown := cmp.Or(body, "[encrypted]")
	author := message.Get("author").Str
	switch child := r.byName[author]; {
	case child != nil && strings.Contains(header, "FINAL_ANSWER") && strings.HasPrefix(body, "Agent errored"):
		r.hear(child.Boundary, trace.Errored, body, at)
	case child != nil && strings.Contains(header, "FINAL_ANSWER"):
		r.hear(child.Boundary, trace.Returned, body, at)
	case child != nil && child.parent == t:
		r.say(t.agent, trace.StepNotice, at, author+": "+shown)
	default:
		r.say(t.agent, trace.StepBrief, at, shown)
	}
}
