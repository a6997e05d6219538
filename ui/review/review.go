// Package review is the trace review: the seven audit questions for the
// selected handoff, and for each boundary of an imported run.
package review

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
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

// Show implements pane.Pane.
func (p *Pane) Show(id model.ID) tea.Cmd {
	if id != p.selected {
		// Choosing another handoff leaves the list of runs, but never a run under review.
		if p.level == atRuns && p.shelf.job == nil && !p.Focused {
			p.level = atHandoff
		}
		if p.level == atHandoff {
			p.transcript = nil
		}
		p.selected, p.handoff, p.handoffSheet = id, nil, nil
	}
	return tea.Batch(p.loadHandoff(), p.loadShelf(), p.loadReviews())
}

// Reveal implements pane.Pane.
func (p *Pane) Reveal(target pane.Target) tea.Cmd {
	if target.Handoff != 0 {
		p.level, p.transcript = atHandoff, nil
	}
	if target.Run == 0 {
		return nil
	}
	return pane.Load(&p.runLoad, p.Desk.Traces, func(summaries []trace.Summary) tea.Cmd {
		for _, summary := range summaries {
			if summary.ID == target.Run {
				return p.openRun(summary)
			}
		}
		return pane.Warn(target.Run.String() + " is no longer stored")
	})
}

func (p *Pane) loadHandoff() tea.Cmd {
	id, d := p.selected, p.Desk
	if id == 0 {
		p.handoffLoad.Drop()
		return nil
	}
	return pane.Load(&p.handoffLoad, func(ctx context.Context) (*audit.Handoff, error) { return d.AuditHandoff(ctx, id) },
		func(h *audit.Handoff) tea.Cmd {
			if p.handoff, p.events = h, eventSource(h.Events); p.handoffSheet == nil {
				p.handoffSheet = newSheet(handoffRows(h))
			} else {
				p.handoffSheet.SetItems(handoffRows(h))
			}
			return nil
		})
}

// loadReviews follows the open run's reviews. Its audit is costly, and is redone only when its log is imported again.
func (p *Pane) loadReviews() tea.Cmd {
	if p.run == nil {
		return nil
	}
	id, d := p.run.Audit.ID, p.Desk
	return pane.Load(&p.reviewLoad, func(ctx context.Context) (audit.Reviews, error) { return d.Reviews(ctx, id) },
		func(reviews audit.Reviews) tea.Cmd {
			if p.run != nil && p.run.Audit.ID == id {
				p.setAudit(p.run.With(reviews))
			}
			return nil
		})
}

func (p *Pane) setAudit(a *audit.Audit) {
	if p.run.set(a); p.runSheet != nil {
		p.runSheet.SetItems(p.run.rows())
	}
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

// Back implements pane.Pane.
func (p *Pane) Back() (tea.Cmd, bool) {
	switch {
	case p.transcript != nil:
		if !p.transcript.clearSearch() {
			p.transcript = nil
		}
	case p.shelf.job != nil && p.at() == atRuns:
		p.shelf.job.cancel()
	case p.at() == atBoundary:
		p.level, p.runSheet = atRun, nil
	case p.at() == atRun:
		p.level = atRuns
	case p.level == atRuns:
		p.runLoad.Drop()
		p.level = atHandoff
		return nil, p.selected != 0
	default:
		return nil, false
	}
	return nil, true
}

// Do implements pane.Pane.
func (p *Pane) Do(action keys.Action) tea.Cmd {
	if p.transcript != nil {
		return p.transcript.do(action)
	}
	switch action {
	case keys.ReviewOpen:
		return p.open()
	case keys.ReviewRuns:
		p.level, p.runSheet = atRuns, nil
	case keys.ReviewImport:
		return p.askImport()
	case keys.ReviewSort:
		p.run.nextOrder()
	case keys.ReviewNext:
		p.stepBoundary(1)
	case keys.ReviewPrevious:
		p.stepBoundary(-1)
	case keys.ReviewTranscript:
		p.openTranscript()
	case keys.ReviewSearch:
		p.openTranscript()
		return p.transcript.do(action)
	case keys.ReviewReport:
		return p.offerReport()
	case keys.ReviewRescue:
		return p.offerRescue()
	default:
		if !p.move(action) {
			return p.mark(action)
		}
	}
	return nil
}

func (p *Pane) move(action keys.Action) bool {
	switch {
	case p.sheet() != nil:
		return p.sheet().Move(action)
	case p.at() == atRun:
		return p.run.Move(action)
	case p.at() == atRuns:
		return p.shelf.Move(action)
	}
	return true
}

func (p *Pane) open() tea.Cmd {
	switch {
	case p.at() == atRuns:
		shelved, _ := p.shelf.Selected()
		return p.openRun(shelved.Summary)
	case p.at() == atRun && p.run.current().id == lookUps:
		p.run.unfolded = !p.run.unfolded
		p.run.arrange()
	case p.at() == atRun:
		p.level, p.runSheet = atBoundary, newSheet(p.run.rows())
	default:
		r, _ := p.row()
		p.openTranscript()
		if p.transcript.cited = r.cites(); r.Verdict != "" {
			p.transcript.why = r.Verdict.Sign() + " " + r.Text
		}
		p.transcript.goToNumber(r.cites()[0])
	}
	return nil
}

func (p *Pane) stepBoundary(by int) {
	p.run.step(by)
	p.runSheet = newSheet(p.run.rows())
}

func (p *Pane) openTranscript() {
	if p.at() == atHandoff {
		p.transcript = newTranscript(p.events)
		return
	}
	p.transcript = newTranscript(p.run.steps)
	if b, single := p.run.current().boundary(); single && int(b.Start) <= p.transcript.count {
		p.transcript.cursor, p.transcript.centre = max(int(b.Start)-1, 0), true
	}
}

// View implements pane.Pane.
func (p *Pane) View() string {
	t := p.Theme
	switch {
	case p.transcript != nil && p.at() == atHandoff:
		return p.transcript.view(t, p.Frame, t.Strong.Render("Events"))
	case p.transcript != nil:
		return p.transcript.view(t, p.Frame, p.run.title(t))
	case p.at() == atRuns:
		return p.shelf.view(t, p.Frame, p.Desk.Now(), p.runLoad.Loading())
	case p.at() != atHandoff:
		return p.run.view(t, p.Frame, p.runSheet)
	case p.handoffLoad.Err != nil:
		return widget.Empty(t, p.Width, "This handoff cannot be audited.", p.handoffLoad.Err.Error())
	case p.handoff == nil:
		return ""
	}
	frame := p.Frame
	frame.Height -= 3
	runs := widget.Hint(t, keys.For(keys.ReviewImport), "import an agent's log")
	if n := len(p.shelf.Items()); n > 0 {
		runs = widget.Hint(t, keys.For(keys.ReviewRuns), "review "+plain.Count(n, "imported run")) + "  " + runs
	}
	answers := p.handoffSheet.withEvidence(t, p.handoffSheet.view(t, frame), p.events, frame)
	gap := make([]string, max(frame.Height-len(answers), 0))
	return widget.Join([]string{verdict(t, p.handoff.Sheet, p.Width), ""}, answers, gap, []string{widget.Fit(runs, p.Width)})
}
