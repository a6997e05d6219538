package tracefile

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"baton/model/plain"
	"baton/model/trace"
)

// builder collects a run as a reader meets its parts. Step numbers are
// provisional, and whatever a reader leaves unset is worked out by finish.
type builder struct {
	run        trace.Run
	firstID    string
	boundaries []*trace.Boundary
	agents     map[string]trace.AgentID
	calls      map[string]trace.StepID
	// helpers are the agents that work for another, and so cannot end the run.
	helpers map[trace.AgentID]bool
	// midTurn is set when the log shows that the last message was not the final reply.
	midTurn bool
	// sortByTime is set when steps are added out of order, so that only their times can order them.
	sortByTime bool
	limits     limits
	kept       int
	recent     map[string]string
}

const maxNameBytes = 200

// whoeverAnswers stands for the agent of the next step, where a user's words name no addressee.
const whoeverAnswers trace.AgentID = -1

// newBuilder starts a run in a format that never records the given aspects.
func newBuilder(unrecorded ...trace.Aspect) *builder {
	return &builder{
		run:     trace.Run{Unrecorded: unrecorded},
		agents:  map[string]trace.AgentID{},
		calls:   map[string]trace.StepID{},
		helpers: map[trace.AgentID]bool{},
		limits:  widestUnit,
		recent:  map[string]string{},
	}
}

// identify notes the first id in an export, which tells the run from another
// that is later saved under the same name.
func (b *builder) identify(id string) {
	if b.firstID == "" {
		b.firstID = clip(id, maxNameBytes)
	}
}

// agent gives the agent with that key, adding it if it is new.
func (b *builder) agent(key, name string) trace.AgentID {
	id, known := b.agents[key]
	if !known {
		id = trace.AgentID(len(b.run.Agents))
		key = strings.Clone(key)
		b.agents[key] = id
		b.run.Agents = append(b.run.Agents, trace.Agent{Key: key, Name: clip(name, maxNameBytes)})
	}
	return id
}

// named is agent for formats in which a name is an identity.
func (b *builder) named(name string) trace.AgentID {
	name = cmp.Or(name, "unknown")
	return b.agent(nameKey(name), name)
}

// helper is agent for one that works for another.
func (b *builder) helper(key, name string) trace.AgentID {
	id := b.agent(key, name)
	b.helpers[id] = true
	return id
}

func (b *builder) add(step trace.Step) trace.StepID {
	step.ID = b.last() + 1
	if len(b.run.Steps) == cap(b.run.Steps) { // append would grow a long list by only a quarter
		b.run.Steps = slices.Grow(b.run.Steps, len(b.run.Steps))
	}
	b.run.Steps = append(b.run.Steps, step)
	b.economise()
	return step.ID
}

// last is the step added most recently.
func (b *builder) last() trace.StepID { return trace.StepID(len(b.run.Steps)) }

// say adds a step of text, unless the text is blank.
func (b *builder) say(agent trace.AgentID, kind trace.StepKind, at time.Time, text string) trace.StepID {
	if text = strings.TrimSpace(text); text == "" {
		return 0
	}
	return b.add(trace.Step{Kind: kind, Agent: agent, At: at, Text: b.keep(text, b.limits.text(kind))})
}

// call adds a tool call. One whose id has been seen is a copy, and gives no step.
func (b *builder) call(agent trace.AgentID, at time.Time, id, tool string, arguments gjson.Result) trace.StepID {
	if _, seen := b.calls[id]; seen {
		return 0
	}
	call := newCall(clip(tool, maxNameBytes), embedded(arguments))
	call.Command = b.keep(call.Command, b.limits.command())
	call.Input = b.keep(call.Input, b.limits.input())
	step := b.add(trace.Step{Kind: trace.StepCall, Agent: agent, At: at, Call: call})
	if id != "" {
		b.calls[strings.Clone(id)] = step
	}
	return step
}

// callAt gives the call that a step holds, if any.
func (b *builder) callAt(id trace.StepID) *trace.Call {
	if step := b.run.Step(id); step != nil {
		return step.Call
	}
	return nil
}

// result completes the call at a step, and gives it; nil if there is none.
func (b *builder) result(step trace.StepID, output string, failed bool) *trace.Call {
	call := b.callAt(step)
	if call == nil {
		return nil
	}
	call.Output, call.Status = b.keep(output, b.limits.result(call.Action)), trace.CallOK
	if call.Action == trace.ActionShell {
		if streams := jsonText(output); streams.Get("stdout").Exists() {
			call.Output = b.keep(streams.Get("stdout").Str+"\n"+streams.Get("stderr").Str, b.limits.output())
		}
		if code, found := exitStatus(output); found {
			setExit(call, code)
		}
	}
	if failed {
		call.Status = trace.CallFailed
	}
	b.economise()
	return call
}

// boundary adds a boundary whose brief is not recorded.
func (b *builder) boundary(kind trace.Kind, key string, giver, receiver trace.AgentID, start trace.StepID) *trace.Boundary {
	boundary := &trace.Boundary{
		Key: clip(key, maxNameBytes), Kind: kind, Giver: giver, Receiver: receiver, Start: start,
		StepsRecorded: true, Brief: trace.Brief{Status: trace.BriefNotRecorded},
	}
	if call := b.callAt(start); call != nil {
		call.Action = trace.ActionHandoff
	}
	b.boundaries = append(b.boundaries, boundary)
	return boundary
}

// compaction adds the boundary at which an agent's history was replaced.
func (b *builder) compaction(key string, agent trace.AgentID, at time.Time) *trace.Boundary {
	return b.boundary(trace.Compaction, key, agent, agent, b.say(agent, trace.StepNotice, at, "The history was compacted."))
}

// fernetPrefix opens a brief that Codex has encrypted.
const fernetPrefix = "gAAAAA"

// brief records what was handed over, as held by a step.
func (b *builder) brief(boundary *trace.Boundary, text string, step trace.StepID) {
	switch text = strings.TrimSpace(text); {
	case text == "":
		boundary.Brief.Status = trace.BriefEmpty
	case strings.HasPrefix(text, fernetPrefix) && !strings.Contains(text, " "):
		boundary.Brief.Status, text = trace.BriefEncrypted, ""
	default:
		boundary.Brief.Status = trace.BriefPresent
	}
	boundary.Brief.Quote = trace.Quote{Text: b.keep(text, b.limits.brief()), Step: step}
}

// settle records a boundary's outcome, and what the receiver said at a step.
// Only a receiver that returned has made a report.
func (b *builder) settle(boundary *trace.Boundary, outcome trace.Outcome, text string, step trace.StepID) {
	boundary.Outcome, boundary.End = outcome, step
	boundary.Report, boundary.LastWords = trace.Quote{}, trace.Quote{}
	if text = strings.TrimSpace(text); text == "" {
		return
	}
	said := trace.Quote{Text: b.keep(text, b.limits.brief()), Step: step}
	if outcome == trace.Returned {
		boundary.Report = said
	} else {
		boundary.LastWords = said
	}
}

// comeBack is settle for a delegation, with a step that tells the giver.
func (b *builder) comeBack(boundary *trace.Boundary, outcome trace.Outcome, text string, at time.Time) {
	notice := b.run.Name(boundary.Receiver) + ": " + plain.Words(outcome) + "\n" + text
	b.settle(boundary, outcome, text, b.say(boundary.Giver, trace.StepNotice, at, notice))
}

// hear is comeBack for news that may be repeated, with or without its text.
func (b *builder) hear(boundary *trace.Boundary, outcome trace.Outcome, text string, at time.Time) {
	text, known := strings.TrimSpace(text), cmp.Or(boundary.Report, boundary.LastWords).Text
	if outcome != boundary.Outcome || text != "" && text != known && clip(text, b.limits.brief()) != known {
		b.comeBack(boundary, outcome, text, at)
	}
}
