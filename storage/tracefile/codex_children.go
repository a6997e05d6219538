package tracefile

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"baton/model/trace"

	"github.com/tidwall/gjson"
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

// widenToSessions lets a rollout in sessions/YYYY/MM/DD reach the children of other days.
func widenToSessions(l *log) {
	day := l.folder.Name()
	sessions := filepath.Dir(filepath.Dir(filepath.Dir(day)))
	if date, err := filepath.Rel(sessions, day); err == nil {
		if _, err := time.Parse("2006/01/02", filepath.ToSlash(date)); err == nil {
			l.widen(sessions)
		}
	}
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
		r.report(s, trace.Returned, status.Get("completed").Str, at)
	case strings.EqualFold(status.Get("errored").Str, "interrupted"), status.Str == "shutdown", status.Str == "interrupted":
		r.stopped(s, at)
	case status.Get("errored").Exists():
		r.report(s, trace.Errored, status.Get("errored").Str, at)
	}
}

func (r *codexReader) report(s *codexSpawn, outcome trace.Outcome, text string, at time.Time) {
	if s.Outcome != outcome || cmp.Or(s.Report, s.LastWords).Text != clip(strings.TrimSpace(text), r.limits.brief()) {
		r.comeBack(s.Boundary, outcome, text, at)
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
		r.report(child, trace.Errored, body, at)
	case child != nil && strings.Contains(header, "FINAL_ANSWER"):
		r.report(child, trace.Returned, body, at)
	case child != nil && child.parent == t:
		r.say(t.agent, trace.StepNotice, at, author+": "+shown)
	default:
		r.say(t.agent, trace.StepBrief, at, shown)
	}
}

// readChildren reads each child's rollout, and then those of the children it spawned.
func (r *codexReader) readChildren(root *codexThread) {
	if len(r.spawns) == 0 {
		return
	}
	files := r.rollouts()
	read := map[string]bool{root.id: true}
	for i := 0; i < len(r.spawns); i++ { // reading a child may add to the list
		s := r.spawns[i]
		s.StepsRecorded = false
		if s.threadID != "" && read[s.threadID] {
			r.log.warn(trace.WarnCycle, s.threadID)
			continue
		}
		read[s.threadID] = true
		name, found := r.log.locate(files.of(s))
		if !found || r.log.visited[name] {
			r.log.warn(trace.WarnMissingChild, cmp.Or(s.threadID, s.path))
			continue
		}
		child := &codexThread{agent: s.Receiver, spawn: s}
		before := r.last()
		r.readThread(child, name)
		s.StepsRecorded = true
		// The parent need not have asked after a child for it to have finished.
		last := r.run.Step(r.last())
		if s.Outcome == trace.NeverReturned && !child.inTurn && last.ID > before && last.Kind == trace.StepMessage {
			s.Outcome = trace.Returned
		}
	}
}

// codexRollouts finds a thread's file by its name or, if it was renamed, by its first record.
type codexRollouts struct {
	log     *log
	names   []string
	byName  map[string]string
	byFirst map[string]string // by thread id, and by parent id and path
}

func (r *codexReader) rollouts() *codexRollouts {
	files := &codexRollouts{log: r.log, byName: map[string]string{}}
	files.names = r.log.glob("*.json*")
	if filepath.Dir(r.log.name) != "." {
		files.names = r.log.glob("*/*/*/*.jsonl")
	}
	const uuidLength = 36
	for _, name := range files.names {
		stem := strings.TrimSuffix(name, ".jsonl")
		files.byName[stem[max(len(stem)-uuidLength, 0):]] = name
	}
	return files
}

func (f *codexRollouts) of(s *codexSpawn) string {
	if name := f.byName[s.threadID]; name != "" {
		return name
	}
	if f.byFirst == nil {
		f.byFirst = map[string]string{}
		for _, name := range f.names {
			if filepath.Dir(name) == filepath.Dir(f.log.name) {
				meta := f.log.first(name).Get("payload")
				origin := meta.Get("source.subagent.thread_spawn")
				f.byFirst[strings.Clone(meta.Get("id").Str)] = name
				f.byFirst[origin.Get("parent_thread_id").Str+" "+origin.Get("agent_path").Str] = name
			}
		}
	}
	return cmp.Or(f.byFirst[cmp.Or(s.threadID, s.parent.id+" "+s.path)], ".")
}
