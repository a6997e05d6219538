package widget

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"baton/model/plain"
	"baton/themes"
)

// Input is text being typed, with the usual editing keys. It wraps, and its
// cursor does not blink, so an idle screen stays idle.
type Input struct {
	area      textarea.Model
	multiline bool
}

// NewInput starts an input with the cursor after text. Unless it is
// multiline, the line breaks of a paste become spaces.
func NewInput(text, placeholder string, multiline bool) *Input {
	area := textarea.New()
	area.Prompt, area.Placeholder, area.ShowLineNumbers = "", placeholder, false
	area.MaxHeight, area.MaxWidth = 0, 0
	area.FocusedStyle = textarea.Style{}
	area.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program; the terminal pastes
	area.KeyMap.InsertNewline.SetEnabled(multiline)
	area.Cursor.SetMode(cursor.CursorStatic)
	in := &Input{area: area, multiline: multiline}
	in.area.Focus()
	in.SetValue(text)
	return in
}

// Value is the text.
func (in *Input) Value() string { return in.area.Value() }

// SetValue replaces the text and puts the cursor after it.
func (in *Input) SetValue(text string) { in.area.SetValue(in.typable(text)) }

// Type takes a key or a paste.
func (in *Input) Type(key tea.KeyMsg) {
	if key.Type == tea.KeyRunes && !key.Alt {
		in.area.InsertString(in.typable(string(key.Runes)))
		return
	}
	in.area, _ = in.area.Update(key)
}

func (in *Input) typable(text string) string {
	text = plain.Text(plain.Newlines(text))
	if in.multiline {
		return text
	}
	return strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", " ")
}

var blank = plain.Pattern(`<[^<>\n]* [^<>\n]*>`)

// takeBlank removes the first <blank of a form>, puts the cursor in its place, and gives its words.
func (in *Input) takeBlank() string {
	text := in.Value()
	at := blank().FindStringIndex(text)
	if at == nil {
		return ""
	}
	in.area.SetValue(text[at[1]:])
	in.area, _ = in.area.Update(tea.KeyMsg{Type: tea.KeyCtrlHome})
	in.area.InsertString(text[:at[0]])
	return text[at[0]+1 : at[1]-1]
}

// View draws exactly height lines, among them the cursor's.
func (in *Input) View(t *themes.Theme, width, height int) []string {
	in.area.FocusedStyle.Placeholder = t.Placeholder
	in.area.Focus()
	in.area.Cursor.Style = lipgloss.NewStyle()
	in.area.SetWidth(max(width, 2))
	in.area.SetHeight(max(height, 1))
	// The text area scrolls to its cursor only within what it last drew.
	in.area.View()
	in.area, _ = in.area.Update(nil)
	return strings.Split(in.area.View(), "\n")
}
