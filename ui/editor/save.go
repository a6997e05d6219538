package editor

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/desk"
	"baton/model/plain"
	"baton/ui/act"
	"baton/ui/keys"
	"baton/ui/pane"
)

// Edited reports whether the handoff has unsaved edits, which an offer must not leave behind.
func (p *Pane) Edited(id model.ID) bool {
	return id != newPacket && p.sheets[id] != nil && p.sheets[id].hasWork()
}

func (p *Pane) offerable() error {
	s := p.sheet
	switch {
	case s.hasWork():
		return nil
	case s.isNew():
		return errors.New("the packet is empty; fill it in first")
	}
	return s.record.Allows(model.ActionOffer, p.Desk.Actor())
}

// offer saves whatever is unsaved first, so that what is offered is what is in view.
func (p *Pane) offer() tea.Cmd {
	switch s := p.sheet; {
	case s.unread != nil || s.merge != nil:
		return pane.Warn("Settle the edits to " + s.name() + " before you offer it")
	case s.entry != nil:
		return p.finish(p.offer)
	case s.copy.Changed():
		return p.save(true)
	}
	if err := p.offerable(); err != nil {
		return pane.Warn(err.Error())
	}
	p.sheet.offering = true
	return p.check()
}

// offerChecked follows lint's report on a saved packet that is to be offered.
// It leads to the first error, if there is one, in place of asking for a receiver in vain.
func (p *Pane) offerChecked() tea.Cmd {
	s := p.sheet
	s.offering = false
	if s.hasWork() {
		return nil // the user has gone on editing
	}
	if errs := s.report.findings.Errors(); len(errs) > 0 {
		s.goTo(s.weakest())
		return pane.Warn(fmt.Sprintf("%s is saved but not offered: mend %s first", s.name(), plain.Count(len(errs), "error")))
	}
	s.editing, s.entry = false, nil
	// The inbox may not have a new packet's row yet, so the record stands in for it.
	return tea.Batch(p.typeset(), act.New(p.Desk).Do(keys.Offer, desk.Row{Handoff: s.record.Handoff}))
}

// saved is the store's answer to a save: a receipt, or the newer revision that stood in the way.
type saved struct {
	desk.Receipt
	overtaken bool
	err       error
}

func (p *Pane) save(thenOffer bool) tea.Cmd {
	s, d := p.sheet, p.Desk
	switch {
	case s.saving:
		return nil
	case !s.copy.Changed():
		return pane.Notify("There are no edits to save")
	}
	s.saving = true
	id, base, sent := s.id(), s.base, s.packet()
	return pane.Run(func(ctx context.Context) (saved, error) { return store(ctx, d, id, base, sent), nil }, func(answer saved) tea.Cmd {
		s.saving = false
		switch {
		case answer.err != nil:
			return pane.Fail(fmt.Errorf("not saved, but your edits are kept: %w", answer.err))
		case answer.overtaken:
			s.record = answer.Record
			return p.startMerge(s, thenOffer)
		}
		return p.settle(s, sent, answer.Receipt, thenOffer)
	})
}

func store(ctx context.Context, d *desk.Desk, id model.ID, base int, p model.Packet) saved {
	if id == newPacket {
		receipt, err := d.Draft(ctx, p)
		return saved{Receipt: receipt, err: err}
	}
	receipt, err := d.Revise(ctx, id, base, p)
	if model.CodeOf(err) == model.CodeConflict {
		if record, showErr := d.Show(ctx, id); showErr == nil && record.Revision != base {
			return saved{Receipt: desk.Receipt{Record: record}, overtaken: true}
		}
	}
	return saved{Receipt: receipt, err: err}
}

// settle makes a saved revision the sheet's base. Edits made while the store was busy stay unsaved.
func (p *Pane) settle(s *sheet, sent model.Packet, receipt desk.Receipt, thenOffer bool) tea.Cmd {
	var cmds []tea.Cmd
	wasNew := s.isNew()
	s.record, s.base = receipt.Record, receipt.Revision
	if reflect.DeepEqual(sent, s.packet()) {
		s.copy.Settle(receipt.Packet)
	} else {
		s.copy.Rebase(receipt.Packet)
	}
	if wasNew {
		delete(p.sheets, newPacket)
		p.sheets[s.id()], s.kept = s, false
		cmds = append(cmds, p.forget(newPacket))
	}
	s.layOut()
	cmds = append(cmds, p.keep(s))
	if s == p.sheet {
		// Saving offers anything but a draft again, unless it stays in repair for its errors.
		s.offering = thenOffer && (receipt.State == model.StateDraft || receipt.State == model.StateRepair)
		if wasNew {
			s.arriving = true
			cmds = append(cmds, pane.Go(pane.Target{Handoff: s.id(), Pane: pane.Packet}))
		}
	}
	return tea.Batch(append(cmds, pane.Notify(savedNotice(receipt)), p.check(), p.loadVanished(s))...)
}

func savedNotice(receipt desk.Receipt) string {
	notice := fmt.Sprintf("Saved %s as rev %d", receipt.ID, receipt.Revision)
	if receipt.State == model.StateOffered {
		notice += " and offered it again to " + receipt.To
	}
	return strings.Join(append([]string{notice}, receipt.Notices...), "; ")
}
