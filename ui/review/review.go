// Package review is the trace review: the seven audit questions for the
// selected handoff, and for each boundary of an imported run.
package review

import (
	"baton/model"
	"baton/model/trace/audit"
	"baton/ui/keys"
	"baton/ui/pane"
)

// level is how deep the reviewer has gone. A transcript can lie over any level that has a subject.
type level int

const (
	atHandoff level = iota
	atRuns
	atRun
	atBoundary
)

// Pane is the trace review.
type Pane struct {
	pane.Base
	level level

	selected     model.ID
	handoff      *audit.Handoff
	events       source
	handoffSheet *sheet
	handoffLoad  pane.Slot

	shelf shelf
	run   *run
	// runSheet is the open boundary's, or the whole run's.
	runSheet            *sheet
	runLoad, reviewLoad pane.Slot

	transcript *transcript
}

// New makes the pane.
func New(env pane.Env) *Pane { return &Pane{Base: pane.Base{Env: env}, shelf: newShelf()} }

// at is the level in view: with no handoff selected there are only the runs.
func (p *Pane) at() level {
	if p.level == atHandoff && p.selected == 0 {
		return atRuns
	}
	return p.level
}

// Detached implements pane.Detacher.
func (p *Pane) Detached() bool { return p.at() != atHandoff }

// Scope implements pane.Pane.
func (p *Pane) Scope() keys.Scope {
	switch {
	case p.transcript != nil:
		return keys.Transcript()
	case p.at() == atRuns:
		return keys.ReviewedRuns()
	case p.at() == atRun:
		return keys.ReviewedRun()
	case p.at() == atBoundary:
		return keys.ReviewedBoundary()
	}
	return keys.Review()
}

// sheet is the one with the cursor, if any.
func (p *Pane) sheet() *sheet {
	switch p.at() {
	case atHandoff:
		return p.handoffSheet
	case atBoundary:
		return p.runSheet
	}
	return nil
}

func (p *Pane) row() (row, bool) {
	if s := p.sheet(); s != nil {
		return s.Selected()
	}
	return row{}, false
}
