package checklist

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/gate"
	"baton/ui/pane"
)

// How long git waits: for the cursor to rest, and after a write that was about something else.
const (
	promptly  = 80 * time.Millisecond
	leisurely = 5 * time.Second
)

// dossier is what the store alone knows of a handoff.
type dossier struct {
	desk.Row
	// packet is the latest revision, which a read-back and an approval are about; binding is the one accepted.
	packet, binding model.Packet
	conflicts       []model.Conflict
	effects         model.Effects
	memories        model.Memories
	// steps are those reported on the handoff. The packet's own are the giver's claims.
	steps model.Steps
	// latest is the sequence number of the handoff's newest event.
	latest int64
}

func readDossier(ctx context.Context, d *desk.Desk, id model.ID) (*dossier, error) {
	rows, err := d.List(ctx, desk.Filter{IDs: []model.ID{id}})
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	found := &dossier{Row: rows[0]}
	if found.packet, err = d.PacketAt(ctx, found.Latest()); err != nil {
		return nil, err
	}
	if found.binding, err = d.PacketAt(ctx, found.Binding()); err != nil {
		return nil, err
	}
	if found.conflicts, err = d.Conflicts(ctx, desk.ConflictFilter{Context: found.Context, OpenOnly: true}); err != nil {
		return nil, err
	}
	if found.effects, err = d.Effects(ctx, id); err != nil {
		return nil, err
	}
	if found.memories, err = d.AwaitingPromotion(ctx, id); err != nil {
		return nil, err
	}
	events, err := d.Events(ctx, desk.EventFilter{Handoff: id, Last: 1})
	if err != nil {
		return nil, err
	}
	found.latest = events[0].Seq
	events, err = d.Events(ctx, desk.EventFilter{Handoff: id, Types: []model.EventType{model.EventProgressed}})
	found.steps = model.ReadSteps(found.Handoff, model.Packet{}, events)
	return found, err
}

// Show implements pane.Pane.
func (p *Pane) Show(id model.ID) tea.Cmd {
	if id != p.id {
		p.id, p.dossier, p.report, p.unseen, p.diff, p.held = id, nil, nil, nil, fileDiff{}, false
		p.rows.SetItems(nil)
		p.looks.drop()
		p.diffs.drop()
	}
	if id == 0 {
		p.loading.Drop()
		return nil
	}
	d := p.Desk
	return pane.Load(&p.loading, func(ctx context.Context) (*dossier, error) { return readDossier(ctx, d, id) }, p.receive)
}

func (p *Pane) receive(found *dossier) tea.Cmd {
	was := p.dossier
	if p.dossier = found; found == nil {
		return nil
	}
	if was != nil && was.latest == found.latest {
		if p.looks.waiting != nil {
			return p.arrange()
		}
		return tea.Batch(p.arrange(), p.look(leisurely))
	}
	switch {
	case found.Acceptance == nil:
		// Nothing has been done yet, so the contract alone says what the gates will be.
		report := gate.Judge(gate.Evidence{Handoff: found.Handoff, Packet: found.packet})
		p.report = &report
	case was != nil && was.Acceptance == nil:
		p.report = nil
	}
	return tea.Batch(p.arrange(), p.look(promptly))
}

// look has the gates judged against the checkout, which runs git.
func (p *Pane) look(delay time.Duration) tea.Cmd {
	d, id := p.Desk, p.id
	return p.looks.ask(delay, func(ctx context.Context) pane.Call {
		checked, err := d.Check(ctx, id)
		return func() tea.Cmd {
			if p.unseen = err; err == nil {
				p.report, p.diff.current = &checked.Report, false
			}
			return p.arrange()
		}
	})
}

// adopt shows the gates as a write left them. A look that began before it would undo that.
func (p *Pane) adopt(checked desk.Checked) tea.Cmd {
	if checked.ID != p.id || p.dossier == nil {
		return nil
	}
	p.looks.drop()
	p.report, p.unseen = &checked.Report, nil
	return p.arrange()
}
