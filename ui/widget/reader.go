package widget

import (
	tea "github.com/charmbracelet/bubbletea"

	"baton/themes"
	"baton/ui/keys"
	"baton/ui/pane"
)

// Reader shows a text that scrolls.
type Reader struct {
	Title string
	// Lines gives the styled text for a width. It is called again only when that changes.
	Lines func(width int) []string

	pager Pager
	width int
}

// Read is a Reader of anybody's plain text.
func Read(title, text string) *Reader {
	return &Reader{Title: title, Lines: func(width int) []string { return Wrap(text, width) }}
}

// Scope implements pane.Dialog.
func (*Reader) Scope() keys.Scope { return keys.Reader() }

// Type implements pane.Dialog.
func (*Reader) Type(tea.KeyMsg) tea.Cmd { return nil }

// Do implements pane.Dialog.
func (r *Reader) Do(action keys.Action) tea.Cmd {
	if r.pager.Move(action) {
		return nil
	}
	return pane.Close(r)
}

// View implements pane.Dialog.
func (r *Reader) View(t *themes.Theme, width, height int) string {
	inner := min(width, wideDialog) - BoxWidth
	if inner != r.width {
		r.width = inner
		r.pager.SetLines(r.Lines(inner))
	}
	return dialogBox(t, r.Title, inner, height, r.pager.View(t, inner, height-BoxHeight))
}
