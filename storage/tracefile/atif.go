package tracefile

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

func isATIF(record gjson.Result) bool { return len(trajectories(record)) > 0 }

// trajectories gives a trajectory, or those that a record holds under names of its own.
func trajectories(record gjson.Result) []gjson.Result {
	var found []gjson.Result
	keep := func(_, value gjson.Result) bool {
		if value.IsObject() && strings.HasPrefix(value.Get("schema_version").Str, "ATIF-v") {
			found = append(found, value)
		}
		return true
	}
	if keep(gjson.Result{}, record); found == nil {
		record.ForEach(keep)
	}
	return found
}

// isATIFLeaf reports whether a trajectory refers to no other.
func isATIFLeaf(trajectory gjson.Result) bool {
	return !trajectory.Get(`steps.#.observation.results.#.subagent_trajectory_ref|@flatten:{"deep":true}|0`).Exists() &&
		trajectory.Get("continued_trajectory_ref").Str == ""
}

// atifID names a trajectory or the one referred to. Only before version 1.7, which
// added trajectory_id, is a session's id its own.
func atifID(value gjson.Result) string { return pick(value, "trajectory_id", "session_id").Str }

// atifReader reads a Harbor trajectory, its continuations and its subagents.
type atifReader struct {
	*builder
	log      *log
	embedded map[string]gjson.Result // by trajectory id
	read     map[string]bool         // the trajectories read, by id or by file
	used     map[string]bool         // the embedded ones that some run has taken as a child
	depth    int
}

// atifAgent is one agent's place in the reading.
type atifAgent struct {
	id   trace.AgentID
	file string          // which its references are relative to
	held *trace.Boundary // nil for the root
}

func readATIF(l *log) []*builder {
	var parents, leaves []gjson.Result
	embedded := map[string]gjson.Result{}
	for record := range l.values(l.name) {
		if !isATIF(record) {
			l.warn(trace.WarnUnknownType, record.Get("schema_version").Str)
		}
		for _, trajectory := range trajectories(record) {
			if isATIFLeaf(trajectory) {
				leaves, embedded[atifID(trajectory)] = append(leaves, trajectory), trajectory
			} else {
				parents = append(parents, trajectory)
			}
		}
	}
	var builders []*builder
	used := map[string]bool{}
	for _, root := range append(parents, leaves...) {
		if used[atifID(root)] {
			continue
		}
		r := &atifReader{builder: newBuilder(), log: l, embedded: embedded, used: used, read: map[string]bool{l.name: true}}
		r.read["#"+root.Get("trajectory_id").Str] = true
		r.identify(root.Get("session_id").Str + root.Get("trajectory_id").Str)
		r.trajectory(atifAgent{id: r.agent("main", cmp.Or(root.Get("agent.name").Str, "agent")), file: l.name}, root)
		builders = append(builders, r.builder)
	}
	return builders
}

func (r *atifReader) trajectory(agent atifAgent, trajectory gjson.Result) {
	for trajectory.Exists() {
		for _, child := range trajectory.Get("subagent_trajectories").Array() {
			r.embedded[atifID(child)] = child
		}
		for _, step := range trajectory.Get("steps").Array() {
			if !step.Get("is_copied_context").Bool() {
				r.step(agent, step)
			} else if agent.held != nil {
				agent.held.Brief.WithHistory = true
			}
		}
		next := trajectory.Get("continued_trajectory_ref").Str
		if next == "" {
			return
		}
		trajectory, agent.file = r.open(agent.file, next)
	}
}

// open follows a reference made in a file. It warns when it cannot.
func (r *atifReader) open(from, reference string) (gjson.Result, string) {
	name := filepath.Join(filepath.Dir(from), reference)
	if filepath.IsAbs(reference) {
		name, _ = filepath.Rel(r.log.path("."), reference)
		// The logs were usually written in a container, and then copied out together.
		if beside, found := r.log.locate(filepath.Base(reference)); found && !filepath.IsLocal(name) && !r.read[beside] {
			name = beside
		}
	}
	name, found := r.log.locate(name)
	switch {
	case found && r.read[name]:
		r.log.warn(trace.WarnCycle, reference)
		return gjson.Result{}, ""
	case found:
		r.read[name] = true
		for trajectory := range r.log.values(name) {
			return trajectory, name
		}
	}
	r.log.warn(trace.WarnMissingChild, reference)
	return gjson.Result{}, ""
}

func (r *atifReader) step(agent atifAgent, step gjson.Result) {
	at, text := moment(step.Get("timestamp").Str), words(step.Get("message"))
	switch source := step.Get("source").Str; {
	case source == "user" && agent.held != nil:
		if said := r.say(agent.id, trace.StepBrief, at, text); agent.held.Brief.Status == trace.BriefNotRecorded {
			r.brief(agent.held, text, said)
		}
	case source == "user":
		r.say(agent.id, trace.StepUser, at, text)
	case source == "agent":
		r.say(agent.id, trace.StepThinking, at, step.Get("reasoning_content").Str)
		r.say(agent.id, trace.StepMessage, at, text)
	case source == "system":
		r.say(agent.id, trace.StepNotice, at, text)
	default:
		r.log.warn(trace.WarnUnknownType, source)
	}
	results := step.Get("observation.results").Array()
	if step.Get("extra.context_management").IsObject() {
		boundary := r.compaction("", agent.id, at)
		if summary := words(step.Get("observation.results.0.content")); summary != "" {
			r.brief(boundary, summary, r.say(agent.id, trace.StepSummary, at, summary))
		}
	}
	calls, last := r.toolCalls(agent, step, at)
	for _, result := range results {
		call, matched := calls[result.Get("source_call_id").Str]
		if !matched {
			call = last // a terminal shows one screen for all that was typed
		}
		r.result(call.step, outputText(result.Get("content")), result.Get("extra.is_error").Bool())
		for _, reference := range result.Get("subagent_trajectory_ref").Array() {
			r.delegate(agent, call, reference, at)
		}
	}
	if call := r.callAt(last.step); agent.held == nil && call != nil && (call.Tool == "mark_task_complete" || call.Tool == "finish") {
		r.say(agent.id, trace.StepMessage, at, cmp.Or(last.arguments.Get("message").Str, "Marked the task complete."))
	}
}

type atifCall struct {
	step      trace.StepID
	arguments gjson.Result
}

// toolCalls adds a step's calls, and gives them by id, and the last of them.
func (r *atifReader) toolCalls(agent atifAgent, step gjson.Result, at time.Time) (calls map[string]atifCall, last atifCall) {
	calls = map[string]atifCall{}
	for _, call := range step.Get("tool_calls").Array() {
		id, arguments := call.Get("tool_call_id").Str, call.Get("arguments")
		var scoped string // every trajectory counts its calls from the start
		if id != "" {
			scoped = r.run.Agents[agent.id].Key + "/" + id
		}
		last = atifCall{r.call(agent.id, at, scoped, call.Get("function_name").Str, arguments), arguments}
		calls[id] = last
	}
	delete(calls, "")
	return calls, last
}

func (r *atifReader) delegate(giver atifAgent, call atifCall, reference gjson.Result, at time.Time) {
	id, path := reference.Get("trajectory_id").Str, reference.Get("trajectory_path").Str
	if path == "" {
		id = atifID(reference)
	}
	trajectory, file := r.resolve(giver.file, id, path)
	key := cmp.Or(id, path, "subagent")
	name := cmp.Or(trajectory.Get("agent.name").Str, path, key)
	start := call.step
	if start == 0 {
		start = r.say(giver.id, trace.StepNotice, at, "Delegated to "+name+".")
	}
	boundary := r.boundary(trace.Delegation, key, giver.id, r.helper(filepath.Dir(giver.file)+"/"+key, name), start)
	boundary.Title = clip(reference.Get("extra.summary").Str, maxNameBytes)
	boundary.AllowedTools = toolNames(trajectory.Get("agent.tool_definitions"))
	if brief := briefIn(call.arguments); brief != "" {
		r.brief(boundary, brief, start)
	}
	if boundary.StepsRecorded = trajectory.Exists(); boundary.StepsRecorded {
		r.depth++
		r.trajectory(atifAgent{id: boundary.Receiver, file: file, held: boundary}, trajectory)
		r.depth--
	}
	// The reference sits in a result, so a call with output has come back.
	if result := r.callAt(call.step); result != nil && result.Output != "" && result.Status == trace.CallOK {
		if boundary.Outcome = trace.Returned; !boundary.StepsRecorded {
			r.settle(boundary, trace.Returned, result.Output, call.step)
		}
	}
}

func (r *atifReader) resolve(from, id, path string) (gjson.Result, string) {
	child, isEmbedded := r.embedded[id]
	switch {
	case r.depth == maxNesting, id != "" && r.read["#"+id]:
		r.log.warn(trace.WarnCycle, cmp.Or(id, path))
	case id != "" && isEmbedded:
		r.read["#"+id], r.used[id] = true, true
		return child, from
	case path != "":
		return r.open(from, path)
	default:
		r.log.warn(trace.WarnMissingChild, id)
	}
	return gjson.Result{}, ""
}
