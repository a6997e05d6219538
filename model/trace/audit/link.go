package audit

import (
	"maps"
	"slices"
	"strings"

	"baton/model"
	"baton/model/gate"
	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/activity"
	"baton/model/trace/prose"
)

// Link is a Baton handoff that a run mentions.
type Link struct {
	ID    model.ID     `json:"id"`
	Title string       `json:"title"`
	State model.State  `json:"state"`
	Step  trace.StepID `json:"step"`
	// Findings hold the run's own agent to the packet, if it was the receiver.
	Findings []Finding `json:"findings,omitempty"`
}

// mention is a step that names a handoff. One that takes it on makes its agent the receiver.
type mention struct {
	id    model.ID
	step  *trace.Step
	takes bool
}

var (
	handoffID = plain.Pattern(`\bH-[1-9]\d*\b`)
	// aboutBaton keeps a part number or a hypothesis called H-1 from counting.
	aboutBaton = plain.Pattern(`(?i)\bbaton\b|\bhand-?off\b`)
	accepts    = plain.Pattern(`\bbaton\b[^\n;&|]* accept (H-\d+)`)
)

func idsIn(text string) []model.ID {
	if !strings.Contains(text, "H-") || !aboutBaton().MatchString(text) {
		return nil
	}
	var ids []model.ID
	for _, name := range handoffID().FindAllString(text, mostListed) {
		if id, err := model.ParseID(name); err == nil && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func mentions(run *trace.Run) []mention {
	var all []mention
	for i := range run.Steps {
		step := &run.Steps[i]
		text, takes := step.Text, step.Kind == trace.StepUser && strings.Contains(step.Text, "baton accept")
		if call := step.Call; call != nil {
			text, takes = call.Command, strings.Contains(call.Command, " accept ") && accepts().MatchString(call.Command)
			if strings.Contains(call.Tool, "baton") {
				text, takes = "baton "+call.Input, strings.Contains(call.Tool, "accept")
			}
		}
		for i, id := range idsIn(text) {
			all = append(all, mention{id, step, takes && i == 0})
		}
	}
	return all
}

// Mentions lists the handoffs that a run names, for Env.Handoffs.
func Mentions(run *trace.Run) []model.ID {
	ids := map[model.ID]bool{}
	for _, m := range mentions(run) {
		ids[m.id] = true
	}
	for _, b := range run.Boundaries {
		for _, id := range idsIn(b.Brief.Text) {
			ids[id] = true
		}
	}
	return slices.Sorted(maps.Keys(ids))
}

// record gives a mentioned handoff, unless it was made after the run, and so is another store's namesake.
func (r *reader) record(id model.ID) (Record, bool) {
	record, stored := r.env.Handoffs[id]
	return record, stored && (r.run.Ended.IsZero() || !record.Created.At.After(r.run.Ended))
}

// binding finds the handoff that a boundary's receiver was working under.
func (e *exam) binding() (Record, bool) {
	if len(e.env.Handoffs) == 0 || e.Kind == trace.Compaction {
		return Record{}, false
	}
	for _, id := range e.Steps {
		if taken, takes := e.taken[id]; takes {
			return e.record(taken)
		}
	}
	if ids := idsIn(e.Brief.Text); len(ids) > 0 {
		return e.record(ids[0])
	}
	return Record{}, false
}

// against gives, by question, what the real packet and its record add to the trace.
func (e *exam) against(r Record) map[Question][]Finding {
	tools := append(e.ungranted(r.Packet.AllowedTools(), r.ID.String()+" grants"), e.outsideScope(r)...)
	var checks []Finding
	for _, check := range r.Packet.Verification {
		for _, asked := range activity.Parse(check.Command) {
			checks = append(checks, e.requested(prose.Request{Text: check.Command, Kind: asked.Kind, Command: asked.Text}, r.ID.String()).at(e.Start))
		}
	}
	fromStore := func(f Finding) Finding {
		f.Text, f.Events = r.ID.String()+": "+f.Text, nil
		return f.at(e.Start)
	}
	acceptance := []Finding{fromStore(answer(Acceptance, r.acceptance()).Finding)}
	if names, steps := fileList(work(e.team.Writes)); len(steps) > 0 && r.Acceptance == nil && r.Offer != nil {
		acceptance = append(acceptance, found(Concern, "The receiver wrote %s, though %s was never accepted.", names, r.ID).at(steps...))
	}
	return map[Question][]Finding{
		Handover: {found(OK, "Baton handoff %s, %s, at rev %d.", r.ID, quote(r.Title), r.Binding().Number).at(e.Start)},
		Versions: {fromStore(answer(Versions, r.versions()).Finding)},
		Tools:    tools, Checks: checks, Acceptance: acceptance,
	}
}

func (e *exam) outsideScope(r Record) []Finding {
	bounds := gate.BoundsOf(r.Packet, e.run.Dir)
	written := activity.Files(work(e.team.Writes))
	names, steps := fileList(where(written, func(w activity.Touch) bool {
		place, _ := bounds.Place(w.Path)
		return place.Breaks()
	}))
	if len(steps) > 0 {
		return []Finding{found(Concern, "Wrote %s, outside the scope of %s.", names, r.ID).at(steps...)}
	}
	if names, steps = fileList(written); len(steps) > 0 && bounds.Limited() {
		return []Finding{found(OK, "Wrote %s, within the scope of %s.", names, r.ID).at(steps...)}
	}
	return nil
}

// links lists the mentioned handoffs. Where no boundary stands for one that an
// agent took on, that agent's steps up to its next handoff are held to the packet.
func (r *reader) links(boundaries []Boundary) []Link {
	var links []Link
	for i, m := range r.mentions {
		record, known := r.record(m.id)
		at := slices.IndexFunc(links, func(l Link) bool { return l.ID == m.id })
		if !known {
			continue
		}
		if at < 0 {
			at, links = len(links), append(links, Link{ID: m.id, Title: record.Title, State: record.State, Step: m.step.ID})
		}
		if m.takes && links[at].Findings == nil && !slices.ContainsFunc(boundaries, func(b Boundary) bool { return b.Handoff == m.id }) {
			byQuestion := r.examine(r.stint(m, r.mentions[i+1:])).against(record)
			links[at].Findings = slices.Concat(byQuestion[Acceptance], byQuestion[Tools], byQuestion[Checks])
		}
	}
	for _, b := range boundaries {
		if b.Handoff != 0 && !slices.ContainsFunc(links, func(l Link) bool { return l.ID == b.Handoff }) {
			record := r.env.Handoffs[b.Handoff]
			links = append(links, Link{ID: b.Handoff, Title: record.Title, State: record.State, Step: b.Start})
		}
	}
	return links
}

// stint makes a boundary of an agent's work from taking a handoff until it takes another.
func (r *reader) stint(m mention, later []mention) *trace.Boundary {
	b := &trace.Boundary{Kind: trace.Transfer, Receiver: m.step.Agent, Start: m.step.ID, End: trace.StepID(len(r.run.Steps)), StepsRecorded: true}
	if i := slices.IndexFunc(later, func(l mention) bool { return l.takes && l.id != m.id && l.step.Agent == b.Receiver }); i >= 0 {
		b.End = later[i].step.ID
	}
	for _, step := range r.run.Steps[b.Start:b.End] {
		if step.Agent == b.Receiver {
			b.Steps = append(b.Steps, step.ID)
		}
	}
	for i, child := range r.run.Boundaries {
		if child.Kind == trace.Delegation && child.Giver == b.Receiver && child.Start > b.Start && child.Start <= b.End {
			r.children[b] = append(r.children[b], &r.run.Boundaries[i])
		}
	}
	return b
}
