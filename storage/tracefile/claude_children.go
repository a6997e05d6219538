package tracefile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/trace"
)

// claudeChildren joins delegations to the subagents' work, which may be in a
// file of its own, in the session's file, or copied into progress records.
type claudeChildren struct {
	delegations []*claudeDelegation
	byCall      map[string]*claudeDelegation
	byAgent     map[string]*claudeDelegation   // the latest, since an agent can be resumed
	byPrompt    map[string][]*claudeDelegation // by promptKey, oldest first
	threads     map[string]*claudeThread       // by agent id
	sidechains  map[string]*claudeThread       // by the uuid of each one's records
	stops       map[trace.StepID]string        // the task that each stopping call names
	beside      func() []string                // the subagents' files in the session's own folder, sorted
	childFiles  map[string]string              // by agent id; listed on first need
	// childLogOnly is set when the log given is itself a subagent's.
	childLogOnly bool
	depth        int
}

type claudeDelegation struct {
	*trace.Boundary
	thread  *claudeThread // nil until the child is identified
	agentID string
	calls   int // how many the child says it made, or -1
	refusal string
}

func (d *claudeDelegation) identified() bool {
	return d.agentID != "" || d.thread != nil && d.thread.hasLog
}

func newClaudeChildren(l *log) claudeChildren {
	return claudeChildren{
		beside: sync.OnceValue(func() []string { return l.glob("agent-*.jsonl") }),
		byCall: map[string]*claudeDelegation{}, byAgent: map[string]*claudeDelegation{},
		byPrompt: map[string][]*claudeDelegation{}, threads: map[string]*claudeThread{},
		sidechains: map[string]*claudeThread{}, stops: map[trace.StepID]string{},
	}
}

func promptKey(prompt string) string { return clip(strings.TrimSpace(prompt), 512) }

func (r *claudeReader) delegate(giver *claudeThread, callID string, input gjson.Result, step trace.StepID) {
	d := &claudeDelegation{Boundary: r.boundary(trace.Delegation, callID, giver.agent, giver.agent, step), calls: -1}
	d.To = clip(cmp.Or(input.Get("subagent_type").Str, "general-purpose"), maxNameBytes)
	d.Title = clip(input.Get("description").Str, maxNameBytes)
	d.Background = input.Get("run_in_background").Bool()
	d.Policy = cmp.Or(strings.Clone(input.Get("mode").Str), r.policy)
	d.AllowedTools = toolNames(input.Get("allowed_tools"))
	d.Outcome = trace.NeverReturned
	prompt := input.Get("prompt").Str
	r.brief(d.Boundary, prompt, step)
	r.delegations = append(r.delegations, d)
	r.byCall[d.Key] = d
	key := promptKey(prompt)
	r.byPrompt[key] = append(r.byPrompt[key], d)
}

// awaiting gives the oldest delegation with that prompt whose child is not yet known.
func (r *claudeReader) awaiting(prompt string) *claudeDelegation {
	key := promptKey(prompt)
	queue := r.byPrompt[key]
	for len(queue) > 0 && queue[0].identified() {
		queue = queue[1:]
	}
	if r.byPrompt[key] = queue; len(queue) == 0 {
		return nil
	}
	// A refused attempt is often repeated word for word.
	return queue[max(slices.IndexFunc(queue, func(d *claudeDelegation) bool { return !d.identified() && d.refusal == "" }), 0)]
}

// link gives a delegation its child, and reads the child's own file if there is one.
func (r *claudeReader) link(d *claudeDelegation, agentID string) *claudeThread {
	if d.thread == nil {
		d.thread = r.thread(cmp.Or(agentID, d.Key), d.To)
		d.Receiver = d.thread.agent
	}
	if agentID != "" && d.agentID == "" {
		d.agentID = strings.Clone(agentID)
		r.byAgent[d.agentID] = d
		r.readChild(d.thread, r.childFile(agentID))
	}
	return d.thread
}

func (r *claudeReader) thread(key, name string) *claudeThread {
	if r.threads[key] == nil {
		r.threads[strings.Clone(key)] = &claudeThread{agent: r.helper("agent-"+key, name)}
	}
	return r.threads[key]
}

// threadOf finds whose record a line of the session's own file is; nil for housekeeping.
func (r *claudeReader) threadOf(record *claudeRecord) *claudeThread {
	if d := r.byCall[record.ParentCall]; d != nil && record.ParentCall != "" {
		r.link(d, "").hasLog = true
		return d.thread
	}
	if !record.Sidechain || r.childLogOnly {
		return r.main
	}
	thread := cmp.Or(r.threads[record.AgentID], r.sidechains[record.ParentUUID])
	if thread == nil {
		prompt := record.Message.Content.text()
		if d := r.awaiting(prompt); d != nil {
			thread = r.link(d, record.AgentID)
		} else if prompt != warmupPrompt {
			thread = r.thread(cmp.Or(record.AgentID, record.UUID), "subagent")
		} else {
			thread = &claudeThread{agent: housekeeping}
		}
	}
	if record.UUID != "" {
		r.sidechains[strings.Clone(record.UUID)] = thread
	}
	if thread.hasLog = true; thread.agent == housekeeping {
		return nil
	}
	return thread
}

const (
	warmupPrompt               = "Warmup"
	housekeeping trace.AgentID = -1
)

// progress reads the copy of a child's record that some versions put in the parent's file.
func (r *claudeReader) progress(record *claudeRecord) {
	agentID, copied := readClaudeProgress(record.Data)
	if copied == nil {
		return
	}
	callID := record.get("parentToolUseID").Str
	var thread *claudeThread
	if d := r.byCall[callID]; d != nil {
		thread = r.link(d, agentID)
	} else {
		thread = r.thread(cmp.Or(agentID, callID), "subagent")
	}
	if copied.Type != "assistant" && copied.Type != "user" {
		return
	}
	if thread.hasLog { // only the calls, in case the file was cut short
		copied.Message.Content = slices.DeleteFunc(copied.Message.Content, func(block claudeBlock) bool {
			return block.CallID == "" && block.ID == ""
		})
		defer func(replied bool) { thread.replied = replied }(thread.replied)
	}
	copied.Timestamp = cmp.Or(copied.Timestamp, record.Timestamp)
	r.record(thread, copied)
}

func (r *claudeReader) delegationResult(d *claudeDelegation, record *claudeRecord, output string, failed bool, at time.Time) {
	if d == nil {
		return
	}
	if failed { // whether a child ever ran is known only when every file has been read
		d.refusal = clip(cmp.Or(output, "failed"), r.limits.output())
		return
	}
	result := readClaudeOutcome(record.Result)
	agentID, status := result.AgentID, result.Status
	// A subagent's file leaves out the structured result, so the text must serve.
	if strings.HasPrefix(output, "Async agent launched") {
		status = "async_launched"
	}
	if before, receipt, found := cutLast(output, "\nagentId: "); found {
		id, _, _ := strings.Cut(receipt, " ")
		agentID, output = cmp.Or(agentID, strings.TrimSpace(id)), before
	}
	r.link(d, agentID)
	switch status {
	case "", "completed":
		if count, err := strconv.Atoi(result.Calls); err == nil {
			d.calls = count
		}
		if result.Report != "[]" {
			output = cmp.Or(claudeText(result.Report), output)
		}
		r.comeBack(d.Boundary, trace.Returned, output, at)
	case "async_launched":
		d.Background = true
	default:
		if outcome := taskOutcome(status); outcome != "" {
			r.comeBack(d.Boundary, outcome, output, at)
		} else { // a teammate or a remote agent, whose end this log need not hold
			d.Background, d.Outcome = true, trace.OutcomeUnknown
		}
	}
}

// finishChildren settles what only the whole of the logs can show.
func (r *claudeReader) finishChildren() {
	r.childFiles = nil // a resumed session may have gained an id
	r.adoptOrphans()
	refused := map[*trace.Boundary]bool{}
	for _, d := range r.delegations {
		if d.refusal != "" {
			refused[d.Boundary] = true
			r.noteAborted(d)
			continue
		}
		thread := r.link(d, "")
		d.StepsRecorded = thread.hasLog || d.calls >= 0 && thread.calls >= d.calls
		if !d.StepsRecorded {
			r.log.warn(trace.WarnMissingChild, "agent-"+cmp.Or(d.agentID, d.Key))
		}
		if d.Outcome == trace.NeverReturned && d.Background && thread.replied {
			d.Outcome = trace.Returned
		}
	}
	r.boundaries = slices.DeleteFunc(r.boundaries, func(b *trace.Boundary) bool { return refused[b] })
}

// noteAborted keeps in view a call that ended in an error, if its child is seen to have run.
func (r *claudeReader) noteAborted(d *claudeDelegation) {
	if d.thread == nil {
		return
	}
	outcome := trace.Errored
	if isClaudeRefusal(d.refusal) || strings.Contains(strings.ToLower(d.refusal), "interrupted") {
		outcome = trace.Killed
	}
	r.run.Aborted = append(r.run.Aborted, trace.Aborted{To: d.To, Outcome: outcome, Quote: trace.Quote{Text: d.refusal, Step: d.Start}})
}
