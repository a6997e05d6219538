// Package timeline is the decision timeline: what happened in a handoff's whole
// context, oldest first, with a lane for each agent.
package timeline

import (
	"context"
	"errors"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/ui/act"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// Pane is the decision timeline.
type Pane struct {
	pane.Base
	actions act.Actions

	id      model.ID
	loading pane.Slot
	history *history
	filter  filter
	rows    widget.List[*moment]
	// shown counts the rows that are not dates.
	shown int
	lanes lanes
	diff  revisionDiff

	// held is set once the cursor must stay where it is, whatever others write.
	held bool
	// sought picks the moment to put the cursor on when the next load arrives.
	sought func(*moment) bool
}

// New makes the pane.
func New(env pane.Env) *Pane {
	p := &Pane{Base: pane.Base{Env: env}, actions: act.New(env.Desk)}
	p.rows.ID, p.rows.Heading = func(m *moment) string { return m.id }, (*moment).isDate
	return p
}

// Scope implements pane.Pane.
func (*Pane) Scope() keys.Scope { return keys.Timeline() }

// Show implements pane.Pane.
func (p *Pane) Show(id model.ID) tea.Cmd {
	if id != p.id {
		p.id, p.held, p.sought = id, false, nil
	}
	if id == 0 {
		p.loading.Drop()
		p.history = nil
		return nil
	}
	d, known := p.Desk, p.history
	return pane.Load(&p.loading, func(ctx context.Context) (*history, error) { return readHistory(ctx, d, id, known) }, p.receive)
}

func (p *Pane) receive(h *history) tea.Cmd {
	if p.history != nil && p.history.context != h.context {
		p.filter.authors, p.lanes = nil, lanes{}
	}
	p.history = h
	return p.arrange()
}

// Reveal implements pane.Pane.
func (p *Pane) Reveal(pane.Target) tea.Cmd {
	p.held = false
	return p.Show(p.id)
}

// arrange lists the moments that pass the filter, and places the cursor.
func (p *Pane) arrange() tea.Cmd {
	var sought *moment
	if p.sought != nil && !p.loading.Loading() {
		sought, p.sought = lastOf(p.history.moments, p.sought), nil
	}
	if sought != nil && !p.filter.admits(sought, p.id) {
		p.filter = filter{}
	}
	was, _ := p.rows.Selected()
	var rows []*moment
	rows, p.shown = p.filter.rows(p.history.moments, p.id)
	p.rows.SetItems(rows)
	switch {
	case sought != nil:
		p.goTo(sought)
	case p.held && was != nil:
		p.goTo(lastOf(rows, func(m *moment) bool { return m.Seq <= was.Seq }))
	default:
		p.rows.Move(keys.Bottom)
		p.goTo(lastOf(rows, func(m *moment) bool { return m.Handoff == p.id }))
		p.goTo(lastOf(rows, (*moment).isOpenConflict))
	}
	p.held = p.held || p.Focused || sought != nil
	return p.previewDiff()
}

func (p *Pane) goTo(m *moment) {
	if m != nil {
		p.rows.Select(m.id)
	}
}

func lastOf(moments []*moment, matches func(*moment) bool) *moment {
	for _, m := range slices.Backward(moments) {
		if !m.isDate() && matches(m) {
			return m
		}
	}
	return nil
}

// Back implements pane.Pane: it drops the filter.
func (p *Pane) Back() (tea.Cmd, bool) {
	if p.history == nil || len(p.filter.terms(p.id)) == 0 {
		return nil, false
	}
	p.filter = filter{}
	return p.arrange(), true
}

// Can implements pane.Pane.
func (p *Pane) Can(action keys.Action) error {
	if p.history == nil {
		return errors.New("no handoff is shown; choose one in the inbox")
	}
	m, selected := p.rows.Selected()
	switch action {
	case keys.TimelineOpen:
		return pane.Unless(selected, "no row is selected")
	case keys.TimelineSettle:
		if !selected || !m.isOpenConflict() && m.effect == nil && m.memory == nil {
			return errors.New("select an open conflict, an effect in doubt or a memory that awaits promotion to settle it")
		}
		return pane.Unless(m.memory == nil || m.ShowsMemoryTo(p.Desk.Actor()), "only its writer and supervisors see this memory here; whoever may promote it finds it in the checklist")
	case keys.TimelinePin, keys.TimelineSupersede, keys.TimelineRetire:
		if !selected || m.entry == nil {
			return errors.New("select a decision, dead end or constraint first; " + keys.For(keys.TimelineLedger) + " lists them")
		}
		return p.canMark(action, *m.entry)
	}
	return nil
}

// Do implements pane.Pane.
func (p *Pane) Do(action keys.Action) tea.Cmd {
	m, _ := p.rows.Selected()
	switch action {
	case keys.TimelineOpen:
		return p.open(m)
	case keys.TimelineSettle:
		return p.settle(m)
	case keys.TimelineDecide:
		return p.add(model.EntryDecision)
	case keys.TimelineAdd:
		return p.pickKind()
	case keys.TimelinePin:
		return p.pin(*m.entry)
	case keys.TimelineSupersede:
		return p.supersede(*m.entry)
	case keys.TimelineRetire:
		return p.retire(*m.entry)
	case keys.TimelineSorts:
		return p.pickSorts()
	case keys.TimelineAuthors:
		return p.pickAuthors()
	case keys.TimelineSearch:
		return p.askText()
	case keys.TimelineLedger:
		p.filter.liveEntries = !p.filter.liveEntries
		return p.arrange()
	case keys.TimelineHandoff:
		p.filter.oneHandoff = !p.filter.oneHandoff
		return p.arrange()
	}
	p.rows.Move(action)
	p.held = true
	return p.previewDiff()
}

func (p *Pane) settle(m *moment) tea.Cmd {
	switch {
	case m.effect != nil:
		return p.actions.SettleEffect(*m.effect)
	case m.memory != nil:
		return p.actions.SettleMemory(*m.memory)
	}
	return p.actions.SettleConflict(*m.conflict)
}
