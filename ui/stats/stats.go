// Package stats is the view of the figures that show where handoffs fail.
package stats

import (
	"context"
	"errors"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/evals"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// period is a stretch of time that ends now. One of no length is all time.
type period struct {
	name   string
	length time.Duration
}

func periods() []period {
	const day = 24 * time.Hour
	return []period{{"last 24 hours", day}, {"last 7 days", 7 * day}, defaultPeriod(), {"last 90 days", 90 * day}, {"all time", 0}}
}

func defaultPeriod() period { return period{"last 30 days", evals.DefaultPeriod} }

// Pane is the stats view.
type Pane struct {
	pane.Base
	period period
	// narrowed holds the groups to which the figures have been narrowed, the latest last.
	narrowed []evals.Group
	// unfolded shows every row of long lists.
	unfolded bool

	loading, listing, grouping pane.Slot
	// stale is set if the store changed during a load. That load is left to finish, or on a busy store a long one never would.
	stale   bool
	report  *evals.Report
	figures rows
	// groups splits the selected figure, and has the cursor while splitting is set.
	groups    rows
	splitting bool
}

// New makes the pane.
func New(env pane.Env) *Pane {
	return &Pane{Base: pane.Base{Env: env}, period: defaultPeriod(), figures: newRows(), groups: newRows()}
}

// Scope implements pane.Pane.
func (p *Pane) Scope() keys.Scope {
	if p.splitting {
		return keys.StatsGroups()
	}
	return keys.Stats()
}

// Show implements pane.Pane. The figures do not depend on the selected handoff.
func (p *Pane) Show(model.ID) tea.Cmd {
	if p.stale = p.loading.Loading(); p.stale {
		return nil
	}
	if p.report != nil {
		return pane.Aside(p.load) // keys need not wait: they can work on the figures that are showing
	}
	return p.load()
}

// scope is what to count. The period moves with the clock, unless a group has fixed its end.
func (p *Pane) scope() (scope evals.Scope) {
	if len(p.narrowed) > 0 {
		scope = p.narrowed[len(p.narrowed)-1].Scope
	}
	if scope.Until.IsZero() && p.period.length > 0 {
		scope.Since = p.Desk.Now().Add(-p.period.length)
	} else if scope.Until.IsZero() {
		scope.Since = time.Time{}
	}
	return scope
}

func (p *Pane) load() tea.Cmd {
	d, scope := p.Desk, p.scope()
	return pane.Load(&p.loading, func(ctx context.Context) (evals.Report, error) { return d.Stats(ctx, scope) },
		func(report evals.Report) tea.Cmd {
			if p.report = &report; p.stale {
				return tea.Batch(p.list(), p.Show(0))
			}
			return p.list()
		})
}

func (p *Pane) ready() bool { return len(p.figures.Items()) > 0 }

// list and split go through every handoff of the period, which takes longer than a frame.
func (p *Pane) list() tea.Cmd {
	report, unfolded := *p.report, p.unfolded
	return pane.Compute(&p.listing, func() []row { return figureRows(report, unfolded) }, func(figures []row) tea.Cmd {
		p.figures.SetItems(figures)
		return p.split()
	})
}

func (p *Pane) split() tea.Cmd {
	selected, _ := p.figures.Selected()
	unfolded := p.unfolded
	return pane.Compute(&p.grouping, func() []row { return groupRows(selected.Figure, unfolded) }, func(groups []row) tea.Cmd {
		if !p.splitting {
			p.groups = newRows()
		}
		p.groups.SetItems(groups)
		p.splitting = p.splitting && len(groups) > 0
		return nil
	})
}

// active is the list that has the cursor.
func (p *Pane) active() *rows {
	if p.splitting {
		return &p.groups
	}
	return &p.figures
}

// Can implements pane.Pane.
func (p *Pane) Can(action keys.Action) error {
	selected, _ := p.active().Selected()
	_, splits := p.groups.Selected()
	switch {
	case action == keys.StatsPeriod:
	case !p.ready():
		return errors.New("the figures have not loaded yet")
	case action == keys.StatsMore:
		if !p.unfolded && !p.figures.folded() && !p.groups.folded() {
			return errors.New("every row is shown already")
		}
	case !selected.Known(), action == keys.StatsSplit && !splits:
		return errors.New("this figure has no data in the period")
	}
	return nil
}

// Do implements pane.Pane.
func (p *Pane) Do(action keys.Action) tea.Cmd {
	selected, _ := p.active().Selected()
	switch action {
	case keys.StatsOpen, keys.StatsOpenAll:
		return open(selected.Group, action == keys.StatsOpenAll)
	case keys.StatsSplit, keys.StatsFigures:
		p.splitting = action == keys.StatsSplit
	case keys.StatsNarrow:
		p.narrowed, p.splitting = append(p.narrowed, selected.Group), false
		return p.load()
	case keys.StatsPeriod:
		return pane.Open(p.periodPicker())
	case keys.StatsMore:
		p.unfolded = !p.unfolded
		return p.list()
	default:
		if p.active().Move(action) && !p.splitting {
			return pane.AfterFrame(p.split)
		}
	}
	return nil
}

// Back implements pane.Pane. It leaves a figure's groups, and then undoes each narrowing.
func (p *Pane) Back() (tea.Cmd, bool) {
	switch {
	case p.splitting:
		p.splitting = false
		return nil, true
	case len(p.narrowed) > 0:
		p.narrowed = p.narrowed[:len(p.narrowed)-1]
		return p.load(), true
	}
	return nil, false
}

func (p *Pane) periodPicker() *widget.Picker {
	picker := &widget.Picker{Title: "Count the handoffs drafted in", OnPick: func(name string) tea.Cmd {
		p.period = periods()[slices.IndexFunc(periods(), func(o period) bool { return o.name == name })]
		p.narrowed = slices.DeleteFunc(p.narrowed, func(g evals.Group) bool { return !g.Scope.Until.IsZero() })
		return p.load()
	}}
	for _, option := range periods() {
		picker.Choices = append(picker.Choices, widget.Choice{Value: option.name})
	}
	return picker
}
