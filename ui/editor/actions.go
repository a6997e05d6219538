package editor

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/draft"
	"baton/model/packetfile"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// Can implements pane.Pane.
func (p *Pane) Can(action keys.Action) error {
	s := p.sheet
	switch {
	case action == keys.New, action == keys.Edit && p.loading.Loading():
		return nil
	case s == nil:
		return errors.New("no handoff is selected; press " + keys.For(keys.New) + " to draft a packet")
	}
	switch action {
	case keys.EditorView, keys.EditorCopy, keys.Back:
		return nil
	case keys.EditorSave:
		return pane.Unless(s.hasWork(), "there are no edits to save")
	case keys.EditorDiscard:
		return pane.Unless(s.hasWork(), "there are no edits to discard")
	case keys.EditorOffer:
		return p.offerable()
	case keys.EditorKeepBoth:
		return pane.Unless(s.merge.selected().CanKeepBoth(), "this field cannot keep both versions")
	case keys.EditorNewLine:
		return pane.Unless(takesLines(s.entry.Slot), "this field holds one line")
	case keys.EditorNextFinding, keys.EditorPrevFinding:
		if len(s.report.findings) == 0 {
			return errors.New("lint finds nothing to mend")
		}
	}
	if s.mode() == modeFields {
		return s.allows(action)
	}
	return p.editable()
}

// allows says why an action makes no sense for the row under the cursor.
func (s *sheet) allows(action keys.Action) error {
	r, _ := s.rows.Selected()
	switch action {
	case keys.EditorAdd:
		return pane.Unless(r.IsList(), "this field holds one value; press enter to change it")
	case keys.EditorDelete:
		return cmp.Or(pane.Unless(r.Field != model.FieldKind, "a packet needs a kind; press enter to choose another"),
			pane.Unless(!r.empty() || r.none, "there is nothing here to delete"))
	case keys.EditorMoveSection, keys.EditorMoveItem:
		return pane.Unless(!r.empty() && movable(r.Field), "there is no section here to move")
	case keys.EditorRaise, keys.EditorLower:
		return pane.Unless(r.IsList() && !r.empty(), "only the items of a list have an order")
	case keys.EditorMark:
		return pane.Unless(r.HasMarks() && !r.empty(), "only a step, a risk, a check or an input has a status")
	case keys.EditorNone:
		return pane.Unless(r.IsList() && r.empty() && !r.none, "only an empty list can be declared as None")
	case keys.EditorOpenItem:
		return pane.Unless(r.Choices() == nil, "this field is a choice; press enter to change it")
	case keys.EditorUndo:
		return pane.Unless(s.copy.CanUndo(), "there is nothing to undo")
	case keys.EditorRedo:
		return pane.Unless(s.copy.CanRedo(), "there is nothing to redo")
	}
	return nil
}

// editable says why the sheet in view cannot be edited. Work begun can always be reached.
func (p *Pane) editable() error {
	if s := p.sheet; !s.isNew() && !s.hasWork() {
		return s.record.Allows(model.ActionEdit, p.Desk.Actor())
	}
	return nil
}

// Do implements pane.Pane.
func (p *Pane) Do(action keys.Action) tea.Cmd {
	s := p.sheet
	switch {
	case action == keys.New:
		return p.askWhatToStart()
	case action == keys.Edit:
		return p.onceLoaded(p.edit)
	case action == keys.Offer:
		return p.onceLoaded(p.offer)
	case s == nil:
		return nil
	}
	switch s.mode() {
	case modeUnread:
		return p.doUnread(action)
	case modeMerge:
		return p.doMerge(action)
	case modeEntry:
		return p.doEntry(action)
	case modeFields:
		return p.doFields(action)
	}
	return p.doReading(action)
}

// edit opens the fields, with the cursor on what a repair names or, the first time, on what most needs mending.
func (p *Pane) edit() tea.Cmd {
	if err := p.editable(); err != nil {
		return pane.Fail(err)
	}
	s := p.sheet
	switch asked, at := s.repair(), s.place(); {
	case asked != nil && len(asked.Fields) > 0 && !s.hasWork():
		s.goTo(draft.Slots(asked.Fields[0])[0].At(0))
	case at.Field != "":
		s.goTo(at)
	default:
		s.goTo(s.weakest())
	}
	return pane.Aside(p.loadRepository)
}

func (p *Pane) doReading(action keys.Action) tea.Cmd {
	s := p.sheet
	switch action {
	case keys.EditorView:
		p.showSource = !p.showSource
		s.page.ScrollTo(0)
		return p.typeset()
	case keys.EditorNextFinding, keys.EditorPrevFinding:
		s.goTo(s.firstFinding())
		return nil
	case keys.EditorMoveSection:
		return p.askWhichSection()
	}
	s.page.Move(action)
	return p.doAnywhere(action)
}

func (p *Pane) doFields(action keys.Action) tea.Cmd {
	s := p.sheet
	at := s.place()
	switch action {
	case keys.EditorChange:
		return p.begin(s.entryAt(at))
	case keys.EditorAdd:
		return p.begin(draft.Entry{Place: at.At(at.Item + 1), IsNew: true})
	case keys.EditorOpenItem:
		return p.openItem(s.entryAt(at))
	case keys.EditorDelete:
		return p.changed(at, s.copy.Delete(at))
	case keys.EditorRaise:
		return p.changed(s.copy.Shift(at, -1))
	case keys.EditorLower:
		return p.changed(s.copy.Shift(at, 1))
	case keys.EditorMark:
		s.copy.CycleMark(at)
		return p.changed(at, nil)
	case keys.EditorNone:
		return p.changed(at, s.copy.DeclareNone(at.Slot))
	case keys.EditorUndo:
		return p.changed(s.copy.Undo(), nil)
	case keys.EditorRedo:
		return p.changed(s.copy.Redo(), nil)
	case keys.EditorMoveSection:
		return p.askWhereTo(sectionAt(at))
	case keys.EditorMoveItem:
		return p.askWhereTo(at)
	case keys.EditorNextFinding:
		s.goTo(s.nextFinding(1))
	case keys.EditorPrevFinding:
		s.goTo(s.nextFinding(-1))
	case keys.EditorAllFields:
		s.allFields, s.asked = !s.allFields, nil
		s.layOut()
	case keys.EditorView:
		s.editing = false
		return p.typeset()
	}
	s.rows.Move(action)
	return p.doAnywhere(action)
}

func (p *Pane) doAnywhere(action keys.Action) tea.Cmd {
	switch action {
	case keys.EditorField:
		return p.askWhichField()
	case keys.EditorOpenPacket:
		return p.openPacket(packetfile.Markdown(p.sheet.packet()))
	case keys.EditorCopy:
		return pane.Copy("the packet", packetfile.Markdown(p.sheet.packet()))
	case keys.EditorDiscard:
		return p.askToDiscard()
	case keys.EditorSave:
		return p.save(false)
	case keys.EditorOffer:
		return p.offer()
	}
	return nil
}

// changed follows an attempt to change the working copy at a place.
func (p *Pane) changed(at draft.Place, err error) tea.Cmd {
	if err != nil {
		return pane.Fail(err)
	}
	p.sheet.goTo(at)
	return tea.Batch(p.keep(p.sheet), p.check())
}

func (p *Pane) askWhichField() tea.Cmd {
	s := p.sheet
	slots := draft.Slots(model.Fields()...)
	choices := make([]widget.Choice, len(slots))
	for i, slot := range slots {
		choices[i] = widget.Choice{Label: slot.Label(), Note: s.standing(slot), Detail: slot.Advice().Hint}
		if slot.Right != "" {
			choices[i].Label = slot.Field.Label() + ": " + slot.Label()
		}
	}
	return p.pick("Fill in which field?", choices, func(i int) tea.Cmd { return p.visit(slots[i]) })
}

// pick asks for one of the choices about the sheet in view. The answer is void if another packet has taken its place by then.
func (p *Pane) pick(title string, choices []widget.Choice, then func(index int) tea.Cmd) tea.Cmd {
	s, before := p.sheet, p.sheet.copy
	for i := range choices {
		choices[i].Value = strconv.Itoa(i)
	}
	return pane.Open(&widget.Picker{Title: title, Choices: choices, OnPick: func(value string) tea.Cmd {
		if p.sheet != s || s.copy != before {
			return pane.Warn(s.name() + " changed meanwhile; try again")
		}
		return then(slices.IndexFunc(choices, func(c widget.Choice) bool { return c.Value == value }))
	}})
}

func (p *Pane) askToDiscard() tea.Cmd {
	s := p.sheet
	title := "Discard the unsaved edits to " + s.name() + "?"
	if s.isNew() {
		title = "Discard the new packet " + s.name() + "?"
	}
	return pane.Open(&widget.Confirm{Title: title, Body: "This cannot be undone.", OnYes: func() tea.Cmd {
		delete(p.sheets, s.id())
		return tea.Batch(p.forget(s.id()), p.turnTo(nil), p.load(p.selected))
	}})
}
