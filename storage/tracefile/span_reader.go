package tracefile

import (
	"cmp"
	"slices"
	"time"

	"baton/model/trace"
)

// spanReader turns a tree of spans into steps and boundaries.
type spanReader struct {
	*builder
	// loose instrumentation may record an agent twice, or beside the tool that ran it.
	loose    bool
	pending  map[string]*trace.Boundary // transfers whose receiver has not started, by trace and name
	running  []*span                    // the tools that have started and not ended
	asked    map[string]bool            // the traces whose request has been found
	answered map[string]bool            // and those in which an agent has said something
}

// read adds spans, given in any order, to the run.
func (r *spanReader) read(l *log, spans []*span) {
	r.pending, r.asked, r.answered = map[string]*trace.Boundary{}, map[string]bool{}, map[string]bool{}
	spans = arrange(l, spans)
	if !slices.ContainsFunc(spans, func(s *span) bool { return s.role != spanTool && s.output != "" }) {
		r.run.Unrecorded = append(r.run.Unrecorded, trace.AspectMessages)
	}
	if len(spans) > 0 {
		r.identify(spans[0].trace)
	}
	for _, s := range spans {
		r.start(s)
	}
	// A parent ends after its children.
	slices.Reverse(spans)
	slices.SortStableFunc(spans, func(x, y *span) int { return x.end.Compare(y.end) })
	for _, s := range spans {
		r.end(s)
	}
	r.sortByTime = true
}

func (r *spanReader) start(s *span) {
	if above := s.above; above != nil {
		s.owner, s.through, s.wrapped = above.owner, above.through, s.wrapped || above.wrapped
		switch above.role {
		case spanAgent:
			s.owner, s.through = above, nil
		case spanTool:
			s.through = above
		}
	}
	switch s.role {
	case spanOther:
		if s.owner == nil {
			r.ask(s, whoeverAnswers)
		}
	case spanAgent:
		r.startAgent(s)
	case spanModel:
		r.ask(s, r.agentOf(s))
		if s.owner != nil && s.owner.held != nil && s.owner.held.AllowedTools == nil {
			s.owner.held.AllowedTools = s.tools
		}
	case spanTool:
		r.startTool(s)
	case spanHandoff:
		r.transfer(s, 0)
	}
}

func (r *spanReader) agentOf(s *span) trace.AgentID {
	if s.owner != nil {
		return s.owner.agent
	}
	return r.named(cmp.Or(s.from, "agent"))
}

// ask takes the first input of each trace as the user's words.
func (r *spanReader) ask(s *span, agent trace.AgentID) {
	if !r.asked[s.trace] && s.input != "" && !r.helpers[agent] {
		r.asked[s.trace] = true
		r.say(agent, trace.StepUser, s.start, s.input)
	}
}

func (r *spanReader) startTool(s *span) {
	s.agent = r.agentOf(s)
	id := cmp.Or(s.callID, s.id)
	if id != "" {
		id = s.trace + "/" + id
	}
	s.step = r.call(s.agent, s.start, id, s.name, jsonText(s.input))
	if !s.end.IsZero() {
		r.result(s.step, cmp.Or(s.output, s.failure), s.failure != "")
	}
	r.running = append(slices.DeleteFunc(r.running, func(tool *span) bool { return tool.end.Before(s.start) }), s)
	if s.to != "" {
		r.transfer(s, s.step)
	}
}

func (r *spanReader) transfer(s *span, step trace.StepID) {
	giver := r.agentOf(s)
	if s.from != "" && nameKey(s.from) != nameKey(r.run.Name(giver)) {
		giver = r.named(s.from)
	}
	if s.to == "" {
		r.say(giver, trace.StepNotice, s.start, "A handoff failed. "+s.failure)
		return
	}
	if step == 0 {
		step = r.say(giver, trace.StepNotice, s.start, "Handed off to "+s.to+". "+s.failure)
	}
	boundary := r.boundary(trace.Transfer, s.id, giver, r.named(s.to), step)
	boundary.From, boundary.To = clip(s.from, maxNameBytes), clip(s.to, maxNameBytes)
	boundary.Brief.WithHistory, boundary.StepsRecorded = true, false
	r.pending[s.trace+nameKey(s.to)] = boundary
}

func (r *spanReader) startAgent(s *span) {
	if r.loose && s.owner == nil && s.through == nil {
		s.through = r.runningAround(s)
		if s.through != nil {
			s.owner = s.through.owner
		}
	}
	key := s.trace + nameKey(s.name)
	transfer := r.pending[key]
	delete(r.pending, key)
	switch {
	case s.owner != nil && r.loose && nameKey(s.owner.name) == nameKey(s.name):
		s.role, s.agent = spanOther, s.owner.agent
		s.owner.output = cmp.Or(s.owner.output, s.output)
	case s.owner == nil && (s.through == nil || !s.wrapped), r.loose && transfer != nil && transfer.Giver == r.agentOf(s):
		s.agent = r.named(s.name)
	default:
		r.delegate(s)
	}
	if transfer != nil {
		transfer.Receiver, transfer.StepsRecorded, transfer.AllowedTools = s.agent, true, s.tools
		s.held = cmp.Or(s.held, transfer)
	}
	r.ask(s, s.agent)
}

// runningAround finds another agent's tool that ran for the whole of a span.
func (r *spanReader) runningAround(s *span) *span {
	var around *span
	for _, tool := range slices.Backward(r.running) {
		if tool.trace != s.trace || tool.owner == nil || tool.end.Before(s.end) || nameKey(tool.owner.name) == nameKey(s.name) {
			continue
		}
		// Of tools running side by side, the one that ended with the agent is the one that ran it.
		if around == nil || tool.end.Before(around.end) {
			around = tool
		}
	}
	return around
}

func (r *spanReader) delegate(s *span) {
	var start trace.StepID
	giver, name, brief := r.agentOf(s), s.name, s.input
	if tool := s.through; tool != nil {
		arguments := jsonText(tool.input)
		start, brief = tool.step, cmp.Or(briefIn(arguments), brief)
		name = cmp.Or(arguments.Get("subagent_type").Str, name)
	}
	if start == 0 {
		start = r.say(giver, trace.StepNotice, s.start, "Delegated to "+name+".")
	}
	s.agent = r.helper(s.trace+"/"+s.id, name)
	s.held = r.boundary(trace.Delegation, s.id, giver, s.agent, start)
	s.held.AllowedTools = s.tools
	if brief != "" || s.through != nil && jsonText(s.through.input).IsObject() {
		r.brief(s.held, brief, start)
	}
}

func (r *spanReader) end(s *span) {
	at := cmp.Or(s.end, s.start)
	switch s.role {
	case spanOther:
		// A workflow's own span speaks only when nothing inside it has.
		if s.owner == nil && s.through == nil && !r.answered[s.trace] && s.output != "" {
			r.answered[s.trace] = r.say(r.agentOf(s), trace.StepMessage, at, s.output) != 0
		}
	case spanModel:
		r.answered[s.trace] = r.answered[s.trace] || s.output != ""
		r.say(r.agentOf(s), trace.StepMessage, at, s.output)
		r.say(r.agentOf(s), trace.StepError, at, s.failure)
		if s.owner != nil {
			s.owner.said = cmp.Or(s.output, s.owner.said)
		}
	case spanAgent:
		r.answered[s.trace] = r.answered[s.trace] || s.output != ""
		if s.said == "" {
			r.say(s.agent, trace.StepMessage, at, s.output)
		}
		r.say(s.agent, trace.StepError, at, s.failure)
		r.endAgent(s, at)
	}
}

func (r *spanReader) endAgent(s *span, at time.Time) {
	outcome, text := trace.Returned, cmp.Or(s.said, s.output)
	if s.through != nil && s.through.failure == "" {
		text = cmp.Or(text, words(jsonText(s.through.output).Get("content")), s.through.output)
	}
	switch {
	case s.held == nil:
		return
	case s.failure != "":
		outcome, text = trace.Errored, s.failure
	case s.end.IsZero():
		s.held.Outcome = trace.NeverReturned
		return
	}
	if s.held.Kind == trace.Delegation {
		r.comeBack(s.held, outcome, text, at)
	} else {
		s.held.Outcome = outcome
	}
}
