package audit

import (
	"slices"

	"baton/model"
	"baton/model/plain"
	"baton/model/terms"
	"baton/model/trace"
	"baton/model/trace/activity"
	"baton/model/trace/prose"
)

// reader holds what is worked out once for a whole run.
type reader struct {
	run   *trace.Run
	env   Env
	index *activity.Index
	names []string // by agent, safe to print
	// children are the delegations made while a boundary's receiver held the work.
	children map[*trace.Boundary][]*trace.Boundary
	// Per agent and in order: said is its messages, told adds the briefs that it gave, and heard what was said to it.
	said, told, heard map[trace.AgentID][]utterance
	// firstGap is the first boundary's start after which some agent's steps are missing.
	firstGap trace.StepID
	// mentions are the steps that name a Baton handoff, and taken those that take one on.
	mentions []mention
	taken    map[trace.StepID]model.ID
	// summaries are the steps at which each agent's history was compacted.
	summaries map[trace.AgentID][]trace.StepID
	// A text is weighed for several questions, and runs repeat themselves, so each reading of one is kept.
	prose     func(string) prose.Text
	hedgesIn  func(string) []prose.Hedge
	claimsIn  func(string) []prose.Claim
	ordersIn  func(string) orders
	readBrief func(string) reading
	// shared gives the first copy of a text.
	shared   func(string) string
	noPacket *model.Packet
}

type utterance struct {
	trace.Quote
	by string
}

func newReader(run *trace.Run, env Env) *reader {
	r := &reader{
		run: run, env: env, index: activity.NewIndex(run), children: map[*trace.Boundary][]*trace.Boundary{},
		heard: map[trace.AgentID][]utterance{}, said: map[trace.AgentID][]utterance{}, told: map[trace.AgentID][]utterance{},
		summaries: map[trace.AgentID][]trace.StepID{}, noPacket: &model.Packet{},
		shared: remembered(func(text string) string { return text }),
	}
	r.prose, r.readBrief = remembered(prose.Read), remembered(r.asPacket)
	r.hedgesIn = remembered(func(text string) []prose.Hedge { return first(r.prose(text).Hedges(), mostHedges) })
	r.claimsIn = remembered(func(text string) []prose.Claim { return r.prose(text).Claims() })
	r.ordersIn = remembered(func(text string) orders {
		brief := r.prose(text)
		return orders{brief.Limits(r.index), brief.Requests(), brief.AsksForLookUp(), brief.AsksForChange(), brief.AsksForWriting()}
	})
	r.names = each(run.Agents, func(a trace.Agent) string { return plain.Line(a.Name) })
	holding := map[trace.AgentID]*trace.Boundary{}
	for i := range run.Boundaries {
		b := &run.Boundaries[i]
		if parent := holding[b.Giver]; parent != nil && b.Kind == trace.Delegation && (parent.End == 0 || b.Start < parent.End) {
			r.children[parent] = append(r.children[parent], b)
		}
		if !b.StepsRecorded && r.firstGap == 0 {
			r.firstGap = b.Start
		}
		if b.Kind == trace.Compaction {
			r.summaries[b.Giver] = append(r.summaries[b.Giver], b.Start)
		}
		if b.Kind != trace.Compaction || holding[b.Receiver] == nil || holding[b.Receiver].Kind == trace.Compaction {
			holding[b.Receiver] = b
		}
	}
	r.listen()
	if len(env.Handoffs) > 0 {
		r.mentions, r.taken = mentions(run), map[trace.StepID]model.ID{}
	}
	for _, m := range where(r.mentions, func(m mention) bool { return m.takes }) {
		r.taken[m.step.ID] = m.id
	}
	return r
}

// listen sorts out who said and heard what.
func (r *reader) listen() {
	for i := range r.run.Steps {
		switch step := &r.run.Steps[i]; step.Kind {
		case trace.StepMessage:
			own := utterance{trace.Quote{Text: step.Text, Step: step.ID}, r.name(step.Agent)}
			r.said[step.Agent], r.heard[step.Agent] = append(r.said[step.Agent], own), append(r.heard[step.Agent], own)
		case trace.StepUser:
			r.heard[step.Agent] = append(r.heard[step.Agent], utterance{trace.Quote{Text: step.Text, Step: step.ID}, "the user"})
		}
	}
	for agent, said := range r.said {
		r.told[agent] = slices.Clone(said)
	}
	for _, b := range r.run.Boundaries {
		if b.Kind == trace.Delegation && b.Report.Text != "" {
			r.heard[b.Giver] = append(r.heard[b.Giver], utterance{b.Report, r.name(b.Receiver)})
		}
		if b.Kind == trace.Delegation && b.Brief.Status == trace.BriefPresent {
			r.told[b.Giver] = append(r.told[b.Giver], utterance{trace.Quote{Text: b.Brief.Text, Step: b.Start}, "the brief to " + r.name(b.Receiver)})
		}
	}
	for _, byAgent := range []map[trace.AgentID][]utterance{r.told, r.heard} {
		for _, utterances := range byAgent {
			slices.SortStableFunc(utterances, func(a, b utterance) int { return int(a.Step - b.Step) })
		}
	}
}

func (r *reader) name(agent trace.AgentID) string { return r.names[agent] }

// remembered keeps the latest readings. Boundaries are examined in order, so older ones are seldom wanted.
func remembered[T any](read func(string) T) func(string) T {
	const most = 1024
	known := map[string]T{}
	return func(text string) T {
		value, ok := known[text]
		if !ok {
			if len(known) == most {
				clear(known)
			}
			value = read(text)
			known[text] = value
		}
		return value
	}
}

// orders is what a brief asks of its receiver.
type orders struct {
	limits                                       prose.Limits
	requests                                     []prose.Request
	asksForLookUp, asksForChange, asksForWriting bool
}

// exam is one boundary under examination.
type exam struct {
	*reader
	*trace.Boundary
	orders
	// written is the brief read as a packet.
	written  *model.Packet
	sections []string // those that it fills
	// own is what the receiver did; team adds what those it delegated to did.
	own, team activity.Log
	members   map[trace.AgentID]bool
	// seen is set when all that the team did is in the log, so that absence is proof.
	seen bool
	// bound is set when a Baton packet, and not the brief alone, is the contract.
	bound bool
	// until is the last step at which the receiver is known to have held the work.
	until trace.StepID
}

func (r *reader) examine(b *trace.Boundary) *exam {
	e := &exam{
		reader: r, Boundary: b, written: r.noPacket, own: r.index.Of(b.Steps), members: map[trace.AgentID]bool{},
		seen: r.run.Records(trace.AspectToolCalls) && (len(b.Steps) > 0 || b.Outcome != trace.OutcomeUnknown), until: max(b.Start, b.End),
	}
	if b.Brief.Status == trace.BriefPresent {
		e.orders = r.ordersIn(b.Brief.Text)
	}
	if len(b.Steps) > 0 {
		e.until = max(e.until, b.Steps[len(b.Steps)-1])
	}
	steps := e.gather(b, 0)
	slices.Sort(steps)
	e.team = r.index.Of(steps)
	return e
}

// gather lists the steps of a receiver and of those below it. The depth is
// limited so that a long chain of delegations costs no more than a wide one.
func (e *exam) gather(b *trace.Boundary, depth int) []trace.StepID {
	const deepest = 8
	e.members[b.Receiver] = true
	e.seen = e.seen && b.StepsRecorded && depth < deepest
	steps := slices.Clone(b.Steps)
	if depth < deepest {
		for _, child := range e.children[b] {
			steps = append(steps, e.gather(child, depth+1)...)
		}
	}
	return steps
}

// blind says why a step that is not in the log may still have happened.
func (e *exam) blind() Finding {
	if !e.run.Records(trace.AspectToolCalls) {
		return runWide("This log does not record every tool call, so reads, writes and checks cannot be traced.")
	}
	if e.StepsRecorded && len(e.Steps) == 0 {
		return runWide("The log ends before the receiver does anything.")
	}
	return runWide("The receiver's own steps are missing from the log, wholly or in part.")
}

// unreadable reports whether the receiver's task was stated somewhere other than in a brief that can be read.
func (e *exam) unreadable() bool {
	return e.Brief.Status == trace.BriefEncrypted || e.Brief.Status == trace.BriefNotRecorded ||
		e.Brief.Status == trace.BriefEmpty && e.Brief.WithHistory && e.Kind != trace.Delegation
}

func (e *exam) noBrief() Finding {
	if e.Brief.Status == trace.BriefEmpty {
		return runWide("The " + e.briefWord() + " is empty: the receiver got the conversation so far, and no statement of its task.")
	}
	if e.Brief.Status == trace.BriefEncrypted {
		return runWide("The " + e.briefWord() + " is encrypted, so what it asked and allowed cannot be read.")
	}
	return runWide("This log does not record the " + e.briefWord() + ", so what it asked and allowed cannot be read.")
}

func (e *exam) briefWord() string {
	if e.Kind == trace.Compaction {
		return "summary"
	}
	return "brief"
}

// sameFile reports whether a path that prose names covers a file of the run.
func (r *reader) sameFile(named, file string) bool {
	return terms.SamePath(r.index.Relative(named), file)
}

func (r *reader) among(named []string, file string) bool {
	return slices.ContainsFunc(named, func(name string) bool { return r.sameFile(name, file) })
}

// work keeps the writes to the project's own files.
func work(writes []activity.Touch) []activity.Touch {
	return where(writes, func(w activity.Touch) bool { return !w.Scratch })
}

// fileList names touched files, and cites the first touch of each.
func fileList(touches []activity.Touch) (names string, steps []trace.StepID) {
	files := activity.Files(touches)
	return some(each(files, touchPath)), each(files, touchStep)
}
