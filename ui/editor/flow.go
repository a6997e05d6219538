package editor

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/draft"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// finish puts the entry into the packet and goes on. Text that the field cannot take stays in the input.
func (p *Pane) finish(then func() tea.Cmd) tea.Cmd {
	s := p.sheet
	e := s.entry
	if e.changed() {
		if err := s.copy.Enter(e.Entry); err != nil {
			return pane.Fail(err)
		}
	}
	s.entry = nil
	s.goTo(e.Place)
	next := then()
	return tea.Batch(p.keep(s), p.check(), next)
}

// stop ends the typing. It gives up text that the field cannot take only when told to.
func (p *Pane) stop() tea.Cmd {
	s := p.sheet
	e := s.entry
	if _, err := s.preview(); err != nil {
		return pane.Open(&widget.Confirm{Title: "Discard what you typed for " + e.Label() + "?", Body: err.Error(), OnYes: func() tea.Cmd {
			s.entry = nil
			return p.changed(e.Place, nil)
		}})
	}
	return p.finish(func() tea.Cmd {
		if e.IsNew && !e.changed() {
			s.goTo(e.At(e.Item - 1))
		}
		return nil
	})
}

// step leaves a one-line entry for the row above or below, and types there.
func (p *Pane) step(move keys.Action) tea.Cmd {
	s := p.sheet
	from := s.rows.Index()
	s.rows.Move(move)
	to, _ := s.rows.Selected()
	e := s.entry
	if s.rows.Index() == from {
		return nil
	}
	s.rows.Select(row{Place: e.Place, added: e.IsNew}.id())
	before := len(s.items(e.Slot))
	return p.finish(func() tea.Cmd {
		if to.Slot == e.Slot && move == keys.Down {
			to.Item += len(s.items(e.Slot)) - before
		}
		if next := s.entryAt(to.Place); fitsInPlace(next.Text) {
			return p.begin(next)
		}
		s.goTo(to.Place)
		return nil
	})
}

// goOn follows Enter. A new item leads to another. Filling in a new packet
// leads to its next empty field, and a saved one to the next that it must have.
func (p *Pane) goOn(e *entry) tea.Cmd {
	s := p.sheet
	switch {
	case !e.IsNew && (!s.isNew() || e.Right == ""):
		return nil
	case e.IsNew && e.IsList() && strings.TrimSpace(e.Text) != "":
		return p.begin(draft.Entry{Place: e.At(e.Item + 1), IsNew: true})
	case s.isNew():
		return p.visitNext(e.Slot, 1, func(slot draft.Slot) bool {
			return s.items(slot) == nil || slot.Right != "" && slot.Choices() != nil // a right that is "no" until granted
		})
	}
	lacking := s.packet().Lacks(s.packet().Kind.Required())
	return p.visitNext(e.Slot, 1, func(slot draft.Slot) bool { return slices.Contains(lacking, slot.Field) })
}

// anySlot passes over the kind alone, which was chosen at the start.
func anySlot(slot draft.Slot) bool { return slot.Field != model.FieldKind }

func (p *Pane) visitNext(from draft.Slot, step int, wanted func(draft.Slot) bool) tea.Cmd {
	slots := p.sheet.slots()
	for at := slices.Index(slots, from) + step; at >= 0 && at < len(slots); at += step {
		if wanted(slots[at]) {
			return p.visit(slots[at])
		}
	}
	return nil
}
