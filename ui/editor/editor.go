// Package editor is the packet pane: a packet to read, and its fields to edit.
package editor

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/draft"
	"baton/model/vanish"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// newPacket stands for the id of a packet that has never been saved.
const newPacket model.ID = 0

// Pane is the packet editor.
type Pane struct {
	pane.Base

	selected model.ID
	// sheets holds the sheet in view, and every other one that has unsaved work.
	sheets map[model.ID]*sheet
	sheet  *sheet
	// afterLoad is what was asked of the selected handoff before it had arrived.
	afterLoad func() tea.Cmd
	loading   pane.Slot
	starting  pane.Slot

	showSource bool
	repository repository
	keeper     keeper
}

// New makes the pane.
func New(env pane.Env) *Pane {
	return &Pane{Base: pane.Base{Env: env}, sheets: map[model.ID]*sheet{}, repository: repository{files: draft.NewFiles(nil)}}
}

// Resize implements pane.Pane.
func (p *Pane) Resize(frame pane.Frame) tea.Cmd {
	wider := frame.Width != p.Width
	p.Frame = frame
	if !wider {
		return nil
	}
	return p.typeset()
}

// Show implements pane.Pane.
func (p *Pane) Show(id model.ID) tea.Cmd {
	s, moved := p.sheet, id != p.selected && p.selected != 0
	if p.selected = id; moved {
		p.afterLoad = nil
	}
	switch {
	case s != nil && s.arriving && id == s.id():
		s.arriving = false
	case s != nil && (s.entry != nil && p.Focused || (s.isNew() || s.arriving) && !moved):
		// Only another process can move the selection from under someone who is typing, or off an empty inbox.
		return p.load(s.id())
	case id == 0:
		p.loading.Drop()
		return p.turnTo(nil)
	}
	return p.load(id)
}

func (p *Pane) load(id model.ID) tea.Cmd {
	if id == newPacket {
		return nil
	}
	d := p.Desk
	return pane.Load(&p.loading, func(ctx context.Context) (desk.Record, error) { return d.Show(ctx, id) }, p.loaded)
}

func (p *Pane) loaded(record desk.Record) tea.Cmd {
	s := p.sheets[record.ID]
	if s == nil {
		s = newSheet(record)
	}
	var cmds []tea.Cmd
	if s.follow(record) || s != p.sheet {
		cmds = append(cmds, p.turnTo(s), p.loadVanished(s))
	}
	if then := p.afterLoad; then != nil {
		p.afterLoad = nil
		cmds = append(cmds, then())
	}
	return tea.Batch(cmds...)
}

func (p *Pane) loadVanished(s *sheet) tea.Cmd {
	if s.record.Previous == 0 {
		s.vanished = nil
		return nil
	}
	d, id := p.Desk, s.id()
	return pane.Load(&s.comparing, func(ctx context.Context) ([]vanish.Item, error) { return d.Vanished(ctx, id) }, func(gone []vanish.Item) tea.Cmd {
		s.vanished = gone
		return p.typeset()
	})
}

// onceLoaded does something to the selected handoff's sheet, as soon as that is in view and current.
func (p *Pane) onceLoaded(then func() tea.Cmd) tea.Cmd {
	if p.sheet != nil && p.sheet.id() == p.selected && !p.sheet.isNew() && !p.loading.Loading() {
		return then()
	}
	p.afterLoad = then
	return p.load(p.selected)
}

// turnTo brings a sheet into view, or none. The one that leaves is forgotten unless it has work.
func (p *Pane) turnTo(s *sheet) tea.Cmd {
	if old := p.sheet; old != nil && old != s {
		if old.offering, old.arriving = false, false; !old.hasWork() && !old.saving && p.sheets[old.id()] == old {
			delete(p.sheets, old.id())
		}
	}
	if p.sheet = s; s == nil {
		return nil
	}
	p.sheets[s.id()] = s
	s.layOut()
	var cmds []tea.Cmd
	if !p.repository.asked {
		cmds = append(cmds, p.loadRepository())
	}
	if p.heavy() {
		cmds = append(cmds, p.typeset()) // the text need not wait for lint
	}
	return tea.Batch(append(cmds, p.check())...)
}

// Detached implements pane.Detacher, so that no action falls on a handoff that another packet hides.
func (p *Pane) Detached() bool {
	s := p.sheet
	return s != nil && (s.isNew() || s.id() != p.selected && (s.entry != nil || !p.loading.Loading()))
}

// Scope implements pane.Pane.
func (p *Pane) Scope() keys.Scope {
	switch p.sheet.mode() {
	case modeUnread:
		return keys.EditorUnread()
	case modeMerge:
		return keys.EditorMerge()
	case modeEntry:
		return p.sheet.entry.scope()
	case modeFields:
		return keys.EditorFields()
	}
	return keys.Editor()
}

// Back implements pane.Pane.
func (p *Pane) Back() (tea.Cmd, bool) {
	s := p.sheet
	switch {
	case s.mode() == modeMerge:
		s.merge = nil
		return nil, true
	case p.Detached():
		return tea.Batch(p.turnTo(nil), p.load(p.selected)), true
	case s.mode() == modeFields:
		s.editing = false
		return p.typeset(), true
	}
	return nil, false
}

// View implements pane.Pane.
func (p *Pane) View() string {
	s := p.sheet
	if s == nil {
		return p.emptyView()
	}
	head := p.header()
	room := p.Height - len(head)
	switch s.mode() {
	case modeUnread:
		return widget.Join(head, p.unreadView(room))
	case modeMerge:
		return widget.Join(head, p.mergeView(room))
	case modeReading:
		return widget.Join(head, s.page.View(p.Theme, p.Width, room))
	}
	return widget.Join(head, p.formView(room))
}

func (p *Pane) emptyView() string {
	press := "Press " + keys.For(keys.New)
	switch waiting := p.sheets[newPacket]; {
	case p.loading.Err != nil:
		return widget.Empty(p.Theme, p.Width, "The packet cannot be read.", p.loading.Err.Error())
	case p.loading.Loading():
		return ""
	case waiting != nil:
		return widget.Empty(p.Theme, p.Width, "A new packet is not saved yet: "+waiting.name(), press+" to go on with it.")
	}
	return widget.Empty(p.Theme, p.Width, "No handoff is selected.", press+" to draft a packet.")
}
