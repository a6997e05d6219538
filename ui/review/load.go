package review

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/ui/pane"
)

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

func (p *Pane) loadShelf() tea.Cmd {
	d := p.Desk
	return pane.Load(&p.shelf.load, func(ctx context.Context) ([]shelved, error) {
		summaries, err := d.Traces(ctx)
		if err != nil {
			return nil, err
		}
		confirmed, err := d.ConfirmedBoundaries(ctx)
		runs := make([]shelved, len(summaries))
		for i, summary := range summaries {
			runs[i] = shelved{summary, confirmed[summary.ID]}
		}
		return runs, err
	}, func(runs []shelved) tea.Cmd {
		p.shelf.SetItems(runs)
		return p.followRun(runs)
	})
}

// followRun audits the open run again if its log has grown, and closes it if it was purged.
func (p *Pane) followRun(runs []shelved) tea.Cmd {
	if p.run == nil || p.runLoad.Loading() {
		return nil
	}
	i := slices.IndexFunc(runs, func(s shelved) bool { return s.ID == p.run.Audit.ID })
	if i < 0 {
		if p.level > atRuns {
			p.level, p.transcript = atRuns, nil
		}
		p.run, p.runSheet = nil, nil
		return nil
	}
	if runs[i].Summary == p.shelf.opened {
		return nil
	}
	return p.audit(runs[i].Summary, p.setAudit)
}

func (p *Pane) audit(summary trace.Summary, then func(*audit.Audit)) tea.Cmd {
	d := p.Desk
	return pane.Load(&p.runLoad, func(ctx context.Context) (*audit.Audit, error) { return d.Audit(ctx, summary.ID) }, func(a *audit.Audit) tea.Cmd {
		p.shelf.opened = summary
		then(a)
		return nil
	})
}

func (p *Pane) openRun(summary trace.Summary) tea.Cmd {
	if p.run != nil && summary == p.shelf.opened {
		p.level = atRun
		return nil
	}
	return p.audit(summary, func(a *audit.Audit) {
		p.shelf.Select(a.ID.String())
		p.level, p.run, p.runSheet, p.transcript = atRun, newRun(a), nil, nil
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
