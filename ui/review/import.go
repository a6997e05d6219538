package review

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/themes"
	"baton/ui/pane"
	"baton/ui/widget"
)

// job is an import under way. Its worker writes the position, and the screen reads it.
type job struct {
	cancel   context.CancelFunc
	position atomic.Pointer[position]
}

type position struct {
	name        string
	done, total int64
}

type imported struct {
	runs []desk.TraceImport
	err  error
}

func (p *Pane) askImport() tea.Cmd {
	return pane.Open(&widget.Prompt{
		Title: "Import a log", Placeholder: "a file or a folder", Optional: true,
		Body: "Secrets are masked, and a log that has grown keeps its review. Leave this empty for this repository's recent Claude Code and Codex logs.",
		OnSubmit: func(name string) tea.Cmd {
			return pane.Aside(func() tea.Cmd { return p.startImport(name) })
		},
	})
}

func (p *Pane) startImport(name string) tea.Cmd {
	ctx, cancel := context.WithCancel(context.Background())
	j, d := &job{cancel: cancel}, p.Desk
	j.position.Store(&position{name: "recent logs"})
	p.level, p.shelf.job = atRuns, j
	if name != "" {
		name = p.Path(name)
	}
	return tea.Batch(pane.Redraw(func() bool { return p.shelf.job == j }), pane.Run(func(context.Context) (imported, error) {
		defer cancel()
		return j.work(ctx, d, name), nil
	}, p.finishImport))
}

func (j *job) work(ctx context.Context, d *desk.Desk, path string) (result imported) {
	paths, store := []string{path}, d.ImportTraces
	if path == "" {
		store = func(ctx context.Context, path string, progress func(done, total int64)) ([]desk.TraceImport, error) {
			runs, _, err := d.ImportFound(ctx, path, progress)
			return runs, err
		}
		if paths, result.err = d.RecentLogs(ctx, desk.RecentLogLimit); result.err == nil && len(paths) == 0 {
			result.err = model.Errorf(model.CodeNotFound, "no Claude Code or Codex log of this repository was found; name a file instead")
		}
	}
	for _, path := range paths {
		runs, err := store(ctx, path, func(done, total int64) { j.position.Store(&position{filepath.Base(path), done, total}) })
		if result.runs, result.err = append(result.runs, runs...), errors.Join(result.err, err); ctx.Err() != nil {
			break
		}
	}
	return result
}

func (p *Pane) finishImport(result imported) tea.Cmd {
	p.shelf.job = nil
	stored := plain.Count(len(result.runs), "run")
	switch {
	case errors.Is(result.err, context.Canceled):
		return pane.Warn("Import cancelled; " + stored + " stored")
	case result.err != nil && len(result.runs) > 0:
		return pane.Warn("Imported " + stored + ", but " + result.err.Error())
	case result.err != nil:
		return pane.Fail(result.err)
	case len(result.runs) != 1:
		return pane.Notify("Imported " + stored)
	}
	run := result.runs[0]
	notice := pane.Notify(fmt.Sprintf("%s %s, with %s", run.ID, run.Status, plain.Count(run.NewSteps, "new step")))
	if len(run.Faults) > 0 {
		notice = pane.Warn(fmt.Sprintf("%s %s; %s", run.ID, run.Status, run.Faults[0]))
	}
	if p.at() != atRuns {
		return notice
	}
	return tea.Batch(notice, p.openRun(run.Summary))
}

func (j *job) view(t *themes.Theme, width int) string {
	const cells = 20
	at, share := j.position.Load(), int64(0)
	if at.total > 0 {
		share = min(at.done*100/at.total, 100)
	}
	full := int(share) * cells / 100
	bar := t.Accent.Render(strings.Repeat("█", full)) + t.Faint.Render(strings.Repeat("░", cells-full))
	return widget.Spread("Importing "+plain.Line(at.name), fmt.Sprintf("%s %3d%%  %s", bar, share, widget.Hint(t, "esc", "cancel")), width)
}
