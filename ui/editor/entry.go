package editor

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"baton/model"
	"baton/model/draft"
	"baton/model/plain"
	"baton/ui/keys"
	"baton/ui/pane"
	"baton/ui/widget"
)

// Text beyond these sizes is slow and awkward to edit in place, and goes to $EDITOR.
const (
	mostBytesInPlace = 4 << 10
	mostLinesInPlace = 40
)

const mostSuggestions = 5

// entry is a value or an item while it is typed or chosen.
type entry struct {
	draft.Entry
	original string
	// input is nil for a choice.
	input *widget.Input
	// rows is how many lines the input last took.
	rows int

	suggestions []string
	suggested   int
	// browsed is set once the user has moved among the suggestions.
	browsed bool
}

// typed is an entry's text, if there is any that the packet does not have yet.
type typed struct {
	*draft.Entry
}

func (s *sheet) typed() typed {
	if !s.entry.changed() {
		return typed{}
	}
	return typed{new(s.entry.Entry)}
}

func (t typed) preview(p model.Packet) (model.Packet, error) {
	if t.Entry == nil {
		return p, nil
	}
	with, err := t.Into(p)
	if err != nil {
		return p, err
	}
	return with, nil
}

func (e *entry) changed() bool { return e != nil && e.Text != e.original }

func (e *entry) scope() keys.Scope {
	switch {
	case e.input == nil:
		return keys.EditorChoosing()
	case len(e.suggestions) > 0:
		return keys.EditorCompleting()
	}
	return keys.EditorTyping()
}

// choose moves among the choices, forwards or backwards, to the next one that starts so.
func (e *entry) choose(step int, start string) {
	choices := e.Choices()
	at := slices.Index(choices, e.Text)
	if at < 0 && step < 0 {
		at = 0
	}
	for range choices {
		if at = (at + step + len(choices)) % len(choices); strings.HasPrefix(choices[at], start) {
			e.Text = choices[at]
			return
		}
	}
}

func takesLines(slot draft.Slot) bool {
	return slot.Right == "" && slot.Field.Group() != model.GroupIdentity
}

// fitsInPlace also keeps out what the input would alter: tabs and control characters.
func fitsInPlace(text string) bool {
	return len(text) <= mostBytesInPlace && strings.Count(text, "\n") < mostLinesInPlace &&
		!strings.ContainsFunc(text, func(r rune) bool { return r == '\t' || plain.Unsafe(r) })
}

// entryAt is the entry that changes what is at a place, or adds the first item there.
func (s *sheet) entryAt(at draft.Place) draft.Entry {
	if items := s.items(at.Slot); at.Item >= 0 && at.Item < len(items) {
		return draft.Entry{Place: at, Text: items[at.Item]}
	}
	return draft.Entry{Place: at.At(0), IsNew: true}
}

// open puts an entry under the cursor.
func (s *sheet) open(e draft.Entry) {
	s.entry = &entry{Entry: e}
	if !e.IsNew {
		s.entry.original = s.entryAt(e.Place).Text
	}
	if e.Choices() == nil {
		s.entry.input = widget.NewInput(e.Text, "", takesLines(e.Slot))
	}
	s.goTo(e.Place)
	s.rows.Select(row{Place: e.Place, added: e.IsNew}.id())
}

func (p *Pane) begin(e draft.Entry) tea.Cmd {
	if !fitsInPlace(e.Text) {
		return p.openItem(e)
	}
	p.sheet.open(e)
	return nil
}

// visit starts on a slot: on a new item at the end of a list, or on the value if that fits in place.
func (p *Pane) visit(slot draft.Slot) tea.Cmd {
	s := p.sheet
	e := s.entryAt(slot.At(0))
	if slot.IsList() {
		e = draft.Entry{Place: slot.At(len(s.items(slot))), IsNew: true}
	}
	if fitsInPlace(e.Text) {
		s.open(e)
	} else {
		s.goTo(e.Place)
	}
	return nil
}

// Type implements pane.Pane.
func (p *Pane) Type(key tea.KeyMsg) tea.Cmd {
	if p.sheet.mode() != modeEntry {
		return nil
	}
	e := p.sheet.entry
	switch {
	case key.Type == tea.KeyUp && e.rows <= 1:
		return p.step(keys.Up)
	case key.Type == tea.KeyDown && e.rows <= 1:
		return p.step(keys.Down)
	case e.input == nil:
		if key.Type == tea.KeyRunes {
			e.choose(1, strings.ToLower(string(key.Runes)))
		}
		return p.typing()
	case key.Paste:
		if cmd, taken := p.paste(plain.Newlines(string(key.Runes))); taken {
			return cmd
		}
	}
	e.input.Type(key)
	return p.typing()
}

// paste takes what the input should not: a list of items, and text too long to edit in place.
func (p *Pane) paste(text string) (tea.Cmd, bool) {
	s := p.sheet
	e := s.entry
	if items := draft.PastedItems(e.Slot, text); e.IsNew && e.Text == "" && len(items) > 1 {
		if err := s.copy.Insert(e.Place, items); err != nil {
			return pane.Fail(err), true
		}
		s.open(draft.Entry{Place: e.At(e.Item + len(items)), IsNew: true})
		return tea.Batch(p.keep(s), p.check()), true
	}
	if len(text) <= mostBytesInPlace && strings.Count(text, "\n") < mostLinesInPlace {
		return nil, false
	}
	long := e.Entry
	long.Text += text
	if err := s.copy.Enter(long); err != nil {
		return pane.Fail(err), true
	}
	s.entry = nil
	return p.changed(long.Place, nil), true
}

// typing follows a key that may have changed the entry's text.
func (p *Pane) typing() tea.Cmd {
	e := p.sheet.entry
	if e.input != nil {
		if e.input.Value() == e.Text {
			return nil
		}
		e.Text = e.input.Value()
	}
	if e.TakesPaths() {
		e.suggestions, e.suggested, e.browsed = p.repository.files.Complete(e.Text, mostSuggestions), 0, false
	}
	return tea.Batch(p.keep(p.sheet), p.checkSoon())
}

func (p *Pane) doEntry(action keys.Action) tea.Cmd {
	e := p.sheet.entry
	switch action {
	case keys.Down:
		e.suggested, e.browsed = (e.suggested+1)%len(e.suggestions), true
	case keys.Up:
		e.suggested, e.browsed = (e.suggested+len(e.suggestions)-1)%len(e.suggestions), true
	case keys.EditorComplete:
		e.input.SetValue(e.suggestions[e.suggested])
		return p.typing()
	case keys.EditorNewLine:
		return p.Type(tea.KeyMsg{Type: tea.KeyEnter})
	case keys.EditorNextChoice:
		e.choose(1, "")
		return p.typing()
	case keys.EditorPrevChoice:
		e.choose(-1, "")
		return p.typing()
	case keys.EditorOpenItem:
		return p.openItem(e.Entry)
	case keys.Submit:
		if e.browsed {
			e.Text = e.suggestions[e.suggested]
		}
		if e.Field == model.FieldKind {
			e.original = "" // confirming a guessed kind changes the packet too
		}
		return p.finish(func() tea.Cmd { return p.goOn(e) })
	case keys.EditorNextField:
		return p.finish(func() tea.Cmd { return p.visitNext(e.Slot, 1, anySlot) })
	case keys.EditorPrevField:
		return p.finish(func() tea.Cmd { return p.visitNext(e.Slot, -1, anySlot) })
	case keys.Cancel:
		return p.stop()
	default:
		return p.finish(func() tea.Cmd { return p.doAnywhere(action) })
	}
	return nil
}
