// Package audit answers the seven audit questions for each boundary of a run,
// and for a handoff in the store. It reports what the record shows, and
// "unknown" where the record is silent.
package audit

import (
	"cmp"
	"slices"
	"sort"

	"baton/model"
	"baton/model/lint"
	"baton/model/packetfile"
	"baton/model/trace"
	"baton/model/trace/activity"
)

// Env is what a run is audited against. Every part may be left out.
type Env struct {
	Config model.Config
	// Handoffs holds the stored handoffs among the run's Mentions.
	Handoffs map[model.ID]Record
}

// Audit is a run with its questions answered. Its JSON holds no steps.
type Audit struct {
	// ID is zero for a run that is not stored.
	ID trace.ID `json:"id,omitzero"`
	*trace.Run
	// NoSteps hides the run's steps from JSON.
	NoSteps   *struct{} `json:"steps,omitempty"`
	StepCount int       `json:"step_count"`
	ToolCalls int       `json:"tool_calls"`
	// Findings weigh the run's own last words, and the checks that its user asked for.
	Findings []Finding `json:"findings,omitempty"`
	Handoffs []Link    `json:"handoffs,omitempty"`
	// Throughout is each run-wide finding, once.
	Throughout []General `json:"throughout,omitempty"`
	Review     Review    `json:"review,omitempty"`
	// Boundaries are in trace order.
	Boundaries []Boundary `json:"boundaries"`
}

// General is a run-wide finding, and how many boundaries it holds for.
type General struct {
	Question   Question `json:"question"`
	Text       string   `json:"text"`
	Boundaries int      `json:"boundaries"`
}

// Boundary is a boundary with its answers.
type Boundary struct {
	// Number counts from 1, in trace order.
	Number int `json:"number"`
	*trace.Boundary
	// LookUp marks a short read-only errand that came back and raises no concern.
	LookUp bool `json:"lookup,omitempty"`
	// Handoff is the Baton handoff that the receiver worked under.
	Handoff model.ID `json:"handoff,omitzero"`
	Sheet
	// Written is the brief read as a packet, and Lint what is weak in that.
	Written *model.Packet `json:"-"`
	Lint    lint.Findings `json:"lint,omitempty"`

	// routine is LookUp before any review.
	routine bool
}

// Of audits a run.
func Of(run *trace.Run, env Env) *Audit {
	a := &Audit{Run: run, StepCount: len(run.Steps), ToolCalls: run.ToolCalls(), Boundaries: make([]Boundary, len(run.Boundaries))}
	r := newReader(run, env)
	for i := range run.Boundaries {
		a.Boundaries[i] = r.examine(&run.Boundaries[i]).audit()
		a.Boundaries[i].Number = i + 1
	}
	a.Findings, a.Handoffs = r.runFindings(), r.links(a.Boundaries)
	a.Throughout = throughout(a.Boundaries)
	return a
}

func (e *exam) audit() Boundary {
	b := Boundary{Boundary: e.Boundary, Written: e.written}
	var linked map[Question][]Finding
	if record, bound := e.binding(); bound {
		b.Handoff, linked, e.bound = record.ID, e.against(record), true
	}
	errand := !e.bound && e.isErrand()
	if !errand && e.Brief.Status == trace.BriefPresent {
		read := e.readBrief(e.Brief.Text)
		b.Lint, b.Written, e.written, e.sections = read.weaknesses, read.packet, read.packet, read.sections
	}
	answers := make(Answers, 0, len(Questions()))
	for i, findings := range [][]Finding{
		e.handover(b.Lint, errand), e.versions(), e.evidence(), e.assumptions(), e.tools(), e.checks(), e.acceptance(),
	} {
		question := Questions()[i]
		if stored := linked[question]; len(stored) > 0 {
			findings = slices.Concat(stored, where(findings, func(f Finding) bool { return !f.RunWide }))
		}
		answers = append(answers, e.compact(answer(question, findings)))
	}
	b.Sheet = newSheet(string(e.Outcome), answers)
	b.routine = errand && e.Outcome == trace.Returned && answers.Count(Concern) == 0
	b.LookUp = b.routine
	return b
}

// compact holds an answer in as little memory as it can: most findings are worded alike at every boundary.
func (r *reader) compact(a Answer) Answer {
	a.Text, a.More = r.shared(a.Text), append([]Finding(nil), a.More...)
	for i := range a.More {
		a.More[i].Text = r.shared(a.More[i].Text)
	}
	return a
}

// isErrand reports whether the boundary is a short read-only look-up, which needs no packet.
func (e *exam) isErrand() bool {
	const longestBrief, mostCalls = 600, 30
	if e.Kind != trace.Delegation || e.Brief.Status != trace.BriefPresent || len(e.Brief.Text) > longestBrief {
		return false
	}
	acted := len(e.team.Writes)+len(e.team.Checks)+len(e.team.Opaque) > 0 || len(e.children[e.Boundary]) > 0
	if acted || len(e.team.Calls) > mostCalls || !e.run.Records(trace.AspectToolCalls) {
		return false
	}
	return e.asksForLookUp || e.seen && len(e.team.Calls) > 0 && !e.asksForChange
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

func throughout(boundaries []Boundary) []General {
	var general []General
	for _, b := range boundaries {
		for _, a := range b.Answers {
			for _, f := range where(a.Findings(), func(f Finding) bool { return f.RunWide }) {
				i := slices.IndexFunc(general, func(g General) bool { return g.Text == f.Text })
				if i < 0 {
					i, general = len(general), append(general, General{Question: a.Question, Text: f.Text})
				}
				// One finding can leave several questions open; it is counted under the first.
				if general[i].Question == a.Question {
					general[i].Boundaries++
				}
			}
		}
	}
	slices.SortStableFunc(general, func(a, b General) int { return a.Question.Number() - b.Question.Number() })
	return general
}

// Order is a way to sort boundaries.
type Order string

// The orders.
const (
	ByOutcome Order = "outcome" // unfinished first, then in trace order
	ByConcern Order = "concern" // unfinished first, then most concerns
	ByTime    Order = "time"
)

// Orders lists every order, the usual one first.
func Orders() []Order { return []Order{ByOutcome, ByConcern, ByTime} }

// Sorted gives the boundaries in that order, with the look-ups apart.
func (a *Audit) Sorted(order Order) (boundaries, lookUps []Boundary) {
	all := slices.Clone(a.Boundaries)
	weight := func(b Boundary) int {
		if b.LookUp {
			return -1
		}
		weight := 0
		if b.Outcome.Unfinished() && order != ByTime {
			weight = len(b.Answers) + 1
		}
		if order == ByConcern {
			weight += b.Answers.Count(Concern)
		}
		return weight
	}
	slices.SortFunc(all, func(a, b Boundary) int { return cmp.Or(weight(b)-weight(a), a.Number-b.Number) })
	folded := sort.Search(len(all), func(i int) bool { return all[i].LookUp })
	return all[:folded:folded], all[folded:]
}

// Boundary finds a boundary by its number.
func (a *Audit) Boundary(number int) (Boundary, error) {
	switch {
	case len(a.Boundaries) == 0:
		return Boundary{}, model.Errorf(model.CodeNotFound, "this run has no boundary, since the work never changed hands; leave out --boundary")
	case number < 1 || number > len(a.Boundaries):
		return Boundary{}, model.Errorf(model.CodeNotFound, "this run has no boundary %d; choose from 1 to %d", number, len(a.Boundaries))
	}
	return a.Boundaries[number-1], nil
}

func touchPath(t activity.Touch) string       { return t.Path }
func touchStep(t activity.Touch) trace.StepID { return t.Step }
