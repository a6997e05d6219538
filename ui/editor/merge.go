package editor

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model/desk"
	"baton/model/draft"
	"baton/model/plain"
	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// merge is the choice between a sheet's edits and a revision that was saved meanwhile.
type merge struct {
	draft.Merge
	theirs    desk.Record
	thenOffer bool
	list      widget.List[*draft.Difference]
}

func (m *merge) selected() *draft.Difference {
	d, _ := m.list.Selected()
	return d
}

func (p *Pane) startMerge(s *sheet, thenOffer bool) tea.Cmd {
	m := &merge{Merge: draft.Compare(s.copy.Base(), s.packet(), s.record.Packet), theirs: s.record, thenOffer: thenOffer}
	if len(m.Differences) == 0 {
		s.base = s.record.Revision
		s.copy.Settle(s.record.Packet)
		return tea.Batch(p.keep(s), pane.Notify(fmt.Sprintf("Rev %d of %s already says the same", s.base, s.name())))
	}
	if s.entry != nil || s != p.sheet {
		return pane.Warn(s.name() + " was revised meanwhile and is not saved; save again to see both versions")
	}
	differences := make([]*draft.Difference, len(m.Differences))
	for i := range m.Differences {
		differences[i] = &m.Differences[i]
	}
	m.list.ID = func(d *draft.Difference) string { return d.Label() }
	m.list.SetItems(differences)
	s.merge = m
	return nil
}

func (p *Pane) doMerge(action keys.Action) tea.Cmd {
	s := p.sheet
	m := s.merge
	switch d := m.selected(); action {
	case keys.EditorKeepMine:
		d.Keep = draft.Mine
	case keys.EditorKeepTheirs:
		d.Keep = draft.Theirs
	case keys.EditorKeepBoth:
		d.Keep = draft.Both
	case keys.EditorView:
		return pane.Open(&widget.Reader{Title: d.Label(), Lines: func(width int) []string { return m.sides(p.Theme, d, d.Mine, d.Theirs, width, -1) }})
	case keys.Back:
		s.merge = nil
	case keys.EditorSave, keys.EditorOffer:
		joined, err := m.Packet()
		if err != nil {
			return pane.Fail(err)
		}
		s.merge, s.base = nil, m.theirs.Revision
		s.copy.Rebase(m.theirs.Packet)
		s.copy.Replace(joined, s.place())
		if !s.copy.Changed() {
			return tea.Batch(p.keep(s), p.turnTo(s), pane.Notify(fmt.Sprintf("Kept rev %d as it is", s.base)))
		}
		return tea.Batch(p.keep(s), p.turnTo(s), p.save(m.thenOffer || action == keys.EditorOffer))
	}
	m.list.Move(action)
	return nil
}

func (m *merge) summary() string {
	clashes := len(slices.DeleteFunc(slices.Clone(m.Differences), func(d draft.Difference) bool { return !d.Clash }))
	both := "No field was changed on both sides."
	if clashes > 0 {
		both = "Both changed " + plain.Count(clashes, "field") + "."
	}
	return fmt.Sprintf("Rev %d was saved while you edited. %s Saving keeps what is ticked, and rev %[1]d stays in the history.", m.theirs.Revision, both)
}

func (p *Pane) mergeView(room int) []string {
	const mostLines = 7
	frame := pane.Frame{Width: p.Width, Height: room, Focused: p.Focused}
	m := p.sheet.merge
	return m.list.View(p.Theme, frame, func(d *draft.Difference, width int, _ bool) []string {
		who := p.Theme.Muted.Render("only you changed it")
		switch {
		case d.Clash:
			who = p.Theme.Warn.Render("! both changed it")
		case d.OnlyTheirs:
			who = p.Theme.Muted.Render("only they changed it")
		}
		mine, theirs := d.Apart()
		return slices.Concat([]string{p.Theme.Strong.Render(d.Label()) + "  " + who}, m.sides(p.Theme, d, mine, theirs, width, mostLines), []string{""})
	})
}

// sides sets the two versions next to each other, each cut to most lines unless that is negative.
func (m *merge) sides(t *themes.Theme, d *draft.Difference, mine, theirs []string, width, most int) []string {
	const gap = " │ "
	half := (width - widget.Width(gap)) / 2
	side := func(title string, items, all []string, kept bool) widget.Column {
		tick, style := t.Muted.Render("[ ] "+title), t.Muted
		if kept {
			tick, style = t.Good.Render("[x] "+title), t.Text
		}
		lines := append([]string{tick}, version(t, items, d.IsList(), style, half, most)...)
		switch shared := len(all) - len(items); {
		case shared > 0:
			lines = append(lines, t.Muted.Render("("+plain.Count(shared, "item")+" in common)"))
		case len(all) == 0:
			lines = append(lines, t.Muted.Render("(nothing)"))
		}
		return widget.Column{Width: half, Lines: lines}
	}
	return widget.Columns(t.Faint.Render(gap),
		side("mine", mine, d.Mine, d.Keep != draft.Theirs),
		side(fmt.Sprintf("theirs, rev %d", m.theirs.Revision), theirs, d.Theirs, d.Keep != draft.Mine))
}

func version(t *themes.Theme, items []string, isList bool, style themes.Style, width, most int) []string {
	var lines []string
	for _, item := range items {
		if most >= 0 {
			item = widget.Opening(item, width, most)
		}
		if lines = append(lines, widget.Hang(bullet(isList), item, style, width)...); most >= 0 && len(lines) > most {
			return append(lines[:most-1], t.Muted.Render("… enter reads it all"))
		}
	}
	return lines
}
