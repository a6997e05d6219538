package review

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/plain"
	"baton/model/trace"
	"baton/model/trace/audit"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// shelved is a stored run, and how far its review has come.
type shelved struct {
	trace.Summary
	confirmed int
}

// shelf is the list of stored runs.
type shelf struct {
	widget.List[shelved]
	load pane.Slot
	job  *job
	// opened is the open run as it was when audited.
	opened trace.Summary
}

func newShelf() shelf {
	return shelf{List: widget.List[shelved]{ID: func(s shelved) string { return s.ID.String() }}}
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

func (s *shelf) view(t *themes.Theme, frame pane.Frame, now time.Time, opening bool) string {
	head := []string{titled(t, "Imported runs", t.Muted.Render(plain.Count(len(s.Items()), "run")), frame.Width), ""}
	switch {
	case s.job != nil:
		head = append(head, s.job.view(t, frame.Width), "")
	case opening:
		head[1] = t.Muted.Render("Auditing…")
	case s.load.Err != nil:
		return widget.Empty(t, frame.Width, "The runs cannot be listed.", s.load.Err.Error())
	case len(s.Items()) == 0:
		return widget.Empty(t, frame.Width, "No run has been imported.",
			"Press "+keys.For(keys.ReviewImport)+" to import a log from Claude Code, Codex or another framework. The run need never have used Baton.")
	}
	frame.Height -= len(head)
	return widget.Join(head, s.View(t, frame, func(run shelved, width int, _ bool) []string { return run.draw(t, now, width) }))
}

func (s shelved) draw(t *themes.Theme, now time.Time, width int) []string {
	id := widget.Pad(t.Accent.Render(s.ID.String()), len("T-100 "))
	when := s.Started
	if when.IsZero() {
		when = s.Imported
	}
	ended := t.Muted
	if s.Ending == trace.EndErrored || s.Ending == trace.EndUnfinished || s.Ending == trace.EndInterrupted {
		ended = t.Bad
	}
	facts := []string{t.Muted.Render(plain.Line(string(s.Format))), t.Muted.Render(plain.Count(s.Boundaries, "boundary"))}
	if s.Unfinished > 0 {
		facts = append(facts, t.Bad.Render(fmt.Sprintf("%d unfinished", s.Unfinished)))
	}
	if s.Ending != trace.EndUnknown {
		facts = append(facts, ended.Render(strings.Replace(string(s.Ending), string(trace.EndUnfinished), "cut short", 1)))
	}
	return []string{
		widget.Spread(id+plain.Line(s.Title), t.Muted.Render(widget.Age(now, when)), width),
		widget.Spread(strings.Repeat(" ", widget.Width(id))+strings.Join(facts, t.Muted.Render(" · ")), progress(t, s.confirmed, s.Boundaries), width),
	}
}

func progress(t *themes.Theme, confirmed, boundaries int) string {
	switch {
	case boundaries == 0:
		return ""
	case confirmed >= boundaries:
		return t.Good.Render("✓ all confirmed")
	}
	return t.Muted.Render(fmt.Sprintf("%d/%d confirmed", confirmed, boundaries))
}
