// Package audit answers the seven audit questions for each boundary of a run,
// and for a handoff in the store. It reports what the record shows, and
// "unknown" where the record is silent.
package audit

import (
	"runtime"
	"slices"
	"sync"

	"baton/model"
	"baton/model/lint"
	"baton/model/trace"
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
	for i := range a.Boundaries {
		a.Boundaries[i].Number, a.Boundaries[i].Boundary = i+1, &run.Boundaries[i]
	}
	const fewestPerWorker = 512
	var workers sync.WaitGroup
	for share := range slices.Chunk(a.Boundaries, max(fewestPerWorker, len(a.Boundaries)/runtime.GOMAXPROCS(0)+1)) {
		own := *r
		own.memory = r.newMemory()
		workers.Go(func() {
			for i := range share {
				own.examine(share[i].Boundary).fill(&share[i])
			}
		})
	}
	workers.Wait()
	a.Findings, a.Handoffs = r.runFindings(), r.links(a.Boundaries)
	a.Throughout = throughout(a.Boundaries)
	return a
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
