// Package inbox is the list of handoffs: what needs the user, why, and for how long.
package inbox

import (
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// Pane is the inbox. Its cursor is the screen's selection.
type Pane struct {
	pane.Base
	// loaded is told of the open handoffs after each load.
	loaded func([]desk.Row) tea.Cmd

	slot  pane.Slot
	query query
	found found
	ready bool
	list  widget.List[entry]
	// wanted is a handoff to select once it has been loaded.
	wanted model.ID
	// lingering is a handoff that is listed only because the cursor is on it.
	lingering model.ID
	// input is the filter or the search while it is being typed.
	input *widget.Input
	files files
}

// entry is a row or, without a handoff, the heading of the rows after it.
type entry struct {
	*desk.Row
	heading string
	count   int
	first   bool
}

// New makes the inbox.
func New(env pane.Env, loaded func([]desk.Row) tea.Cmd) *Pane {
	p := &Pane{Base: pane.Base{Env: env}, loaded: loaded}
	p.list.ID = func(e entry) string { return e.ID.String() }
	p.list.Heading = func(e entry) bool { return e.ID == 0 }
	return p
}

// Selected is the selected handoff, or zero.
func (p *Pane) Selected() model.ID {
	if p.wanted != 0 {
		return p.wanted
	}
	if selected, ok := p.list.Selected(); ok {
		return selected.ID
	}
	return 0
}

// Row finds a handoff that is open or listed.
func (p *Pane) Row(id model.ID) (desk.Row, bool) {
	for _, rows := range [][]desk.Row{p.found.open, p.found.listed} {
		for i := range rows {
			if rows[i].ID == id {
				return rows[i], true
			}
		}
	}
	return desk.Row{}, false
}

// Find selects a handoff, whether or not it is listed now.
func (p *Pane) Find(id model.ID) tea.Cmd {
	if p.wanted = 0; p.list.Select(id.String()) {
		return nil
	}
	p.wanted, p.input = id, nil
	p.query = query{closed: p.query.closed}
	return p.load(false)
}

// Watch implements pane.Watcher, since the header counts the inbox even when it is hidden.
func (p *Pane) Watch(first bool) tea.Cmd {
	if first {
		return pane.Aside(p.rereadFiles)
	}
	return p.load(false)
}

// Show implements pane.Pane. The inbox leads the selection, and so has nothing to follow.
func (*Pane) Show(model.ID) tea.Cmd { return nil }

// Reveal implements pane.Pane.
func (p *Pane) Reveal(target pane.Target) tea.Cmd {
	if len(target.Only) == 0 {
		return nil
	}
	p.query, p.input = query{only: target.Only, title: target.Title}, nil
	return p.load(true)
}

// Scope implements pane.Pane.
func (p *Pane) Scope() keys.Scope {
	if p.input != nil {
		return keys.InboxQuery()
	}
	return keys.Inbox()
}

// Can implements pane.Pane.
func (p *Pane) Can(action keys.Action) error {
	if action == keys.InboxOpen && p.Selected() == 0 {
		return errors.New("there is no row to open")
	}
	return nil
}

// Do implements pane.Pane.
func (p *Pane) Do(action keys.Action) tea.Cmd {
	if p.list.Move(action) {
		p.wanted = 0
		return p.loadMore()
	}
	switch action {
	case keys.InboxOpen:
		row, _ := p.Row(p.Selected())
		return pane.Go(pane.Target{Pane: explaining(row)})
	case keys.InboxSearch:
		p.query.searching, p.query.only = true, nil
		p.input = widget.NewInput(p.query.words, "words in any packet, decision or result", false)
		return p.load(false)
	case keys.InboxFilter:
		p.query.searching = false
		p.input = widget.NewInput(p.query.words, "id, title, agent, context or state", false)
		return p.load(false)
	case keys.InboxClosed:
		p.query = query{closed: 1 - min(p.query.closed, 1)}
		return p.load(false)
	case keys.InboxDelegations:
		return p.showDelegations()
	case keys.InboxImport:
		return p.offerFiles()
	case keys.Submit:
		p.input = nil
	case keys.Cancel:
		cmd, _ := p.Back()
		return cmd
	}
	return nil
}

// Type implements pane.Pane.
func (p *Pane) Type(key tea.KeyMsg) tea.Cmd {
	p.input.Type(key)
	if p.input.Value() == p.query.words {
		return nil
	}
	p.query.words = p.input.Value()
	return p.load(true)
}

// Back implements pane.Pane. It widens the list again, a step at a time.
func (p *Pane) Back() (tea.Cmd, bool) {
	switch {
	case p.input != nil || p.query.words != "":
		p.query.words, p.input = "", nil
	case p.query.only != nil:
		p.query = query{}
		return p.load(false), false
	case p.query.closed > 0:
		p.query.closed = 0
	default:
		return nil, false
	}
	return p.load(false), true
}

// explaining is the pane that shows why the row stands where it does.
func explaining(row desk.Row) pane.Name {
	switch {
	case len(row.Concerns) > 0 && row.Concerns[0].Reason == model.ReasonConflict:
		return pane.Timeline
	case len(row.Concerns) > 0 && row.Match == "":
		return pane.Checklist
	case row.Match != "" || row.State == model.StateDraft || row.State == model.StateRepair:
		return pane.Packet
	case row.State == model.StateFailed:
		return pane.Trace
	case row.State.Open():
		return pane.Checklist
	}
	return pane.Timeline
}
