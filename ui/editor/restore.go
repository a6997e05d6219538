package editor

import (
	"context"
	"encoding/json"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/draft"
	"baton/ui/pane"
)

// Watch implements pane.Watcher: it brings back the work that was in progress when the screen last closed.
func (p *Pane) Watch(bool) tea.Cmd {
	if p.keeper.restored || p.keeper.restoring.Loading() {
		return nil
	}
	d := p.Desk
	return pane.Load(&p.keeper.restoring, func(ctx context.Context) ([]*sheet, error) { return restore(ctx, d) }, p.restored)
}

func (p *Pane) restored(sheets []*sheet) tea.Cmd {
	p.keeper.restored = true
	var cmds []tea.Cmd
	var names []string
	for _, s := range sheets {
		open := p.sheets[s.id()]
		switch {
		case open != nil && open.touched:
			continue
		case !s.hasWork():
			cmds = append(cmds, p.forget(s.id()))
			continue
		case open != nil && open == p.sheet:
			cmds = append(cmds, p.turnTo(s), p.loadVanished(s))
		}
		p.sheets[s.id()] = s
		names = append(names, s.name())
	}
	if len(names) > 0 {
		cmds = append(cmds, pane.Notify("Your unsaved edits to "+strings.Join(names, ", ")+" are back"))
	}
	return tea.Batch(cmds...)
}

func restore(ctx context.Context, d *desk.Desk) ([]*sheet, error) {
	works, err := d.Unsaved(ctx)
	if err != nil {
		return nil, err
	}
	sheets := make([]*sheet, len(works))
	for i, work := range works {
		if sheets[i], err = reopen(ctx, d, work); err != nil {
			return nil, err
		}
		sheets[i].resume(work)
	}
	return sheets, nil
}

// reopen gives the sheet as it was before the work began.
func reopen(ctx context.Context, d *desk.Desk, work model.Unsaved) (*sheet, error) {
	if work.Handoff == newPacket {
		return newSheet(desk.Record{Packet: model.Packet{Kind: work.Packet.Kind}}), nil
	}
	record, err := d.Show(ctx, work.Handoff)
	s := newSheet(record)
	if err != nil || work.Base == record.Revision || work.Packet.Digest() == record.Packet.Digest() {
		return s, err
	}
	base, err := d.PacketAt(ctx, model.Revision{Handoff: work.Handoff, Number: work.Base})
	s.base, s.copy = work.Base, draft.Open(base)
	return s, err
}

func (s *sheet) resume(work model.Unsaved) {
	var text loose
	if work.Text != "" && json.Unmarshal([]byte(work.Text), &text) != nil {
		text.Unread = &unread{Text: work.Text, Why: "this text was kept in a form that this Baton does not know"}
	}
	s.kept, s.editing, s.unread = true, true, text.Unread
	if work.Packet.Digest() != s.packet().Digest() {
		s.copy.Replace(work.Packet, draft.Slots(model.FieldTitle)[0].At(0))
	}
	if text.Entry != nil {
		s.open(*text.Entry)
	} else {
		s.goTo(firstChange(s.copy))
	}
}

func firstChange(c *draft.Copy) draft.Place {
	if changes := draft.Compare(c.Base(), c.Packet(), c.Base()).Differences; len(changes) > 0 {
		return changes[0].At(len(changes[0].Mine))
	}
	return draft.Place{}
}
