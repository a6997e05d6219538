package audit

import (
	"slices"

	"baton/model"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/model/plain"
	"baton/model/terms"
	"baton/model/trace"
	"baton/model/trace/activity"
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
	noPacket  *model.Packet
	memory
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
	}
	r.memory = r.newMemory()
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

// sameFile reports whether a path that prose names covers a file of the run.
func (r *reader) sameFile(named, file string) bool {
	return terms.SamePath(r.index.Relative(named), file)
}

func (r *reader) among(named []string, file string) bool {
	return slices.ContainsFunc(named, func(name string) bool { return r.sameFile(name, file) })
}

// reading is a brief read as a packet. One that is no packet is still judged as prose.
type reading struct {
	packet     *model.Packet
	sections   []string
	weaknesses lint.Findings
}

func (r *reader) asPacket(brief string) reading {
	documents, err := packetfile.Read([]byte(brief), packetfile.Options{Sections: r.env.Config.Sections})
	if err != nil || len(documents) == 0 {
		return reading{packet: r.noPacket}
	}
	document := documents[len(documents)-1]
	return reading{&document.Packet, stated(document.Packet), lint.Check(document, lint.Env{Now: r.run.Started, Disable: r.env.Config.Lint.Disable})}
}
